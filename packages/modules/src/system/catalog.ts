import type { ModuleCatalog } from '@understudy/core';

export const system: ModuleCatalog = {
  'ansible.builtin.cron': () => import('./cron.ts'),
  'ansible.builtin.getent': () => import('./getent.ts'),
  'ansible.builtin.group': () => import('./group.ts'),
  'ansible.builtin.hostname': () => import('./hostname.ts'),
  'ansible.builtin.iptables': () => import('./iptables.ts'),
  'ansible.builtin.known_hosts': () => import('./known-hosts.ts'),
  'ansible.builtin.mount_facts': () => import('./mount-facts.ts'),
  'ansible.builtin.user': () => import('./user.ts'),
  'ansible.posix.acl': () => import('./acl.ts'),
  'ansible.posix.authorized_key': () => import('./authorized-key.ts'),
  'ansible.posix.firewalld': () => import('./firewalld.ts'),
  'ansible.posix.mount': () => import('./mount.ts'),
  'ansible.posix.seboolean': () => import('./seboolean.ts'),
  'ansible.posix.selinux': () => import('./selinux.ts'),
  'ansible.posix.sysctl': () => import('./sysctl.ts'),
  'community.general.alternatives': () => import('./alternatives.ts'),
  'community.general.locale_gen': () => import('./locale-gen.ts'),
  'community.general.modprobe': () => import('./modprobe.ts'),
  'community.general.timezone': () => import('./timezone.ts'),
  'community.general.ufw': () => import('./ufw.ts'),
};
