import {
  type Diff,
  dirname,
  type FileInfo,
  type Host,
  HostError,
  joinPath,
  ModuleFailure,
  type ModuleResult,
  UnderstudyError,
  unlessRefused,
  type Value,
} from '@understudy/core';
import { type Found, isDangling, isFolder, leadsThroughFile, statThrough } from './attributes.ts';
import { AttributeDiff, fileDiff } from './diff.ts';
import type { ManagedFiles } from './managed-files.ts';
import { BACKUP_PARAMETER, FILE_PARAMETERS, FILE_RETURNS, type FileParams, VALIDATE_PARAMETER } from './parameters.ts';
import type { Source } from './source.ts';
import { copyValidation } from './validate.ts';

/** The parameters that `copy` and `template` share. */
export const PLACE_PARAMETERS = {
  dest: { type: 'string', format: 'path', description: 'Where it goes on the host: a file, or a folder to put it in.' },
  force: {
    type: 'boolean',
    default: true,
    description: 'Replace a file that differs. Otherwise only a missing one is made.',
  },
  follow: {
    type: 'boolean',
    default: false,
    takesNull: true,
    description: 'Write through a link at `dest` instead of replacing it.',
  },
  directory_mode: { description: 'The permissions of the folders that are created.' },
  checksum: { type: 'string', description: 'The SHA-1 that the content must have.' },
  ...BACKUP_PARAMETER,
  ...VALIDATE_PARAMETER,
  ...FILE_PARAMETERS,
  mode: { description: `${FILE_PARAMETERS.mode.description} \`preserve\` takes those of the source.` },
} as const;

export const PLACE_RETURNS = {
  dest: 'The path on the host.',
  src: 'Where the content came from.',
  checksum: 'The SHA-1 of the content.',
  md5sum: 'The MD5 of the content, when it was written.',
  backup_file: 'The path of the backup, if one was made.',
  ...FILE_RETURNS,
} as const;

const NO_NAME = 'can not use content with a dir as dest';

export interface PlaceParams extends FileParams {
  readonly force: boolean;
  readonly follow: boolean;
  readonly backup: boolean;
  readonly validate?: string | undefined;
  readonly checksum?: string | undefined;
  readonly directory_mode?: Value | undefined;
}

/** Where a file goes, and what is there now. */
export interface Destination extends Found {
  /** The task's own `dest`. */
  readonly named: string;
  /** It is inside a folder that Ansible notices only when it comes to write, such as one behind a link. */
  readonly isIndirect?: boolean;
  /** The link that was followed to it. */
  readonly link?: string;
}

/** Reads the state of `dest`, or inside it under `name` if it is a folder. Content without a name cannot go in a folder. */
export async function locate(
  files: ManagedFiles,
  dest: string,
  name: string | undefined,
  { force, follow }: PlaceParams,
): Promise<Destination> {
  const { host } = files;
  const stat = (path: string) => host.stat(path, { checksum: force ? 'sha1' : undefined });
  const look = async (path: string): Promise<Found> => ({
    path,
    info: await stat(path).catch((error: unknown) => {
      throw error instanceof HostError ? cannotLookAt(path, error.reason) : error;
    }),
  });
  const namesFolder = dest.endsWith('/');
  if (namesFolder && name === undefined) throw new ModuleFailure(NO_NAME);
  let found = await look(namesFolder ? joinPath(dest, name ?? '') : dest);
  let isIndirect = false;
  if (await isFolder(host, found.info)) {
    isIndirect = namesFolder || (found.info?.type === 'link' && !follow);
    if (name === undefined && !isIndirect) throw new ModuleFailure(NO_NAME, { diff: [] });
    if (name !== undefined) {
      const path = joinPath(found.path, name);
      found = isIndirect ? { path, info: await unlessRefused(stat(path)) } : await look(path);
    }
  }
  // A link that leads nowhere is replaced, even with `follow`.
  if (follow && found.info?.type === 'link' && !(await isDangling(host, found.info)))
    return { ...(await look(await host.realPath(found.path))), named: dest, isIndirect, link: found.path };
  return { ...found, named: dest, isIndirect };
}

/** Makes the destination hold content of the controller's, with the wanted attributes. What is there is not sent again. */
export async function place(
  files: ManagedFiles,
  source: Source,
  destination: Destination,
  params: PlaceParams,
): Promise<ModuleResult> {
  const { host, checkMode } = files.context;
  const { path, info, named, isIndirect } = destination;
  const checksum = source.sha1;
  if (!params.force && (isIndirect || (info && !(params.follow && info.type === 'link'))))
    return { changed: false, dest: named, src: source.path };
  if (info?.checksum === checksum && !isIndirect) {
    const diff = new AttributeDiff();
    // Ansible hands such a file to the `file` module, and forgets the alias `attr` on the way.
    const wanted = { ...wantedOf(source, params), ...(files.context.args?.has('attr') && { attributes: undefined }) };
    const outcome = await files.ensure(info, wanted, diff).catch(failingWith({ checksum, diff: [] }));
    const described = await files.resultKeys(outcome.info);
    return { path, changed: outcome.changed, diff: diff.about(path), ...described, dest: path, checksum };
  }

  const diff = files.context.diffMode ? [await contentDiff(files, source, destination)] : [];
  if (checkMode) return refuseBadPath(host, destination).then(() => ({ changed: true, diff }));
  const result = await install(files, source, destination, params).catch(async (error: unknown) => {
    await refuseBadPath(host, destination);
    return failingWith({ checksum, diff })(error);
  });
  return { diff, ...result };
}

export async function refuseBadPath(host: Host, { path, info }: Found): Promise<void> {
  if (info === undefined && (await leadsThroughFile(host, path))) throw cannotLookAt(path, 'Not a directory');
}

function cannotLookAt(path: string, reason: string): UnderstudyError {
  return new UnderstudyError('task-aborted', `Failed to get information on remote file (${path}): ${reason}`);
}

/** A `catch` handler that adds keys to a failure's result. */
export function failingWith(keys: ModuleResult): (error: unknown) => never {
  return (error) => {
    throw error instanceof ModuleFailure ? new ModuleFailure(error.message, { ...keys, ...error.result }) : error;
  };
}

export async function contentDiff(
  files: ManagedFiles,
  source: Source,
  { path, info, isIndirect, link = path }: Omit<Destination, 'named'>,
): Promise<Diff> {
  const { host, controller } = files.context;
  const old = info?.type === 'link' ? await statThrough(host, path) : info;
  const before =
    old?.type === 'file' ? { header: link, size: old.size, read: () => unlessRefused(host.readFile(path)) } : undefined;
  const diff = await fileDiff(controller, before, source);
  // What the user may not read can still be replaced.
  return isIndirect || (before && !old?.readable) ? { ...diff, before: undefined, before_header: undefined } : diff;
}

/** Writes the source unless the destination has its content, and sees to the attributes. It honours check mode. */
export async function install(
  files: ManagedFiles,
  source: Source,
  destination: Destination,
  params: PlaceParams,
): Promise<ModuleResult> {
  const { host, checkMode } = files.context;
  const { path, info } = destination;
  const wanted = wantedOf(source, params);
  const result = async (changed: boolean, now: FileInfo | undefined): Promise<ModuleResult> => ({
    dest: path,
    src: source.path,
    md5sum: await source.md5(),
    checksum: source.sha1,
    changed,
    ...(await files.resultKeys(now)),
  });
  refuseWrongChecksum(source.sha1, params);
  const old = info?.type === 'link' ? await statThrough(host, path) : info;
  const differs = info?.checksum !== source.sha1;
  if (!differs || checkMode) {
    const outcome = info && old && (await files.ensure(info, wanted));
    return result(differs || outcome?.changed === true, outcome?.info);
  }
  if (old?.type === 'directory') throw new ModuleFailure(source.path === path ? NO_NAME : `${path} is a directory`);
  const backupFile = params.backup && old ? await files.backUp(path) : undefined;
  const [written] = await Promise.all([write(files, source, destination, wanted, backupFile), source.md5()]);
  return { ...(await result(true, written)), backup_file: backupFile };
}

function wantedOf(source: Source, params: PlaceParams): PlaceParams {
  return params.mode === 'preserve' ? { ...params, mode: source.mode } : params;
}

export function refuseWrongChecksum(actual: string | null, { checksum }: PlaceParams): void {
  if (!checksum || checksum === actual) return;
  const result = { checksum: actual, expected_checksum: checksum };
  throw new ModuleFailure('Copied file does not match the expected checksum. Transfer failed.', result);
}

/** Creates the folder that a `dest` with a slash at its end names. */
export function makeFolder(files: ManagedFiles, folder: string, params: PlaceParams): Promise<FileInfo> {
  return files.makeDirectories(folder, { ...params, mode: params.directory_mode ?? undefined });
}

/** The folder is looked at only when the write fails, which spares the usual case a question. */
async function write(
  files: ManagedFiles,
  source: Source,
  destination: Destination,
  wanted: PlaceParams,
  backupFile?: string,
): Promise<FileInfo> {
  const { path, info: existing } = destination;
  const { mtime } = source;
  const inherited = mtime === undefined ? { existing } : { existing: undefined, baseMode: existing && source.mode };
  // Ansible sends a file with its own mode, makes it executable, and leaves it so if it cannot keep the old owner.
  const foreignMode = ((source.mode ?? 0o600) | 0o100) & 0o755;
  const options = { ...inherited, foreignMode, mtime, wanted, backupFile, validation: copyValidation(wanted.validate) };
  try {
    return await files.replace(path, source.content, options);
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    const folder = dirname(path) || '.';
    const info = await files.host.stat(folder, { follow: true }).catch(() => {
      throw new ModuleFailure(`Destination directory ${folder} is not accessible`);
    });
    if (info === undefined && destination.named.endsWith('/')) {
      await makeFolder(files, folder, wanted);
      return write(files, source, { ...destination, named: path }, wanted);
    }
    if (info === undefined) throw new ModuleFailure(`Destination directory ${folder} does not exist`);
    if (!info.writable && !(await files.allowsUnsafeWrites(wanted)))
      throw new ModuleFailure(`Destination ${folder} not writable`);
    throw new ModuleFailure(`Failed to replace file: ${source.path} to ${path}: ${error.message}`);
  }
}
