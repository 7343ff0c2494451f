import type { ParamsOf } from '@understudy/core';

export const PACMAN_PARAMETERS = {
  properties: {
    name: {
      type: 'array',
      items: { type: 'string' },
      aliases: ['pkg', 'package'],
      description: 'Packages, groups, files or addresses.',
    },
    state: {
      type: 'string',
      enum: ['present', 'installed', 'latest', 'absent', 'removed'],
      default: 'present',
      description: 'Whether they should be installed, and whether at their newest.',
    },
    force: {
      type: 'boolean',
      default: false,
      description: 'Remove whatever depends on them or not; with `update_cache`, fetch every list.',
    },
    remove_nosave: { type: 'boolean', default: false, description: 'Keep no `.pacsave` files.' },
    executable: { type: 'string', default: 'pacman', description: 'pacman, or a helper that takes its options.' },
    extra_args: { type: 'string', default: '', description: 'More options for installing and removing.' },
    upgrade: { type: 'boolean', description: 'Upgrade every package.' },
    upgrade_extra_args: { type: 'string', default: '', description: 'More options for that.' },
    update_cache: { type: 'boolean', description: 'Fetch the package lists first.' },
    update_cache_extra_args: { type: 'string', default: '', description: 'More options for that.' },
    reason: { type: 'string', enum: ['explicit', 'dependency'], description: 'The reason to record for the packages.' },
    reason_for: {
      type: 'string',
      enum: ['new', 'all'],
      default: 'new',
      description: 'Whether to record it for installed packages too.',
    },
  },
  requiredOneOf: [['name', 'update_cache', 'upgrade']],
  mutuallyExclusive: [['name', 'upgrade']],
} as const;

export type PacmanParams = ParamsOf<typeof PACMAN_PARAMETERS>;
