import {
  type DataObject,
  defineModule,
  dirname,
  type Host,
  joinPath,
  ModuleFailure,
  unlessRefused,
} from '@understudy/core';
import { failWith, READ_ONLY } from '../shared/commands.ts';
import { leadsThroughFile } from '../shared/files/attributes.ts';
import { readFlags } from '../shared/files/flags.ts';
import { readContext } from '../shared/files/selinux.ts';
import { escapeGlob } from '../shared/paths.ts';
import { CHECKSUM_ALGORITHM, statData } from './stat-data.ts';

export default defineModule({
  name: 'ansible.builtin.stat',
  summary: 'Describes a file on the host.',
  parameters: {
    properties: {
      path: { type: 'string', format: 'path', aliases: ['dest', 'name'], description: 'The path to look at.' },
      follow: { type: 'boolean', default: false, description: 'Describe what a link points to.' },
      get_checksum: { type: 'boolean', default: true, description: 'Digest the content.' },
      checksum_algorithm: CHECKSUM_ALGORITHM,
      get_md5: { type: 'boolean', default: false, description: 'Also return `md5`, as Ansible did before 2.16.' },
      get_mime: {
        type: 'boolean',
        default: true,
        aliases: ['mime', 'mime_type', 'mime-type'],
        description: "Ask the host's `file` for the media type and character set.",
      },
      get_attributes: {
        type: 'boolean',
        default: true,
        aliases: ['attr', 'attributes'],
        description: "Ask the host's `lsattr` for the flags.",
      },
      get_selinux_context: { type: 'boolean', default: false, description: 'Return the SELinux context.' },
    },
    required: ['path'],
  },
  returns: {
    stat: "`exists`, and for a path that does, its type, owner, mode, size, times and checksum by Ansible's names.",
  },
  supportsCheckMode: true,
  plan: 'reads',
  overlaps: true,

  async run({ params, host }) {
    const { path, follow } = params;
    const checksum = params.get_checksum ? params.checksum_algorithm : undefined;
    const [info, parent, md5, media, flags, context] = await Promise.all([
      host.stat(path, { follow, checksum }).catch(failWith(({ reason }) => reason)),
      // It starts no process, and settles the usual case of a missing file in the same round trip.
      host.glob(joinPath(escapeGlob(dirname(path)) || '.', '')),
      params.get_md5 ? host.stat(path, { follow, checksum: 'md5' }) : undefined,
      params.get_mime ? mediaType(host, path) : {},
      params.get_attributes ? readFlags(host, path, { withVersion: true }) : {},
      params.get_selinux_context ? readContext(host, path) : undefined,
    ]);
    if (info === undefined && parent.length === 0 && (await leadsThroughFile(host, path)))
      throw new ModuleFailure('Not a directory');
    if (info === undefined) return { changed: false, stat: { exists: false } };
    const stat = {
      exists: true,
      ...statData(info),
      blocks: info.blocks,
      block_size: info.blockSize,
      device_type: info.deviceType,
      readable: info.readable,
      writeable: info.writable,
      executable: info.executable,
      lnk_source: info.type === 'link' ? await host.realPath(path) : undefined,
      lnk_target: info.linkTarget,
      pw_name: info.owner,
      gr_name: info.group,
      md5: md5?.checksum,
      checksum: info.checksum,
      ...media,
      ...flags,
      selinux_context: context,
    };
    return { changed: false, stat };
  },
});

async function mediaType(host: Host, path: string): Promise<DataObject> {
  const result = await unlessRefused(
    host.run(['file', '--brief', '--mime-type', '--mime-encoding', '--', path], READ_ONLY),
  );
  const [, mimetype = 'unknown', charset = 'unknown'] = /^(\S+); charset=(\S+)/.exec(result?.stdout ?? '') ?? [];
  return { mimetype, charset };
}
