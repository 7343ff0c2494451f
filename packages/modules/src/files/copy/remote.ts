import { basename, dirname, type FileInfo, joinPath, ModuleFailure, type ModuleResult } from '@understudy/core';
import type { ManagedFiles } from '../../shared/files/managed-files.ts';
import { locate, place } from '../../shared/files/place.ts';
import { hostSource } from '../../shared/files/source.ts';
import { below, withoutEndSlash } from '../../shared/paths.ts';
import type { TreeParams } from './local-tree.ts';

/** Copies a file or folder from one place on the host to another. */
export async function copyOnHost(files: ManagedFiles, src: string, params: TreeParams): Promise<ModuleResult> {
  const { host } = files;
  const [info, destination] = await Promise.all([
    host.stat(src, { follow: true, checksum: 'sha1' }),
    locate(files, params.dest, basename(src), params),
  ]);
  if (info === undefined) throw new ModuleFailure(`Source ${src} not found`);
  if (!info.readable) throw new ModuleFailure(`Source ${src} not readable`);
  if (info.type === 'directory') return copyTree(files, info, params);
  if (info.type !== 'file') throw new ModuleFailure(`Cannot copy invalid source '${src}': not a file`);

  const source = hostSource(host, info);
  const names = { dest: destination.path, src };
  if (destination.info !== undefined && !params.force) {
    return { msg: 'file already exists', ...names, changed: false, ...(await files.resultKeys(destination.info)) };
  }
  const { path: _, ...result } = await place(files, source, destination, params);
  return { ...result, ...names };
}

async function copyTree(files: ManagedFiles, source: FileInfo, params: TreeParams): Promise<ModuleResult> {
  const { host, checkMode } = files.context;
  const src = source.path;
  const root = src.endsWith('/') ? params.dest : joinPath(params.dest, basename(src));
  const everything = { depth: Number.POSITIVE_INFINITY, checksum: 'sha1' } as const;
  const [entries, existing] = await Promise.all([
    host.list(src, { ...everything, follow: params.local_follow === true }),
    host.stat(root, { follow: true }),
  ]);
  const names = { dest: params.dest, src, md5sum: null, checksum: null };
  if (existing !== undefined && !params.force) return { msg: 'file already exists', ...names, changed: false };
  if (existing === undefined && checkMode) return { ...names, changed: true };
  const ownership = { owner: params.owner, group: params.group };
  if (existing === undefined) await host.makeDirectory(dirname(withoutEndSlash(root)) || '.', { parents: true });
  const top = existing ?? (await files.makeDirectories(root, { mode: params.directory_mode ?? source.mode }));
  let changed = (await files.ensure(top, ownership)).changed || existing === undefined;
  const present = new Map((await host.list(root, everything)).map((entry) => [below(root, entry.path), entry]));
  for (const entry of entries) {
    const name = below(src, entry.path);
    if (await copyEntry(files, entry, { path: joinPath(root, name), old: present.get(name) }, ownership))
      changed = true;
  }
  const whole = await host.stat(params.dest);
  const mode = params.mode === 'preserve' ? source.mode : params.mode;
  const outcome = whole && (await files.ensure(whole, { ...params, mode }));
  return { ...names, changed: changed || outcome?.changed === true, ...(await files.resultKeys(outcome?.info)) };
}

async function copyEntry(
  files: ManagedFiles,
  entry: FileInfo,
  { path, old }: { readonly path: string; readonly old: FileInfo | undefined },
  ownership: Pick<TreeParams, 'owner' | 'group'>,
): Promise<boolean> {
  const { host, checkMode } = files.context;
  if (old?.type === entry.type && old.checksum === entry.checksum && old.linkTarget === entry.linkTarget) {
    return (await files.ensure(old, ownership)).changed;
  }
  // A link to a folder may stand for the folder, as /lib does for /usr/lib.
  if (entry.type === 'directory' && old?.type === 'link') return false;
  if (checkMode) return true;
  const wanted = { ...ownership, mode: entry.mode };
  if (entry.type === 'directory') {
    await files.makeDirectories(path, wanted);
  } else if (entry.linkTarget !== undefined) {
    await Promise.all([host.remove(path), host.link('symbolic', entry.linkTarget, path)]);
    await host.setAttributes(path, { ...ownership, follow: false });
  } else if (entry.type === 'file') {
    await files.replace(path, { hostPath: entry.path }, { existing: old, wanted });
  } else {
    throw new ModuleFailure(`Cannot copy invalid source '${entry.path}': not a file`);
  }
  return true;
}
