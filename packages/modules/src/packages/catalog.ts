import type { ModuleCatalog } from '@understudy/core';

export const packages: ModuleCatalog = {
  'ansible.builtin.apt': () => import('./apt.ts'),
  'ansible.builtin.apt_key': () => import('./apt-key.ts'),
  'ansible.builtin.apt_repository': () => import('./apt-repository.ts'),
  'ansible.builtin.deb822_repository': () => import('./deb822-repository.ts'),
  'ansible.builtin.debconf': () => import('./debconf.ts'),
  'ansible.builtin.dnf': () => import('./dnf.ts'),
  'ansible.builtin.dnf5': () => import('./dnf.ts'),
  'ansible.builtin.dpkg_selections': () => import('./dpkg-selections.ts'),
  'ansible.builtin.package': () => import('./package.ts'),
  'ansible.builtin.package_facts': () => import('./package-facts.ts'),
  'ansible.builtin.pip': () => import('./pip.ts'),
  'ansible.builtin.rpm_key': () => import('./rpm-key.ts'),
  'ansible.builtin.yum': () => import('./dnf.ts'),
  'ansible.builtin.yum_repository': () => import('./yum-repository.ts'),
  'community.general.apk': () => import('./apk.ts'),
  'community.general.pacman': () => import('./pacman.ts'),
  'community.general.redhat_subscription': () => import('./redhat-subscription.ts'),
  'community.general.rhsm_repository': () => import('./rhsm-repository.ts'),
  'community.general.zypper': () => import('./zypper.ts'),
};
