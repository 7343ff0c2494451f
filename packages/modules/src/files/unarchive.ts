import {
  defineModule,
  type FileInfo,
  type Host,
  joinPath,
  type ModuleContext,
  ModuleFailure,
  unlessRefused,
} from '@understudy/core';
import { READ_ONLY } from '../shared/commands.ts';
import { downloadToScratch } from '../shared/download.ts';
import { ManagedFiles } from '../shared/files/managed-files.ts';
import { FILE_PARAMETERS, FILE_RETURNS } from '../shared/files/parameters.ts';
import { localSource } from '../shared/files/source.ts';
import { withoutEndSlash } from '../shared/paths.ts';
import type { Archive, UnpackParams } from './unarchive/archive.ts';
import { setAttributes } from './unarchive/attributes.ts';
import { openTar } from './unarchive/tar.ts';
import { openZip } from './unarchive/zip.ts';

const TEXTS = { type: 'array', items: { type: 'string' }, default: [] } as const;

export default defineModule({
  name: 'ansible.builtin.unarchive',
  summary: 'Unpacks a tar or zip archive into a folder of the host.',
  notes: [
    'The host needs GNU tar, or unzip.',
    "To find whether a zip archive is unpacked already, it is unpacked once more in the host's temporary folder.",
  ],
  parameters: {
    properties: {
      src: {
        type: 'string',
        description: 'The archive: in `files/`, or with `remote_src` a path on the host or a URL.',
      },
      dest: { type: 'string', format: 'path', description: 'An existing folder.' },
      remote_src: { type: 'boolean', takesNull: false, description: 'The archive is not on the controller.' },
      copy: { type: 'boolean', takesNull: true, description: 'The opposite of `remote_src`.' },
      creates: { type: 'string', format: 'path', description: 'Skip the task if this path exists.' },
      include: { ...TEXTS, description: 'Only unpack these members.' },
      exclude: { ...TEXTS, description: 'Leave out these members.' },
      extra_opts: { ...TEXTS, description: 'More arguments for tar or unzip.' },
      keep_newer: {
        type: 'boolean',
        default: false,
        description: 'Keep files that are newer than those in the archive.',
      },
      list_files: { type: 'boolean', default: false, description: 'Return the members as `files`.' },
      decrypt: {
        type: 'boolean',
        default: true,
        takesNull: true,
        description: 'Decrypt an archive that is a vault file.',
      },
      validate_certs: { type: 'boolean', default: true, description: "Verify the certificate of a URL's server." },
      io_buffer_size: {
        type: 'integer',
        default: 65_536,
        description: "Has no effect: the host's tools do the reading.",
      },
      ...FILE_PARAMETERS,
    },
    mutuallyExclusive: [
      ['include', 'exclude'],
      ['copy', 'remote_src'],
    ],
  },
  returns: {
    dest: 'The folder.',
    src: 'The archive on the host.',
    handler: 'The kind of archive.',
    files: 'The members, with `list_files`.',
    extract_results: 'The command that unpacked it, with its exit code and output.',
    ...FILE_RETURNS,
  },
  supportsCheckMode: true,
  supportsAsync: false,
  plan: 'overlay',

  async run(context) {
    const { host, checkMode } = context;
    const { src: given, dest, creates } = context.params;
    if (given === undefined || dest === undefined) throw new ModuleFailure('src (or content) and dest are required');
    const files = new ManagedFiles(context);
    const [done, folder, named, early] = await Promise.all([
      creates && unlessRefused(host.stat(creates)),
      host.stat(dest, { follow: true }),
      host.stat(dest),
      creates ? undefined : lookAhead(context, given),
    ]);
    if (done) return { changed: false, skipped: true, msg: `skipped, since ${creates} exists` };
    if (folder?.type !== 'directory') throw new ModuleFailure(`dest '${dest}' must be an existing dir`);

    const src = await bringToHost(context, given);
    const params = { ...context.params, src, dest: withoutEndSlash(dest) };
    const archive = await open(context, params, early ?? (await lookAt(host, src)));
    if (archive === undefined)
      return {
        changed: false,
        skipped: true,
        msg: 'remote module (unarchive) does not support check mode when using gtar',
      };
    const { isUnpacked, lines = [] } = await archive.compare();
    const extracted = isUnpacked || checkMode ? undefined : await archive.extract();
    const result = {
      handler: archive.handler,
      dest,
      src,
      extract_results: extracted && {
        cmd: extracted.cmd,
        rc: extracted.rc,
        out: extracted.stdout,
        err: extracted.stderr,
      },
    };
    if (extracted && extracted.rc !== 0) throw await files.failure(`failed to unpack ${src} to ${dest}`, result);
    const settled = checkMode ? undefined : await setAttributes(files, archive, params);
    const changed = settled?.changed === true || !isUnpacked;
    if (settled?.refusal)
      throw await files.failure(`Unexpected error when accessing exploded file: ${settled.refusal}`, {
        ...result,
        changed,
      });
    const diff = lines.length > 0 ? { prepared: `${lines.join('\n')}\n` } : undefined;
    const members = params.list_files ? archive.members : undefined;
    return {
      ...result,
      changed,
      diff,
      files: members,
      ...(await files.resultKeys(changed ? await host.stat(dest) : named)),
    };
  },
});

type Origin = {
  readonly remote_src?: boolean;
  readonly copy?: boolean;
  readonly decrypt: boolean;
  readonly validate_certs: boolean;
};

/** An archive on the host, and its first bytes. */
interface Look {
  readonly info: FileInfo | undefined;
  readonly magic: string;
}

function isRemote({ remote_src, copy }: Origin): boolean {
  return remote_src ?? copy === false;
}

async function lookAt(host: Host, src: string): Promise<Look> {
  const [info, { stdout: magic }] = await Promise.all([
    host.stat(src, { follow: true }),
    host.run(['head', '-c', '4', src], READ_ONLY),
  ]);
  return { info, magic };
}

/** An archive that is on the host already is looked at in the task's first round trip. A refusal is reported in its turn. */
async function lookAhead({ params, host }: ModuleContext<Origin>, src: string): Promise<Look | undefined> {
  const isPlainPath = /^\/[^$:]*$/.test(src);
  return isRemote(params) && isPlainPath ? unlessRefused(lookAt(host, src)) : undefined;
}

/** The absolute path of the archive on the host, once it is there. */
async function bringToHost(context: ModuleContext<Origin>, src: string): Promise<string> {
  const { params, host, controller } = context;
  if (isRemote(params)) {
    if (src.includes('://'))
      return downloadToScratch(context, src, 'source', { validate_certs: params.validate_certs });
    return joinPath((await host.identity()).cwd, await host.expandPath(src));
  }
  const { content } = await localSource(controller, controller.findFile('files', src), params.decrypt);
  const path = joinPath(await host.scratch(), 'source');
  await host.writeFile(path, content);
  return path;
}

/** Undefined in check mode for all but a zip file. */
async function open(
  { host, checkMode }: ModuleContext,
  params: UnpackParams,
  { info, magic }: Look,
): Promise<Archive | undefined> {
  const { src } = params;
  if (info === undefined) throw new ModuleFailure(`Source '${src}' does not exist`);
  if (!info.readable) throw new ModuleFailure(`Source '${src}' not readable`);
  if (info.size === 0) throw new ModuleFailure(`Invalid archive '${src}', the file is 0 bytes`);
  // A zip file may have a program in front, as a jar often does.
  const mayBeZip = /^PK[\x03\x05\x07]/.test(magic) || magic.startsWith('#!') || /\.(zip|jar|war)$/i.test(src);
  const zip = mayBeZip ? await openZip(host, params) : undefined;
  return zip ?? (checkMode ? undefined : openTar(host, params, magic.startsWith('\x1f\udc8b')));
}
