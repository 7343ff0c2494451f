import { basename, dirname, type FileInfo, joinPath, ModuleFailure, type ModuleResult } from '@understudy/core';
import { type Found, followLink, isDangling, isFolder, statThrough } from '../../shared/files/attributes.ts';
import type { ManagedFiles } from '../../shared/files/managed-files.ts';
import { type Destination, install, makeFolder, refuseWrongChecksum } from '../../shared/files/place.ts';
import { hostSource } from '../../shared/files/source.ts';
import { copyValidation, validate } from '../../shared/files/validate.ts';
import { withoutEndSlash } from '../../shared/paths.ts';
import { cloneTree, giveTree, mergeTree } from './remote-tree.ts';
import type { TreeParams } from './tree-files.ts';

/** Copies a file or folder from one place on the host to another. */
export async function copyOnHost(files: ManagedFiles, src: string, params: TreeParams): Promise<ModuleResult> {
  const { host, checkMode } = files.context;
  const { dest } = params;
  const [source, named, md5, folder] = await Promise.all([
    host.stat(src, { follow: true, checksum: 'sha1' }),
    host.stat(dest, { checksum: 'sha1' }),
    host.stat(src, { follow: true, checksum: 'md5' }),
    statThrough(host, dirname(dest) || '.'),
  ]);
  if (source === undefined) throw new ModuleFailure(`Source ${src} not found`);
  if (!source.readable) throw new ModuleFailure(`Source ${src} not readable`);
  if (source.type !== 'file' && source.type !== 'directory')
    throw new ModuleFailure(`Cannot copy invalid source '${src}': not a file`);
  refuseWrongChecksum(source.checksum ?? null, params);

  // With the slash, a file that is in the folder's place would not be seen.
  const makesFolder = named === undefined && dest.endsWith('/') && !(await statThrough(host, withoutEndSlash(dest)));
  if (makesFolder && checkMode) return { msg: `dest directory ${dirname(dest)} would be created`, changed: true, src };
  if (makesFolder) await makeFolder(files, dest, params);
  const inFolder = makesFolder || (await isFolder(host, named));
  const inside = joinPath(dest, basename(src));
  const found = inFolder
    ? { path: inside, info: await host.stat(inside, { checksum: 'sha1' }) }
    : { path: dest, info: named };
  const exists = found.info !== undefined && !(await isDangling(host, found.info));
  const destination = { ...(exists && params.follow ? await withChecksum(files, found) : found), named: dest };
  if (exists && !params.force) {
    const described = await files.resultKeys(destination.info);
    return { msg: 'file already exists', src, dest: destination.path, changed: false, ...described };
  }
  if (destination.path !== dest || !folder?.writable) await requireWritableFolder(files, destination.path, params);
  if (source.type === 'file') return install(files, hostSource(host, source, md5?.checksum), destination, params);
  const result = await copyTree(files, source, destination, inFolder, params);
  return { ...result, changed: result.changed || makesFolder };
}

async function withChecksum({ host }: ManagedFiles, found: Found): Promise<Found> {
  if (found.info?.type !== 'link') return found;
  const { path } = await followLink(host, found.path, found.info);
  return { path, info: await host.stat(path, { checksum: 'sha1' }) };
}

async function requireWritableFolder(files: ManagedFiles, path: string, params: TreeParams): Promise<void> {
  const folder = dirname(path) || '.';
  const info = await statThrough(files.host, folder);
  if (info === undefined) throw new ModuleFailure(`Destination directory ${folder} does not exist`);
  if (!info.writable && !(await files.allowsUnsafeWrites(params)))
    throw new ModuleFailure(`Destination ${folder} not writable`);
}

/** A source with a slash at its end stands for its contents. The task's `mode` goes only to the destination itself. */
async function copyTree(
  files: ManagedFiles,
  source: FileInfo,
  { path, info }: Destination,
  inFolder: boolean,
  params: TreeParams,
): Promise<ModuleResult> {
  const { host, checkMode } = files.context;
  const src = source.path;
  const root = joinPath(params.dest, basename(src));
  let changed = true;
  if (info?.type === 'directory') {
    changed = await mergeTree(files, src, root, params);
    changed = (await giveTree(files, root, params)) || changed;
  } else if (info?.type === 'file' && !info.readable) {
    // Ansible has a checksum for neither, and so takes the two for the same.
    changed = false;
  } else if (!checkMode) {
    if (info !== undefined) await refuseOverFile(files, src, path, params);
    if (inFolder || src.endsWith('/')) await cloneTree(files, source, root, params);
    else await host.makeDirectory(root, { parents: true }).then(() => mergeTree(files, src, root, params));
    await giveTree(files, root, params);
  }
  const now = await host.stat(path);
  const outcome =
    now && (await files.ensure(now, { ...params, mode: params.mode === 'preserve' ? source.mode : params.mode }));
  const described = await files.resultKeys(outcome?.info);
  return { dest: path, src, md5sum: null, checksum: null, changed: changed || outcome?.changed === true, ...described };
}

/** Ansible finds out only after it has validated the folder, so a refusal of that is what the task reports. */
async function refuseOverFile({ host }: ManagedFiles, src: string, path: string, params: TreeParams): Promise<never> {
  const validation = copyValidation(params.validate);
  if (validation) await validate(host, src, validation);
  throw new ModuleFailure(`Cannot copy the folder ${src} over ${path}`);
}
