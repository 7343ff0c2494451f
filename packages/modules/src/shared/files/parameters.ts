import type { ParamsOf } from '@understudy/core';

/** The parameters of every module that leaves a file on the host. */
export const FILE_PARAMETERS = {
  mode: { description: 'The permissions: octal, such as `"0644"`, or symbolic, such as `u=rw,g=r`.' },
  owner: { type: 'string', description: 'The owning user, by name or id.' },
  group: { type: 'string', description: 'The owning group, by name or id.' },
  attributes: { type: 'string', aliases: ['attr'], description: 'Flags for `chattr`, such as `+i`.' },
  seuser: { type: 'string', description: 'The user of the SELinux context, or `_default`.' },
  serole: { type: 'string', description: 'The role of the SELinux context, or `_default`.' },
  setype: { type: 'string', description: 'The type of the SELinux context, or `_default`.' },
  selevel: { type: 'string', description: 'The level of the SELinux context, or `_default`.' },
  unsafe_writes: {
    type: 'boolean',
    description:
      "Write in place where renaming cannot work, as on a bind-mounted file. By default, the host's `ANSIBLE_UNSAFE_WRITES` decides.",
  },
} as const;

export const BACKUP_PARAMETER = {
  backup: {
    type: 'boolean',
    default: false,
    description: 'Keep the old file beside the new, with the time in its name.',
  },
} as const;

export const VALIDATE_PARAMETER = {
  validate: {
    type: 'string',
    description: 'A command that must accept the new content before it is put in place. `%s` stands for its path.',
  },
} as const;

/** What a task wants of a file besides its content. Whatever is left out stays as it is. */
export type FileParams = Partial<ParamsOf<{ properties: typeof FILE_PARAMETERS }>>;

/** The keys that `ManagedFiles.resultKeys` adds to a result. */
export const FILE_RETURNS = {
  uid: 'The id of the owner.',
  gid: 'The id of the group.',
  owner: 'The name of the owner.',
  group: 'The name of the group.',
  mode: 'The permissions, in octal.',
  state: '`file`, `directory`, `link` or `hard`.',
  size: 'The size in bytes.',
  secontext: 'The SELinux context, where SELinux is on.',
} as const;
