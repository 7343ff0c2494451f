import type { ParamsOf } from '@understudy/core';

const TEXTS = { type: 'array', items: { type: 'string' }, default: [] } as const;

export const DNF_PARAMETERS = {
  name: {
    ...TEXTS,
    aliases: ['pkg'],
    description: 'Packages, with or without versions; `@groups`; paths or URLs of rpm files; or `*`.',
  },
  state: {
    type: 'string',
    enum: ['absent', 'installed', 'latest', 'present', 'removed'],
    description: '`present`, or `absent` with `autoremove`, by default.',
  },
  list: {
    type: 'string',
    description: 'Only list: `installed`, `updates`, `available`, `repos`, or the versions of a package.',
  },
  update_cache: {
    type: 'boolean',
    default: false,
    aliases: ['expire-cache'],
    description: "First fetch the repositories' metadata.",
  },
  update_only: {
    type: 'boolean',
    default: false,
    description: 'With `latest`, leave out packages that are not installed.',
  },
  security: { type: 'boolean', default: false, description: 'With `latest`, only take security updates.' },
  bugfix: { type: 'boolean', default: false, description: 'With `latest`, only take bug fixes.' },
  allow_downgrade: { type: 'boolean', default: false, description: 'Accept a version older than the installed one.' },
  allowerasing: { type: 'boolean', default: false, description: 'Remove packages that are in conflict.' },
  autoremove: { type: 'boolean', default: false, description: 'Remove dependencies that nothing needs any more.' },
  best: { type: 'boolean', description: 'Insist on the newest version.' },
  nobest: { type: 'boolean', description: 'The opposite of `best`.' },
  skip_broken: { type: 'boolean', default: false, description: 'Leave out packages that cannot be installed.' },
  install_weak_deps: { type: 'boolean', default: true, description: 'Also install recommended packages.' },
  enablerepo: { ...TEXTS, description: 'Repositories to use for this task.' },
  disablerepo: { ...TEXTS, description: 'Repositories not to use for this task.' },
  enable_plugin: { ...TEXTS, description: 'Plugins to use for this task.' },
  disable_plugin: { ...TEXTS, description: 'Plugins not to use for this task.' },
  exclude: { ...TEXTS, description: 'Packages to leave alone.' },
  disable_excludes: {
    type: 'string',
    description: 'Whose configured excludes to pass over: `all`, `main` or a repository.',
  },
  disable_gpg_check: { type: 'boolean', default: false, description: 'Accept packages without a valid signature.' },
  sslverify: { type: 'boolean', default: true, description: "Verify the repositories' certificates." },
  validate_certs: { type: 'boolean', default: true, description: "Verify the certificate of an rpm file's server." },
  cacheonly: { type: 'boolean', default: false, description: 'Download nothing.' },
  download_only: { type: 'boolean', default: false, description: 'Download, and install nothing.' },
  download_dir: { type: 'string', description: 'Where `download_only` puts the files.' },
  conf_file: { type: 'string', description: 'Another configuration file.' },
  installroot: { type: 'string', default: '/', description: 'The root of the system to work on.' },
  releasever: { type: 'string', description: 'The release to take packages from.' },
  lock_timeout: { type: 'integer', default: 30, description: 'Has no effect, as in Ansible: dnf waits for its lock.' },
  install_repoquery: { type: 'boolean', default: true, description: 'Has no effect, as in Ansible.' },
  auto_install_module_deps: {
    type: 'boolean',
    default: true,
    description: 'Has no effect: no Python library is needed.',
  },
  use_backend: {
    type: 'string',
    enum: ['auto', 'dnf', 'dnf4', 'dnf5', 'yum', 'yum4'],
    default: 'auto',
    takesNull: true,
    description: 'The generation of dnf.',
  },
} as const;

export type DnfParams = ParamsOf<{ properties: typeof DNF_PARAMETERS }>;
