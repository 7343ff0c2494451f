import type { ModuleCatalog } from '@understudy/core';

export const packages: ModuleCatalog = {
  'ansible.builtin.apt': () => import('./apt.ts'),
  'ansible.builtin.dnf': () => import('./dnf.ts'),
  'ansible.builtin.dnf5': () => import('./dnf.ts'),
  'ansible.builtin.package': () => import('./package.ts'),
  'ansible.builtin.yum': () => import('./dnf.ts'),
};
