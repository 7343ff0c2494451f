// Copies of a folder within a host. As in Ansible, a new folder is a faithful copy, but what is added to one that
// exists is not: a file there loses its time, and a link is passed over unless `local_follow` is set.
import { basename, dirname, type FileInfo, type Host, inBatches, joinPath, ModuleFailure } from '@understudy/core';
import { followLink, statExisting, statThrough } from '../../shared/files/attributes.ts';
import type { ManagedFiles } from '../../shared/files/managed-files.ts';
import { succeeds } from '../../shared/files/many-files.ts';
import { below, withoutEndSlash } from '../../shared/paths.ts';
import type { TreeParams } from './tree-files.ts';

const EVERY_LEVEL = { depth: Number.POSITIVE_INFINITY } as const;
/** How many files `createFiles` takes. */
const NEW_FILES = 200;

/** Makes a new folder like `source`, with the modes and times of all that it holds. */
export async function cloneTree(
  { host }: ManagedFiles,
  source: FileInfo,
  to: string,
  params: TreeParams,
): Promise<void> {
  const follow = params.local_follow === true;
  if (await succeeds(host.copyTree?.(source.path, withoutEndSlash(to), { follow }))) return;
  const entries = [source, ...(await host.list(source.path, { ...EVERY_LEVEL, follow }))];
  const copyOf = ({ path }: FileInfo): string => joinPath(to, below(source.path, path));
  const odd = entries.find(({ type }) => !['file', 'directory', 'link'].includes(type));
  if (odd) throw new ModuleFailure(`Cannot copy invalid source '${odd.path}': not a file`);
  for (const folder of entries.filter(({ type }) => type === 'directory')) await host.makeDirectory(copyOf(folder));
  await Promise.all(
    entries.map((entry) => {
      const { type, path, linkTarget, mode, mtime } = entry;
      if (linkTarget !== undefined) return host.link('symbolic', linkTarget, copyOf(entry));
      return type === 'file' && host.writeFile(copyOf(entry), { hostPath: path }, { mode, modified: mtime });
    }),
  );
  // Afterwards, and innermost first, since a folder's mode may forbid writing in it.
  const folders = entries.filter(({ type }) => type === 'directory').reverse();
  await Promise.all(
    folders.map((entry) => host.setAttributes(copyOf(entry), { mode: entry.mode, mtime: entry.mtime })),
  );
}

/** Adds what `to` lacks and rewrites the files that differ. It tells whether anything did, and honours check mode. */
export async function mergeTree(files: ManagedFiles, from: string, to: string, params: TreeParams): Promise<boolean> {
  const { host, checkMode } = files.context;
  const [sources, present] = await Promise.all([host.list(from), host.list(to)]);
  const byName = new Map(present.map((entry) => [basename(entry.path), entry]));
  const missing = sources.filter(({ path }) => !byName.has(basename(path)));
  const updates = sources.flatMap((entry) => {
    const old = byName.get(basename(entry.path));
    return old ? update(files, entry, old, params) : [];
  });
  const additions = checkMode ? [] : inBatches(missing, NEW_FILES).map((some) => addAll(files, some, to, params));
  await Promise.allSettled([...updates, ...additions]);
  await Promise.all(additions);
  return (await Promise.all(updates)).includes(true) || missing.length > 0;
}

/** For entries of one folder. */
async function addAll(
  files: ManagedFiles,
  entries: readonly FileInfo[],
  to: string,
  params: TreeParams,
): Promise<void> {
  const copies = entries
    .filter(({ type }) => type === 'file')
    .map(({ path, mode }) => ({ name: basename(path), content: { hostFolder: dirname(path) }, mode }));
  const areCopied = copies.length > 1 && (await succeeds(files.host.createFiles?.(to, copies)));
  const others = entries
    .filter(({ type }) => !(areCopied && type === 'file'))
    .map((entry) => add(files, entry, joinPath(to, basename(entry.path)), params));
  await Promise.allSettled(others);
  await Promise.all(others);
}

async function add(files: ManagedFiles, entry: FileInfo, path: string, params: TreeParams): Promise<void> {
  const { host, controller } = files.context;
  if (entry.linkTarget !== undefined && params.local_follow === undefined)
    return controller.warn(`The link ${entry.path} was not copied. Set local_follow to copy it, or what it points to.`);
  const source = await through(files, entry);
  if (source === undefined) return;
  if (entry.linkTarget !== undefined && !params.local_follow) return host.link('symbolic', entry.linkTarget, path);
  if (source.type === 'directory') return cloneTree(files, source, path, params);
  // As in Ansible, what is copied through a link gets the mode of any new file.
  const mode = entry.type === 'link' ? undefined : source.mode;
  if (source.type === 'file') await host.writeFile(path, { hostPath: source.path }, { mode });
}

/** Links are looked through on both sides, and two things of different kinds are left alone. */
async function update(files: ManagedFiles, entry: FileInfo, old: FileInfo, params: TreeParams): Promise<boolean> {
  const [source, target] = await Promise.all([through(files, entry), through(files, old)]);
  if (source?.type === 'directory' && target?.type === 'directory')
    return mergeTree(files, entry.path, old.path, params);
  if (source?.type !== 'file' || target?.type !== 'file') return false;
  if (await areAlike(files.host, source, target)) return false;
  if (files.context.checkMode) return true;
  const { path } = await followLink(files.host, old.path, old);
  await files.replace(path, { hostPath: source.path }, { existing: target, wanted: { mode: source.mode } });
  return true;
}

/** As in Ansible, two files of one size and time are not read. */
async function areAlike(host: Host, one: FileInfo, other: FileInfo): Promise<boolean> {
  if (one.size !== other.size) return false;
  if (one.mtime === other.mtime) return true;
  const digests = await Promise.all(
    [one, other].map(({ path }) => host.stat(path, { follow: true, checksum: 'sha1' })),
  );
  return digests[0]?.checksum === digests[1]?.checksum;
}

async function through({ host }: ManagedFiles, entry: FileInfo): Promise<FileInfo | undefined> {
  return entry.type === 'link' ? statThrough(host, entry.path) : entry;
}

/** Gives a folder and all that it holds the task's owner and group. */
export async function giveTree(files: ManagedFiles, root: string, { owner, group }: TreeParams): Promise<boolean> {
  if ((owner ?? group) === undefined) return false;
  const [top, entries] = await Promise.all([statExisting(files.host, root), files.host.list(root, EVERY_LEVEL)]);
  // The top comes first, so that an account which does not exist is reported of it.
  const first = await files.ensure(top, { owner, group });
  return (await files.ensureAll(entries, { owner, group })) || first.changed;
}
