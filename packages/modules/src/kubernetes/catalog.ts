import type { ModuleCatalog } from '@understudy/core';

export const kubernetes: ModuleCatalog = {
  'kubernetes.core.helm': () => import('./helm.ts'),
  'kubernetes.core.helm_repository': () => import('./helm-repository.ts'),
  'kubernetes.core.k8s': () => import('./k8s.ts'),
  'kubernetes.core.k8s_drain': () => import('./k8s-drain.ts'),
  'kubernetes.core.k8s_info': () => import('./k8s-info.ts'),
  'kubernetes.core.k8s_json_patch': () => import('./k8s-json-patch.ts'),
  'kubernetes.core.k8s_scale': () => import('./k8s-scale.ts'),
  'kubernetes.core.k8s_taint': () => import('./k8s-taint.ts'),
};
