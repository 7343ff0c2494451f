import type { ModuleCatalog } from '@understudy/core';

export const commands: ModuleCatalog = {
  'ansible.builtin.async_status': () => import('./async-status.ts'),
  'ansible.builtin.command': () => import('./command.ts'),
  'ansible.builtin.expect': () => import('./expect.ts'),
  'ansible.builtin.ping': () => import('./ping.ts'),
  'ansible.builtin.raw': () => import('./raw.ts'),
  'ansible.builtin.script': () => import('./script.ts'),
  'ansible.builtin.shell': () => import('./shell.ts'),
  'community.general.make': () => import('./make.ts'),
};
