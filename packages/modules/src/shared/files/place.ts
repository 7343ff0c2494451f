import {
  dirname,
  type FileInfo,
  HostError,
  joinPath,
  ModuleFailure,
  type ModuleResult,
  type Value,
} from '@understudy/core';
import { type Found, isFolder, statThrough } from './attributes.ts';
import { AttributeDiff, fileDiff } from './diff.ts';
import type { ManagedFiles } from './managed-files.ts';
import { BACKUP_PARAMETER, FILE_PARAMETERS, FILE_RETURNS, type FileParams, VALIDATE_PARAMETER } from './parameters.ts';
import type { Source } from './source.ts';
import { copyValidation, type Validation } from './validate.ts';

/** The parameters that `copy` and `template` share. */
export const PLACE_PARAMETERS = {
  dest: { type: 'string', format: 'path', description: 'Where it goes on the host: a file, or a folder to put it in.' },
  force: {
    type: 'boolean',
    default: true,
    description: 'Replace a file that differs. Otherwise only a missing one is made.',
  },
  follow: { type: 'boolean', default: false, description: 'Write through a link at `dest` instead of replacing it.' },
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

export interface PlaceParams extends FileParams {
  readonly force: boolean;
  readonly follow: boolean;
  readonly backup: boolean;
  readonly validate?: string | undefined;
  /** `validate` with other words for a refusal. */
  readonly validation?: Validation | undefined;
  readonly checksum?: string | undefined;
  readonly directory_mode?: Value | undefined;
}

/** Where a file goes, and what is there now. */
export interface Destination extends Found {
  /** The task named a folder, which is created if it is missing. */
  readonly makesFolder: boolean;
}

/** Reads the state of `dest`, or inside it under `name` if it is a folder. Content without a name cannot go in a folder. */
export async function locate(
  files: ManagedFiles,
  dest: string,
  name: string | undefined,
  params: PlaceParams,
): Promise<Destination> {
  const { host } = files;
  const checksum = params.force ? 'sha1' : undefined;
  const inside = (): string => {
    if (name === undefined) throw new ModuleFailure('can not use content with a dir as dest');
    return joinPath(dest, name);
  };
  const makesFolder = dest.endsWith('/');
  let path = makesFolder ? inside() : dest;
  let info = await host.stat(path, { checksum });
  if (await isFolder(host, info)) {
    path = makesFolder ? joinPath(path, name ?? '') : inside();
    info = await host.stat(path, { checksum });
  }
  if (params.follow && info?.type === 'link') {
    path = await host.realPath(path);
    info = await host.stat(path, { checksum });
  }
  return { path, info, makesFolder };
}

/** Makes the destination hold the source, with the wanted attributes. Content that is there is not sent again. */
export async function place(
  files: ManagedFiles,
  source: Source,
  destination: Destination,
  params: PlaceParams,
): Promise<ModuleResult> {
  const { host, controller, checkMode, diffMode } = files.context;
  const { path, info } = destination;
  if (info !== undefined && !params.force) return { changed: false, dest: path, src: source.path };
  const wanted = { ...params, mode: params.mode === 'preserve' ? source.mode : params.mode };
  const names = { dest: path, checksum: source.sha1 };
  if (info?.checksum === source.sha1) {
    const diff = new AttributeDiff();
    const outcome = await files.ensure(info, wanted, diff);
    return {
      path,
      changed: outcome.changed,
      diff: diff.about(path),
      ...(await files.resultKeys(outcome.info)),
      ...names,
    };
  }
  const before = info && { header: path, size: info.size, read: () => host.readFile(path) };
  const diff = diffMode ? [await fileDiff(controller, before, source)] : [];
  if (checkMode) return { changed: true, diff };

  refuseUnfit(source, info, params);
  const backup = params.backup && info !== undefined && (info.type !== 'link' || (await statThrough(host, path)));
  const backupFile = backup ? await files.backUp(path) : undefined;
  const [written, md5sum] = await Promise.all([write(files, source, destination, wanted), source.md5()]);
  const described = await files.resultKeys(written);
  return { diff, ...names, src: source.path, md5sum, changed: true, backup_file: backupFile, ...described };
}

function refuseUnfit(source: Source, existing: FileInfo | undefined, { checksum }: PlaceParams): void {
  if (checksum && checksum !== source.sha1) {
    const result = { checksum: source.sha1, expected_checksum: checksum };
    throw new ModuleFailure('Copied file does not match the expected checksum. Transfer failed.', result);
  }
  if (existing?.type === 'file' && !existing.readable && !existing.writable) {
    throw new ModuleFailure(`Destination ${existing.path} not readable`);
  }
}

/** The folder is looked at only when the write fails, which spares the usual case a question. */
async function write(
  files: ManagedFiles,
  source: Source,
  destination: Destination,
  wanted: PlaceParams,
): Promise<FileInfo> {
  const { path, info: existing } = destination;
  const { mtime } = source;
  const inherited = mtime === undefined ? { existing } : { existing: undefined, baseMode: existing && source.mode };
  const options = { ...inherited, mtime, wanted, validation: wanted.validation ?? copyValidation(wanted.validate) };
  try {
    return await files.replace(path, source.content, options);
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    const folder = dirname(path) || '.';
    const info = await files.host.stat(folder, { follow: true }).catch(() => {
      throw new ModuleFailure(`Destination directory ${folder} is not accessible`);
    });
    if (info === undefined && destination.makesFolder) {
      await files.makeDirectories(folder, { ...wanted, mode: wanted.directory_mode ?? undefined });
      return write(files, source, { ...destination, makesFolder: false }, wanted);
    }
    if (info === undefined) throw new ModuleFailure(`Destination directory ${folder} does not exist`);
    if (!info.writable && !wanted.unsafe_writes) throw new ModuleFailure(`Destination ${folder} not writable`);
    throw new ModuleFailure(`Failed to replace file: ${source.path} to ${path}: ${error.message}`);
  }
}
