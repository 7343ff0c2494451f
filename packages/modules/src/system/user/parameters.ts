import type { ParamsOf } from '@understudy/core';

const elsewhere = (system: string) => ({ description: `For ${system}. As in Ansible, it does nothing on Linux.` });

export const USER_PARAMETERS = {
  properties: {
    name: { type: 'string', aliases: ['user'], description: 'The account.' },
    state: { type: 'string', enum: ['absent', 'present'], default: 'present', description: 'Whether it should exist.' },
    uid: { type: 'integer', description: 'Its id.' },
    non_unique: { type: 'boolean', default: false, description: 'Allow an id that another account has.' },
    uid_min: { type: 'integer', description: 'The lowest id that a new account may be given.' },
    uid_max: { type: 'integer', description: 'The highest id that a new account may be given.' },
    system: { type: 'boolean', default: false, description: 'Create it as a system account.' },
    group: { type: 'string', description: 'Its primary group, by name or id.' },
    groups: { type: 'array', items: { type: 'string' }, description: 'Its other groups. Empty means none.' },
    append: { type: 'boolean', default: false, description: 'Leave it in groups that `groups` does not name.' },
    comment: { type: 'string', description: 'The description (GECOS).' },
    shell: { type: 'string', format: 'path', description: 'The login shell.' },
    home: { type: 'string', format: 'path', description: 'The home folder.' },
    create_home: {
      type: 'boolean',
      default: true,
      aliases: ['createhome'],
      description: 'Create the home folder if it is missing.',
    },
    move_home: { type: 'boolean', default: false, description: 'Move the old home folder to a new `home`.' },
    skeleton: { type: 'string', description: 'The folder that a new home is copied from.' },
    umask: { type: 'string', description: 'The umask with which a new home is made.' },
    seuser: { type: 'string', description: 'The SELinux user of a new account.' },
    password: { type: 'string', secret: true, description: 'The password, already hashed.' },
    update_password: {
      type: 'string',
      enum: ['always', 'on_create'],
      default: 'always',
      description: 'When `password` is set.',
    },
    password_lock: { type: 'boolean', description: 'Lock or unlock the password. Other ways to log in stay open.' },
    password_expire_min: { type: 'integer', description: 'The fewest days between changes of the password.' },
    password_expire_max: { type: 'integer', description: 'The most days between changes of the password.' },
    password_expire_warn: { type: 'integer', description: 'The days of warning before the password expires.' },
    password_expire_account_disable: {
      type: 'integer',
      description: 'The days from when the password expires until the account is disabled.',
    },
    expires: { type: 'number', description: 'When the account expires, in seconds since 1970. Negative means never.' },
    remove: { type: 'boolean', default: false, description: 'Remove the home folder and mail with the account.' },
    force: {
      type: 'boolean',
      default: false,
      description: 'Remove an account that is in use; with `generate_ssh_key`, replace the key.',
    },
    local: {
      type: 'boolean',
      default: false,
      takesNull: true,
      description: "Look only in /etc/passwd, and use libuser's tools.",
    },
    generate_ssh_key: {
      type: 'boolean',
      default: false,
      takesNull: true,
      description: 'Give the account an SSH key if it has none.',
    },
    ssh_key_type: { type: 'string', default: 'rsa', description: 'The type of that key.' },
    ssh_key_bits: { type: 'integer', takesNull: false, description: 'Its size.' },
    ssh_key_file: { type: 'string', format: 'path', description: 'Its path, from the home folder: `.ssh/id_TYPE`.' },
    ssh_key_comment: { type: 'string', takesNull: false, description: 'Its comment: `ansible-generated on HOST`.' },
    ssh_key_passphrase: { type: 'string', secret: true, description: 'Its passphrase.' },
    hidden: { type: 'boolean', ...elsewhere('macOS') },
    login_class: { type: 'string', ...elsewhere('the BSDs') },
    authorization: { type: 'string', ...elsewhere('Solaris') },
    profile: { type: 'string', ...elsewhere('Solaris') },
    role: { type: 'string', ...elsewhere('Solaris') },
  },
  required: ['name'],
} as const;

export type UserParams = ParamsOf<typeof USER_PARAMETERS>;
