import type { ParamsOf } from '@understudy/core';

function flag<const Default extends boolean>(
  value: Default,
  description: string,
): { type: 'boolean'; default: Default; description: string } {
  return { type: 'boolean', default: value, description };
}

export const parameters = {
  properties: {
    src: { type: 'string', description: 'What to copy. With a final slash, only the contents of the folder.' },
    dest: { type: 'string', description: 'Where to copy it to.' },
    mode: { type: 'string', enum: ['pull', 'push'], default: 'push', description: 'To the host, or from it.' },
    archive: flag(true, 'Copy recursively, and keep links, permissions, times, owner and group.'),
    recursive: { type: 'boolean', description: 'Go into folders. Follows `archive` unless set.' },
    links: { type: 'boolean', description: 'Copy links as links. Follows `archive` unless set.' },
    perms: { type: 'boolean', description: 'Keep permissions. Follows `archive` unless set.' },
    times: { type: 'boolean', description: 'Keep times. Follows `archive` unless set.' },
    owner: { type: 'boolean', description: 'Keep the owner. Follows `archive` unless set.' },
    group: { type: 'boolean', description: 'Keep the group. Follows `archive` unless set.' },
    checksum: flag(false, 'Compare files by content, not by size and time.'),
    compress: flag(true, 'Compress on the way.'),
    copy_links: flag(false, 'Copy what links lead to.'),
    delay_updates: flag(true, 'Put all the new files in place at the end.'),
    delete: flag(false, 'Afterwards, remove from `dest` what is not in `src`.'),
    dirs: flag(false, 'Copy folders without their contents.'),
    existing_only: flag(false, 'Create no new files.'),
    partial: flag(false, 'Keep a partly copied file, to go on from there.'),
    quiet: flag(false, 'Have rsync list nothing.'),
    link_dest: { type: 'array', items: { type: 'string' }, description: 'Folders to hard-link unchanged files from.' },
    rsync_opts: { type: 'array', items: { type: 'string' }, default: [], description: 'More arguments for rsync.' },
    rsync_path: { type: 'string', description: 'The command that starts rsync at the far end.' },
    rsync_timeout: { type: 'integer', default: 0, description: 'Seconds of silence after which rsync gives up.' },
    dest_port: { type: 'integer', description: 'The SSH port, in place of that of the connection.' },
    private_key: { type: 'string', description: 'The SSH key, in place of that of the connection.' },
    set_remote_user: flag(true, "Log in as the connection's user."),
    use_ssh_args: {
      ...flag(false, "On a delegate, also use the connection's SSH arguments. The controller always does."),
      takesNull: true,
    },
    verify_host: flag(false, "On a delegate, check the host's key. The controller does as the connection does."),
    ssh_connection_multiplexing: flag(false, 'Let ssh share a connection, if it is set up to.'),
    _local_rsync_path: { type: 'string', default: 'rsync', description: 'The rsync at the near end.' },
  },
  required: ['src', 'dest'],
} as const;

export type Params = ParamsOf<typeof parameters>;
