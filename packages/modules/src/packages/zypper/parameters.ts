import type { ParamsOf } from '@understudy/core';

const flag = (description: string) => ({ type: 'boolean', default: false, description }) as const;

export const ZYPPER_PARAMETERS = {
  properties: {
    name: {
      type: 'array',
      items: { type: 'string' },
      aliases: ['pkg'],
      description:
        'Packages, with a version such as `>=2` or without; files; or `*` for all. One with `-` in front is removed.',
    },
    state: {
      type: 'string',
      enum: ['absent', 'installed', 'latest', 'present', 'removed', 'dist-upgrade'],
      default: 'present',
      description: 'Whether they should be installed, and whether at their newest.',
    },
    type: {
      type: 'string',
      enum: ['package', 'patch', 'pattern', 'product', 'srcpackage', 'application'],
      default: 'package',
      description: 'What the names are.',
    },
    update_cache: { ...flag('Refresh the repositories first.'), aliases: ['refresh'] },
    disable_gpg_check: flag('Accept packages without a good signature.'),
    auto_import_keys: flag("Trust a repository's new key."),
    disable_recommends: { type: 'boolean', default: true, description: 'Leave out recommended packages.' },
    force: flag('Allow a downgrade, or a change of vendor or architecture.'),
    force_resolution: flag('Let the solver settle conflicts.'),
    oldpackage: flag('Allow a downgrade.'),
    replacefiles: flag("Allow a package to replace another's files."),
    allow_vendor_change: flag('Allow a change of vendor in a `dist-upgrade`.'),
    clean_deps: flag('Also remove dependencies that are no longer needed.'),
    skip_post_errors: flag("Bear with a failure of a package's script after it is installed."),
    simple_errors: flag("On failure, give zypper's messages in place of its XML."),
    quiet: { type: 'boolean', default: true, description: 'Have zypper print less.' },
    extra_args: { type: 'string', description: "More options, after zypper's command." },
    extra_args_precommand: { type: 'string', description: 'More options, before it.' },
  },
  required: ['name'],
} as const;

export type ZypperParams = ParamsOf<typeof ZYPPER_PARAMETERS>;
