import { Readable } from 'node:stream';
import type { FileInfo, ListOptions, StatOptions } from '../../connection/host.ts';
import { HostError, isAbsence, unlessRefused } from '../../connection/host-error.ts';
import { hasWildcard, wildcardRegExp } from '../../values/fnmatch.ts';
import { basename, dirname, joinPath } from '../../values/paths.ts';
import type { Place, Tree } from './tree.ts';

// The questions of `Host`, as they would be answered after what the plan has done so far.

/** To a host's shell, nothing is behind a circle of links. */
export function unlessAbsent(error: unknown): undefined {
  if (isAbsence(error) || (error instanceof HostError && error.code === 'ELOOP')) return undefined;
  throw error;
}

export async function stat(tree: Tree, path: string, options: StatOptions = {}): Promise<FileInfo | undefined> {
  const place = await tree.locate(path, options).catch(unlessAbsent);
  return place && seenAs(tree, place, path);
}

/** Under the name that was asked for. What a user may do with a link is tested through it. */
async function seenAs(tree: Tree, { info, path: real }: Place, path: string): Promise<FileInfo | undefined> {
  if (info?.type !== 'link') return info && { ...info, path };
  const target = await tree.targetOf(real);
  const { readable = false, writable = false, executable = false } = target ?? {};
  return { ...info, path, readable, writable, executable };
}

export async function list(tree: Tree, path: string, options: ListOptions = {}): Promise<FileInfo[]> {
  const folder = await tree.locate(path, { follow: true });
  if (folder.info?.type !== 'directory') throw new HostError(folder.info ? 'ENOTDIR' : 'ENOENT', path);
  if (!folder.info.readable) throw new HostError('EACCES', path);
  return walk(tree, folder, path.replace(/\/*$/, '/'), options, []);
}

/** `above` holds the folders on the way here, to which a link may lead back. */
async function walk(
  tree: Tree,
  folder: Place,
  prefix: string,
  options: ListOptions,
  above: readonly string[],
): Promise<FileInfo[]> {
  const { follow, checksum, depth = 1 } = options;
  const { overlay, real } = tree;
  // The host lists a whole tree in two round trips.
  if (!follow && tree.showsHost(folder) && overlay.below(folder.path).length === 0 && !overlay.hasHardLinks) {
    const own = await real.list(folder.path, { checksum, depth: depth - above.length });
    return own.map((info) => ({ ...info, path: prefix + info.path.slice(joinPath(folder.path, '').length) }));
  }
  const describe = async (child: Place): Promise<FileInfo[]> => {
    const isFollowed = follow && child.info?.type === 'link';
    const target = isFollowed ? await unlessRefused(tree.locate(child.path, options)) : undefined;
    const place = target?.info ? target : child;
    const info = await seenAs(tree, place, prefix + basename(child.path));
    if (info === undefined) return [];
    if (info.type !== 'directory' || above.length + 1 >= depth || above.includes(place.path)) return [info];
    const inside = await unlessRefused(walk(tree, place, `${info.path}/`, options, [...above, place.path]));
    return [info, ...(inside ?? [])];
  };
  return (await Promise.all((await tree.children(folder, checksum)).map(describe))).flat();
}

export async function glob(tree: Tree, pattern: string): Promise<string[]> {
  let paths = [''];
  for (const [index, part] of pattern.split('/').entries()) {
    const expand = async (path: string): Promise<string[]> => {
      const folder = index === 0 ? '' : `${path}/`;
      return (hasWildcard(part) ? await namesMatching(tree, folder, part) : [part]).map((name) => folder + name);
    };
    paths = (await Promise.all(paths.map(expand))).flat();
  }
  const places = await Promise.all(paths.map((path) => unlessRefused(tree.locate(path))));
  return paths.filter((_, index) => places[index]?.info !== undefined);
}

/** Some may be those of files that the plan has removed. */
async function namesMatching(tree: Tree, given: string, pattern: string): Promise<string[]> {
  const folder = await unlessRefused(tree.locate(given || '.', { follow: true }));
  if (folder?.info?.type !== 'directory') return [];
  const literal = joinPath(folder.path, '').replace(/[*?[]/g, '[$&]');
  const own = tree.showsHost(folder) ? await tree.real.glob(literal + pattern) : [];
  const planned = tree.overlay.below(folder.path).filter((path) => dirname(path) === folder.path);
  const wildcard = wildcardRegExp(pattern);
  return [...new Set([...own, ...planned].map(basename))]
    .filter((name) => wildcard.test(name) && (pattern.startsWith('.') || !name.startsWith('.')))
    .sort();
}

/** The readable file that a path leads to. */
export async function openFile(tree: Tree, given: string): Promise<Place & { readonly info: FileInfo }> {
  const place = await tree.locate(given, { follow: true });
  const { info } = place;
  if (info === undefined) throw new HostError('ENOENT', given);
  if (!info.readable) throw new HostError('EACCES', given);
  if (info.type === 'directory') throw new HostError('EISDIR', given);
  return { ...place, info };
}

/** A file's bytes, or where the host has them. */
function sourceOf(tree: Tree, { path, inode }: Place): Buffer | string {
  const source = inode?.content ? (inode.content.bytes ?? inode.content.hostPath) : path;
  if (source === undefined) throw tree.tooLarge(path);
  return source;
}

export async function readFile(tree: Tree, path: string): Promise<Buffer | undefined> {
  const place = await openFile(tree, path).catch(unlessAbsent);
  const source = place && sourceOf(tree, place);
  return typeof source === 'string' ? tree.real.readFile(source) : source;
}

export async function readStream(tree: Tree, path: string): Promise<Readable> {
  const source = sourceOf(tree, await openFile(tree, path));
  return typeof source === 'string' ? tree.real.readStream(source) : Readable.from([source]);
}
