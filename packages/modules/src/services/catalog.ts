import type { ModuleCatalog } from '@understudy/core';

export const services: ModuleCatalog = {
  'ansible.builtin.service': () => import('./service.ts'),
  'ansible.builtin.service_facts': () => import('./service-facts.ts'),
  'ansible.builtin.systemd': () => import('./systemd.ts'),
  'ansible.builtin.systemd_service': () => import('./systemd.ts'),
  'ansible.builtin.sysvinit': () => import('./sysvinit.ts'),
};
