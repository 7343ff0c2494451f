import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { Readable } from 'node:stream';
import {
  type Controller,
  defineModule,
  type FileInfo,
  type Host,
  ModuleFailure,
  type ModuleResult,
  messageOf,
  toStr,
  UnderstudyError,
  unlessRefused,
} from '@understudy/core';
import { followLink, leadsThroughFile } from '../shared/files/attributes.ts';
import { digestFile } from '../shared/files/source.ts';

const MISSING = 'the remote file does not exist';

export default defineModule({
  name: 'ansible.builtin.fetch',
  summary: 'Copies a file from the host to the controller.',
  notes: ['A `src` that would lead out of `dest` is refused.'],
  parameters: {
    properties: {
      src: { type: 'string', format: 'path', description: 'The file on the host.' },
      dest: { type: 'string', description: 'A folder on the controller. The file goes to `dest/HOST/src`.' },
      flat: {
        type: 'boolean',
        default: false,
        takesNull: true,
        description: '`dest` is the file itself, or with a final slash its folder.',
      },
      fail_on_missing: {
        type: 'boolean',
        default: true,
        takesNull: true,
        description: 'Fail if the file cannot be read.',
      },
      validate_checksum: {
        type: 'boolean',
        default: true,
        takesNull: true,
        description: 'Fail if what arrived differs from the file.',
      },
    },
  },
  returns: {
    dest: 'The path on the controller.',
    file: 'The path on the host, when nothing was copied.',
    checksum: 'The SHA-1 of the copy.',
    md5sum: 'The MD5 of the copy.',
    remote_checksum: 'The SHA-1 of the file on the host.',
  },
  supportsCheckMode: true,
  supportsAsync: false,
  plan: 'overlay',

  async run({ params, host, controller, checkMode }) {
    const { src } = params;
    if (checkMode) return { skipped: true, changed: false, msg: 'check mode not (yet) supported for this module' };
    if (src === undefined || params.dest === undefined) throw new ModuleFailure('src and dest are required');
    const remote = await unlessRefused(host.stat(src, { follow: true, checksum: 'sha1' }));
    if (remote?.checksum === undefined) {
      const { become } = await controller.connection();
      return withoutFile(host, src, remote, { fails: params.fail_on_missing, looksFirst: !become });
    }

    const dest = await destinationOf(controller, src, params.dest, params.flat);
    const old = await controller.local.stat(dest, { follow: true, checksum: 'sha1' });
    if (old?.checksum === remote.checksum) {
      return { changed: false, md5sum: await digestFile(dest, 'md5'), file: src, dest, checksum: old.checksum };
    }
    const digests = await download(host, src, controller.local, dest, await modeOfCopy(controller, remote));
    const result = { ...digests, dest, remote_md5sum: null, remote_checksum: remote.checksum };
    if (params.validate_checksum && digests.checksum !== remote.checksum) {
      throw new ModuleFailure('checksum mismatch', { ...result, file: src });
    }
    return { changed: true, ...result };
  },
});

/** Without become, Ansible looks at the path before it reads it, and its result has other keys and words. */
async function withoutFile(
  host: Host,
  file: string,
  info: FileInfo | undefined,
  { fails, looksFirst }: { readonly fails: boolean; readonly looksFirst: boolean },
): Promise<ModuleResult> {
  const answer = (reason: string, keys: ModuleResult): ModuleResult => {
    if (fails) throw new ModuleFailure(reason, { changed: false });
    return { changed: false, file, ...keys };
  };
  if (info?.type === 'directory') {
    const msg = 'remote file is a directory, fetch cannot work on directories';
    return answer(msg, looksFirst ? { file: undefined, msg: `${msg}, not transferring, ignored` } : { msg });
  }
  if (info !== undefined) return answer('file is not readable', {});
  if (!(await leadsThroughFile(host, file))) return answer(MISSING, { msg: `${MISSING}, not transferring, ignored` });
  const msg = `Failed to get information on remote file (${file}): Not a directory`;
  if (looksFirst && fails) throw new ModuleFailure(msg, { file });
  return answer(msg, looksFirst ? { msg: `${msg}, ignored` } : {});
}

async function destinationOf(controller: Controller, src: string, dest: string, flat: boolean): Promise<string> {
  const base = toStr((await controller.variable('playbook_dir')) ?? '.');
  const root = posix.resolve(base, await controller.local.expandPath(dest));
  if (flat && !dest.endsWith('/')) {
    if ((await controller.local.stat(root, { follow: true }))?.type !== 'directory') return root;
    throw new ModuleFailure(
      'dest is an existing directory, use a trailing slash if you want to fetch src into that directory',
    );
  }
  const folder = flat ? root : posix.join(root, controller.hostName);
  const path = posix.join(folder, flat ? posix.basename(src) : src);
  if (!path.startsWith(posix.join(folder, '/'))) {
    throw new ModuleFailure(`Detected directory traversal, expected to be contained in '${folder}' but got '${path}'`);
  }
  return path;
}

/** Over SSH and without become, Ansible fetches with sftp, whose new copy of a private file is private too. */
async function modeOfCopy(controller: Controller, { mode }: FileInfo): Promise<number | undefined> {
  const [{ type, become }, { umask }] = await Promise.all([controller.connection(), controller.local.identity()]);
  return type === 'ssh' && !become ? (mode | 0o200) & 0o777 & ~umask : undefined;
}

async function download(
  host: Host,
  src: string,
  local: Host,
  dest: string,
  newMode: number | undefined,
): Promise<{ checksum: string; md5sum: string }> {
  const [sha1, md5] = [createHash('sha1'), createHash('md5')];
  async function* digested(): AsyncGenerator<Buffer> {
    for await (const chunk of host.readStream(src)) {
      sha1.update(chunk);
      md5.update(chunk);
      yield chunk;
    }
  }
  const folder = posix.dirname(dest);
  await local.makeDirectory(folder, { parents: true }).catch((error: unknown) => {
    throw new UnderstudyError('task-aborted', `Unable to create local directories(${folder}): ${messageOf(error)}`);
  });
  const { path, info } = await followLink(local, dest, await local.stat(dest));
  const ownership = (await local.identity()).uid === 0 && { owner: info?.uid, group: info?.gid };
  await local.writeFile(path, { open: () => Readable.from(digested()) }, { mode: info?.mode ?? newMode, ...ownership });
  return { checksum: sha1.digest('hex'), md5sum: md5.digest('hex') };
}
