import type { ModuleCatalog } from '@understudy/core';

export const facts: ModuleCatalog = {
  'ansible.builtin.gather_facts': () => import('./setup.ts'),
  'ansible.builtin.setup': () => import('./setup.ts'),
};
