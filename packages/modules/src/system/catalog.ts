import type { ModuleCatalog } from '@understudy/core';

export const system: ModuleCatalog = {
  'ansible.builtin.iptables': () => import('./iptables.ts'),
  'ansible.posix.sysctl': () => import('./sysctl.ts'),
};
