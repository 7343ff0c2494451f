import { defineModule, ModuleFailure } from '@understudy/core';
import { READ_ONLY, runChecked, runTool, wordsOf } from '../shared/commands.ts';
import { statThrough } from '../shared/files/attributes.ts';
import { grow } from './filesystem/grow.ts';
import { blkidName, creation, isOfKind, KINDS, type Kind, type KindName } from './filesystem/kinds.ts';

/** blkid's exit codes for a device on which it found something, and nothing. */
const CONCLUSIVE = [0, 2];

export default defineModule({
  name: 'community.general.filesystem',
  summary: 'Makes, grows or wipes a file system.',
  notes: [
    'If `blkid` fails, or cannot decide what a device holds, only `force` lets it be formatted. Ansible takes it for empty.',
    'In check mode a new `uuid` is reported as a change, which Ansible overlooks.',
    'Only ext2, ext3, ext4, xfs, btrfs, vfat and swap are among the recorded cases, on image files that are not mounted.',
  ],
  parameters: {
    properties: {
      dev: { type: 'string', format: 'path', aliases: ['device'], description: 'A block device, or an image file.' },
      fstype: {
        type: 'string',
        enum: Object.keys(KINDS) as KindName[],
        aliases: ['type'],
        description: 'The kind of file system.',
      },
      state: {
        type: 'string',
        enum: ['present', 'absent'],
        default: 'present',
        description: '`absent` wipes whatever is there.',
      },
      opts: { type: 'string', description: 'Options for `mkfs`, with spaces between them.' },
      force: {
        type: 'boolean',
        default: false,
        description: 'Format a device that holds a file system, even one of this kind.',
      },
      resizefs: { type: 'boolean', default: false, description: 'Grow the file system to fill the device.' },
      uuid: { type: 'string', description: 'Its UUID. On a file system that exists it is set at every run.' },
    },
    required: ['dev'],
    requiredIf: [{ name: 'state', value: 'present', requires: ['fstype'] }],
    mutuallyExclusive: [['resizefs', 'uuid']],
  },
  returns: { msg: 'What the program that grew it, or set its UUID, printed.' },
  supportsCheckMode: true,

  async run(context) {
    const { params, host, checkMode } = context;
    const { dev, fstype, force, uuid } = params;
    if (!(await statThrough(host, dev)))
      return { changed: false, failed: params.state === 'present', msg: `Device ${dev} not found.` };
    const { rc, stdout, stderr } = await runTool(
      host,
      ['blkid', '-c', '/dev/null', '-o', 'value', '-s', 'TYPE', dev],
      READ_ONLY,
    );
    const found = stdout.trim();
    if (params.state === 'absent' || fstype === undefined) {
      if (found && !checkMode) await runChecked(host, ['wipefs', '--all', dev]);
      return { changed: found !== '' };
    }

    const kind: Kind = KINDS[fstype];
    const unsupported = (what: string): ModuleFailure => new ModuleFailure(`module does not support ${what} yet.`);
    if (uuid && !kind.changeUuid && !kind.uuidOptions)
      throw unsupported(`UUID option for this filesystem (${blkidName(fstype)})`);
    if (isOfKind(found, kind)) {
      if (params.resizefs && !kind.growth) throw unsupported(`resizing ${fstype} filesystem`);
      if (params.resizefs && kind.growth) return grow(context, dev, kind.title, kind.growth);
      if (uuid) {
        if (!kind.changeUuid) throw unsupported(`changing the UUID of a ${fstype} filesystem`);
        if (checkMode) return { changed: true, msg: `Changing ${kind.title} filesystem UUID on device ${dev}` };
        return { changed: true, msg: (await runChecked(host, [...kind.changeUuid(uuid), dev])).stdout };
      }
      if (!force) return { changed: false };
    }
    if (found && !force)
      throw new ModuleFailure(`'${dev}' is already used as ${found}, use force=true to overwrite`, { rc, err: stderr });
    if (!CONCLUSIVE.includes(rc) && !force)
      throw new ModuleFailure(`blkid cannot tell what '${dev}' holds, use force=true to overwrite`, {
        rc,
        err: stderr,
      });
    if (!checkMode)
      for (const argv of creation(kind, wordsOf(params.opts ?? ''), uuid)) await runChecked(host, [...argv, dev]);
    return { changed: true };
  },
});
