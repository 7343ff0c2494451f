import type { ModuleCatalog } from '@understudy/core';

export const network: ModuleCatalog = {
  'ansible.builtin.get_url': () => import('./get-url.ts'),
  'ansible.builtin.reboot': () => import('./reboot.ts'),
  'ansible.builtin.uri': () => import('./uri.ts'),
  'ansible.builtin.wait_for': () => import('./wait-for.ts'),
  'ansible.builtin.wait_for_connection': () => import('./wait-for-connection.ts'),
  'ansible.posix.synchronize': () => import('./synchronize.ts'),
  'community.general.iptables_state': () => import('./iptables-state.ts'),
  'community.general.shutdown': () => import('./shutdown.ts'),
};
