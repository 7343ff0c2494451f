import type { ModuleCatalog } from '@understudy/core';

export const kubernetes: ModuleCatalog = {
  'kubernetes.core.helm': () => import('./helm.ts'),
  'kubernetes.core.helm_info': () => import('./helm-info.ts'),
  'kubernetes.core.helm_plugin': () => import('./helm-plugin.ts'),
  'kubernetes.core.helm_plugin_info': () => import('./helm-plugin-info.ts'),
  'kubernetes.core.helm_pull': () => import('./helm-pull.ts'),
  'kubernetes.core.helm_registry_auth': () => import('./helm-registry-auth.ts'),
  'kubernetes.core.helm_repository': () => import('./helm-repository.ts'),
  'kubernetes.core.helm_template': () => import('./helm-template.ts'),
  'kubernetes.core.k8s': () => import('./k8s.ts'),
  'kubernetes.core.k8s_cluster_info': () => import('./k8s-cluster-info.ts'),
  'kubernetes.core.k8s_cp': () => import('./k8s-cp.ts'),
  'kubernetes.core.k8s_drain': () => import('./k8s-drain.ts'),
  'kubernetes.core.k8s_exec': () => import('./k8s-exec.ts'),
  'kubernetes.core.k8s_info': () => import('./k8s-info.ts'),
  'kubernetes.core.k8s_json_patch': () => import('./k8s-json-patch.ts'),
  'kubernetes.core.k8s_log': () => import('./k8s-log.ts'),
  'kubernetes.core.k8s_rollback': () => import('./k8s-rollback.ts'),
  'kubernetes.core.k8s_scale': () => import('./k8s-scale.ts'),
  'kubernetes.core.k8s_service': () => import('./k8s-service.ts'),
  'kubernetes.core.k8s_taint': () => import('./k8s-taint.ts'),
};
