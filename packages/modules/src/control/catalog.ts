import type { ModuleCatalog } from '@understudy/core';

export const control: ModuleCatalog = {
  'ansible.builtin.add_host': () => import('./add-host.ts'),
  'ansible.builtin.assert': () => import('./assert.ts'),
  'ansible.builtin.debug': () => import('./debug.ts'),
  'ansible.builtin.fail': () => import('./fail.ts'),
  'ansible.builtin.group_by': () => import('./group-by.ts'),
  'ansible.builtin.include_vars': () => import('./include-vars.ts'),
  'ansible.builtin.pause': () => import('./pause.ts'),
  'ansible.builtin.set_fact': () => import('./set-fact.ts'),
  'ansible.builtin.set_stats': () => import('./set-stats.ts'),
  'ansible.builtin.validate_argument_spec': () => import('./validate-argument-spec.ts'),
};
