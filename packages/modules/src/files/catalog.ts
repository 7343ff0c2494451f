import type { ModuleCatalog } from '@understudy/core';

export const files: ModuleCatalog = { 'ansible.builtin.slurp': () => import('./slurp.ts') };
