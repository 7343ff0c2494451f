import type { ModuleCatalog } from '@understudy/core';

export const facts: ModuleCatalog = {
  'ansible.builtin.gather_facts': () => import('./gather-facts.ts'),
  'ansible.builtin.setup': () => import('./setup.ts'),
};
