import type { ParamsOf } from '@understudy/core';

export const APT_PARAMETERS = {
  package: {
    type: 'array',
    items: { type: 'string' },
    aliases: ['pkg', 'name'],
    description: 'The packages, each perhaps with `=version` or `>=version`. Names and versions may have wildcards.',
  },
  state: {
    type: 'string',
    enum: ['absent', 'build-dep', 'fixed', 'latest', 'present'],
    default: 'present',
    description: 'What is wanted of them.',
  },
  deb: {
    type: 'string',
    format: 'path',
    description: 'The path on the host, or the URL, of a package file to install.',
  },
  upgrade: {
    type: 'string',
    enum: ['dist', 'full', 'no', 'safe', 'yes'],
    description: 'Upgrade everything. `dist` and `full` may remove packages.',
  },
  update_cache: { type: 'boolean', aliases: ['update-cache'], description: 'First fetch the lists of packages.' },
  cache_valid_time: {
    type: 'integer',
    default: 0,
    description: 'Fetch the lists only if they are older than this many seconds.',
  },
  update_cache_retries: { type: 'integer', default: 5, description: 'How often to try fetching them.' },
  update_cache_retry_max_delay: {
    type: 'integer',
    default: 12,
    description: 'The longest pause between those tries, in seconds.',
  },
  default_release: { type: 'string', aliases: ['default-release'], description: 'The release to prefer.' },
  install_recommends: {
    type: 'boolean',
    aliases: ['install-recommends'],
    description: "Also install recommended packages; by default, as the host's settings say.",
  },
  only_upgrade: {
    type: 'boolean',
    default: false,
    description: 'Leave out packages that are not installed. It has no effect on `deb`.',
  },
  purge: { type: 'boolean', default: false, description: 'When removing, remove configuration files too.' },
  autoremove: { type: 'boolean', default: false, description: 'Remove dependencies that nothing needs any more.' },
  autoclean: {
    type: 'boolean',
    default: false,
    description: 'Delete downloaded files that can no longer be downloaded.',
  },
  clean: { type: 'boolean', default: false, description: 'Delete all downloaded files.' },
  fail_on_autoremove: { type: 'boolean', default: false, description: 'Fail rather than remove any package.' },
  force: { type: 'boolean', default: false, description: 'Pass `--force-yes`, which turns off safety checks.' },
  allow_unauthenticated: {
    type: 'boolean',
    default: false,
    aliases: ['allow-unauthenticated'],
    description: 'Accept packages without a valid signature.',
  },
  allow_downgrade: {
    type: 'boolean',
    default: false,
    aliases: ['allow-downgrade', 'allow_downgrades', 'allow-downgrades'],
    description: 'Accept a version older than the installed one.',
  },
  allow_change_held_packages: { type: 'boolean', default: false, description: 'Change packages that are on hold.' },
  dpkg_options: {
    type: 'string',
    default: 'force-confdef,force-confold',
    description: "dpkg's long options, with commas between them.",
  },
  policy_rc_d: {
    type: 'integer',
    description: 'The exit code of a temporary policy-rc.d. 101 keeps services from starting.',
  },
  lock_timeout: { type: 'integer', default: 60, description: "The seconds to wait for dpkg's lock." },
  force_apt_get: {
    type: 'boolean',
    default: false,
    description: 'Upgrade with apt-get even where aptitude is installed.',
  },
  auto_install_module_deps: {
    type: 'boolean',
    default: true,
    description: 'Has no effect: python3-apt is not needed.',
  },
} as const;

export type AptParams = ParamsOf<{ properties: typeof APT_PARAMETERS }>;
