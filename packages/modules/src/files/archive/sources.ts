// The files that go into an archive.
import { dirname, type FileInfo, fnmatch, type Host } from '@understudy/core';
import { isFolder, statThrough } from '../../shared/files/attributes.ts';
import { type ManagedFiles, stateOf } from '../../shared/files/managed-files.ts';
import { statEach, succeeds } from '../../shared/files/many-files.ts';
import { withoutEndSlash } from '../../shared/paths.ts';
import { type Format, isCompression } from './formats.ts';

/** The parameters that choose them. */
interface Choice {
  readonly path: readonly string[];
  readonly exclude_path: readonly string[];
  readonly exclusion_patterns?: readonly string[] | undefined;
  readonly force_archive: boolean;
  readonly format: Format;
}

export interface Member {
  readonly path: string;
  /** Or a link to one. */
  readonly isFolder: boolean;
  readonly isLink: boolean;
  readonly isHardLink: boolean;
}

export interface Sources {
  readonly expanded_paths: string[];
  readonly expanded_exclude_paths: string[];
  readonly missing: string[];
  /** The folder that the members are named from, with a slash at its end. */
  readonly arcroot: string;
  readonly found: Member[];
  /** Whether they are more than a single file to compress. */
  readonly several: boolean;
}

export async function findSources(files: ManagedFiles, params: Choice): Promise<Sources> {
  const { host } = files;
  const isPattern = (path: string): boolean => /[*?]/.test(path);
  const expand = async (paths: readonly string[]): Promise<string[]> =>
    (await Promise.all(paths.map((path) => (isPattern(path) ? host.glob(path) : [path])))).flat();
  const [expanded_paths, expanded_exclude_paths] = await Promise.all([
    expand(params.path),
    expand(params.exclude_path),
  ]);
  const paths = [...new Set(expanded_paths)].filter((path) => !expanded_exclude_paths.includes(path)).sort();
  if (paths.length === 0)
    throw await files.failure('Error, no source paths were found', {
      path: params.path.join(', '),
      expanded_paths: expanded_paths.join(', '),
      expanded_exclude_paths: expanded_exclude_paths.join(', '),
    });
  const seen = await Promise.all((await statEach(host, paths)).map((info) => info && memberOf(host, info)));
  return {
    expanded_paths,
    expanded_exclude_paths,
    missing: paths.filter((_, at) => seen[at] === undefined),
    arcroot: commonFolder(paths),
    found: seen.filter((member) => member !== undefined),
    several: params.force_archive || params.path.some(isPattern) || paths.length > 1 || seen[0]?.isFolder === true,
  };
}

async function memberOf(host: Host, info: FileInfo): Promise<Member> {
  const { path, type } = info;
  return { path, isFolder: await isFolder(host, info), isLink: type === 'link', isHardLink: stateOf(info) === 'hard' };
}

/** The deepest folder that holds all the paths. A folder that is written with a slash at its end holds itself. */
function commonFolder(paths: readonly string[]): string {
  const [first = [], ...others] = paths.map((path) => path.split('/').slice(0, -1));
  const parting = first.findIndex((name, at) => others.some((other) => other[at] !== name));
  return first
    .slice(0, parting < 0 ? undefined : parting)
    .map((name) => `${name}/`)
    .join('');
}

/** A folder stands for what is in it. */
export async function membersOf(
  host: Host,
  params: Choice,
  { found, arcroot, several }: Sources,
  dest: string,
): Promise<Member[]> {
  const inside = async (folder: string): Promise<Member[]> => {
    const entries = await host.list(withoutEndSlash(folder), { depth: Number.POSITIVE_INFINITY });
    return inWalkingOrder(await Promise.all(entries.map((info) => memberOf(host, info))));
  };
  const members = (await Promise.all(found.map((source) => (source.isFolder ? inside(source.path) : [source])))).flat();
  const isExcluded = (path: string): boolean =>
    params.exclusion_patterns?.some((pattern) =>
      fnmatch(params.format === 'zip' ? path : path.slice(arcroot.length), pattern),
    ) === true;
  const isArchive = several || !isCompression(params.format);
  return members.filter(({ path }) => path !== dest && !(isArchive && isExcluded(path)));
}

/** Folder by folder, and in each the folders before the files. */
function inWalkingOrder(entries: readonly Member[]): Member[] {
  const folders = entries.filter((entry) => entry.isFolder);
  const ranks = new Map(folders.map(({ path }, at) => [path, at]));
  const rank = (entry: Member): number => 2 * (ranks.get(dirname(entry.path)) ?? -1) + Number(!entry.isFolder);
  return entries.toSorted((a, b) => rank(a) - rank(b));
}

/**
 * Gives the paths that could not be removed. As in Ansible, a folder goes whole, with whatever was left out of the archive, and a
 * link stays if it leads nowhere when its turn comes.
 */
export async function removeSources(host: Host, { found }: Sources, archived: readonly string[]): Promise<string[]> {
  const packed = new Set(archived);
  const removals: Promise<string[]>[] = [];
  for (const { path, isLink } of found.filter((source) => source.isFolder || packed.has(source.path))) {
    if (isLink) await Promise.all(removals);
    if (isLink && !(await statThrough(host, path))) continue;
    const removal = succeeds(host.remove(withoutEndSlash(path), { recursive: true }));
    removals.push(removal.then((isGone) => (isGone ? [] : [path])));
  }
  return (await Promise.all(removals)).flat();
}
