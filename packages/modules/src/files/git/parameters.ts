import type { ParamsOf } from '@understudy/core';

export const GIT_PARAMETERS = {
  properties: {
    repo: { type: 'string', aliases: ['name'], description: 'The address of the repository.' },
    dest: {
      type: 'string',
      format: 'path',
      description: 'The folder of the checkout. It is needed unless `clone` is false.',
    },
    version: { type: 'string', default: 'HEAD', description: 'A branch, a tag, a commit, or `HEAD`.' },
    remote: { type: 'string', default: 'origin', description: 'The name of the remote.' },
    refspec: { type: 'string', description: 'More to fetch, such as a commit that no branch or tag reaches.' },
    reference: { type: 'string', description: 'A repository to borrow objects from.' },
    force: { type: 'boolean', default: false, description: 'Discard changes to tracked files.' },
    depth: { type: 'integer', description: 'Fetch only this many commits.' },
    clone: { type: 'boolean', default: true, description: 'Clone it if it is not there.' },
    update: { type: 'boolean', default: true, description: 'Fetch, if it is there.' },
    bare: { type: 'boolean', default: false, description: 'Clone without a working tree.' },
    recursive: { type: 'boolean', default: true, description: 'Also check out submodules.' },
    track_submodules: {
      type: 'boolean',
      default: false,
      description: 'Move submodules to the tips of their branches.',
    },
    single_branch: { type: 'boolean', default: false, description: 'Clone only the history of `version`.' },
    separate_git_dir: {
      type: 'string',
      format: 'path',
      description: 'Where to keep the repository, apart from the working tree.',
    },
    verify_commit: { type: 'boolean', default: false, description: 'Demand a good GPG signature on `version`.' },
    gpg_allowlist: {
      type: 'array',
      items: { type: 'string' },
      default: [],
      aliases: ['gpg_whitelist'],
      description: 'The fingerprints that may have signed it.',
    },
    accept_hostkey: {
      type: 'boolean',
      default: false,
      description: "Accept any host key from the repository's server.",
    },
    accept_newhostkey: { type: 'boolean', default: false, description: 'Accept a host key if none is known.' },
    key_file: { type: 'string', format: 'path', description: 'The private key, on the host.' },
    ssh_opts: { type: 'string', description: 'Options for `ssh`.' },
    executable: { type: 'string', format: 'path', description: 'The `git` to use.' },
    umask: { description: 'The umask for all that git writes, as quoted octal.' },
    archive: {
      type: 'string',
      format: 'path',
      description: 'Also pack the tree into this `.zip`, `.tar`, `.tar.gz` or `.tgz` file.',
    },
    archive_prefix: { type: 'string', description: 'What to put before each path in the archive.' },
  },
  required: ['repo'],
  mutuallyExclusive: [
    ['separate_git_dir', 'bare'],
    ['accept_hostkey', 'accept_newhostkey'],
  ],
  dependentRequired: { archive_prefix: ['archive'] },
} as const;

export type GitParams = ParamsOf<typeof GIT_PARAMETERS>;
