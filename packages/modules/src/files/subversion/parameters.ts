import type { ParamsOf } from '@understudy/core';

export const SUBVERSION_PARAMETERS = {
  properties: {
    repo: { type: 'string', aliases: ['name', 'repository'], description: 'The URL of the repository.' },
    dest: { type: 'string', format: 'path', description: 'The folder of the working copy.' },
    revision: { type: 'string', default: 'HEAD', aliases: ['rev', 'version'], description: 'The revision to have.' },
    force: {
      type: 'boolean',
      default: false,
      description: 'Discard changes to the files. Otherwise they fail the task.',
    },
    in_place: { type: 'boolean', default: false, description: 'Check out over a folder that is not a working copy.' },
    checkout: { type: 'boolean', default: true, description: 'Check out if `dest` is missing.' },
    update: { type: 'boolean', default: true, description: 'Update a working copy that is there.' },
    switch: { type: 'boolean', default: true, description: 'Switch it to `repo` before the update.' },
    export: { type: 'boolean', default: false, description: 'Export the files, and make no working copy.' },
    username: { type: 'string', description: 'The login.' },
    password: { type: 'string', secret: true, description: 'Its password.' },
    validate_certs: {
      type: 'boolean',
      default: false,
      description: "Refuse a server whose certificate's issuer is unknown.",
    },
    executable: { type: 'string', format: 'path', description: 'The program, in place of `svn`.' },
  },
  required: ['repo'],
} as const;

export type SubversionParams = ParamsOf<typeof SUBVERSION_PARAMETERS>;
