import {
  defineModule,
  dirname,
  type FileInfo,
  fnmatch,
  type Host,
  joinPath,
  type ModuleContext,
  type ParamsOf,
} from '@understudy/core';
import { isFolder } from '../shared/files/attributes.ts';
import { ManagedFiles, stateOf } from '../shared/files/managed-files.ts';
import { FILE_PARAMETERS, FILE_RETURNS } from '../shared/files/parameters.ts';
import { withoutEndSlash } from '../shared/paths.ts';
import { compressor, isCompression, type Packer, tarPacker, zipPacker } from './archive/formats.ts';

const PATHS = { type: 'array', items: { type: 'string', format: 'path' } } as const;

const parameters = {
  properties: {
    path: { ...PATHS, description: 'The files, folders and patterns to pack, on the host.' },
    dest: { type: 'string', format: 'path', description: 'The archive. One file that is only compressed needs none.' },
    format: {
      type: 'string',
      enum: ['bz2', 'gz', 'tar', 'xz', 'zip'],
      default: 'gz',
      description: 'The kind of archive or compression.',
    },
    exclude_path: { ...PATHS, default: [], description: 'Paths and patterns to take out of `path`.' },
    exclusion_patterns: { ...PATHS, description: 'Patterns of members to leave out, at any depth.' },
    force_archive: { type: 'boolean', default: false, description: 'Make an archive even of one file.' },
    remove: { type: 'boolean', default: false, description: 'Remove what was packed.' },
    ...FILE_PARAMETERS,
  },
  required: ['path'],
} as const;

type Context = ModuleContext<ParamsOf<typeof parameters>>;

interface Member {
  readonly path: string;
  /** Or a link to one. */
  readonly isFolder: boolean;
  readonly isHardLink: boolean;
}

interface Sources {
  readonly expanded_paths: string[];
  readonly expanded_exclude_paths: string[];
  readonly missing: string[];
  /** The folder that the members are named from, with a slash at its end. */
  readonly arcroot: string;
  readonly found: Member[];
  /** Whether they are more than a single file to compress. */
  readonly several: boolean;
}

export default defineModule({
  name: 'community.general.archive',
  summary: 'Packs or compresses files on the host.',
  notes: [
    'The host needs GNU tar and `gzip`. For another format it needs `bzip2`, `xz`, or `zip` and `unzip`; or else `python3`.',
  ],
  parameters,
  returns: {
    archived: 'The paths that were packed.',
    missing: 'The paths that were not found.',
    arcroot: 'The folder that the members are named from.',
    dest_state: '`absent`, `compress`, `archive`, or `incomplete` if a path was missing.',
    expanded_paths: '`path`, with its patterns expanded.',
    expanded_exclude_paths: '`exclude_path`, likewise.',
    ...FILE_RETURNS,
  },
  supportsCheckMode: true,

  async run(context) {
    const { params, host, checkMode } = context;
    const files = new ManagedFiles(context);
    const sources = await findSources(context, files);
    const { found, several, ...report } = sources;
    const dest = await destinationOf(context, files, sources);
    const old = await host.stat(dest);
    const applies = found.length > 0 && !checkMode;
    const members = applies ? await membersOf(context, sources, dest) : [];
    const archived = members.filter((each) => !each.isFolder || params.format !== 'zip').map(({ path }) => path);
    const differs = applies
      ? await pack(files, await packerFor(context, sources, members), dest, old)
      : found.length > 0 && (several || !old);
    if (applies && params.remove) await removeSources(host, sources, archived);
    const info = applies ? await host.stat(dest) : old;
    const outcome = info && (await files.ensure(info, params));
    const changed = differs || outcome?.changed === true;
    const dest_state = applies
      ? packedState(sources, params.format)
      : found.length === 0 && old
        ? stateByName(dest)
        : 'absent';
    return { changed, archived, dest, dest_state, ...report, ...(await files.resultKeys(outcome?.info)) };
  },
});

function packedState({ several, missing }: Sources, format: string): string {
  if (!several) return ['zip', 'tar'].includes(format) ? 'archive' : 'compress';
  return missing.length > 0 ? 'incomplete' : 'archive';
}

function stateByName(dest: string): string {
  return /\.(tar(\.(gz|bz2|xz))?|tgz|tbz2|zip)$/i.test(dest) ? 'archive' : 'compress';
}

async function findSources({ host, params }: Context, files: ManagedFiles): Promise<Sources> {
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
  const seen = await Promise.all(
    paths.map((path) => host.stat(path).then((info) => info && memberOf(host, { ...info, path }))),
  );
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
  return { path: info.path, isFolder: await isFolder(host, info), isHardLink: stateOf(info) === 'hard' };
}

/** The deepest folder that holds all the paths. A folder that is written with a slash at its end holds itself. */
export function commonFolder(paths: readonly string[]): string {
  const [first = [], ...others] = paths.map((path) => path.split('/').slice(0, -1));
  const parting = first.findIndex((name, at) => others.some((other) => other[at] !== name));
  return first
    .slice(0, parting < 0 ? undefined : parting)
    .map((name) => `${name}/`)
    .join('');
}

async function destinationOf(
  { params }: Context,
  files: ManagedFiles,
  { found, missing, several }: Sources,
): Promise<string> {
  if (!params.dest && several)
    throw await files.failure('Error, must specify "dest" when archiving multiple files or trees', {
      dest: 'None',
      path: params.path.join(', '),
    });
  const dest = params.dest || `${found[0]?.path ?? missing[0]}.${params.format}`;
  if (params.remove && found.some((source) => source.isFolder && dest.startsWith(joinPath(source.path, ''))))
    throw await files.failure('Error, created archive can not be contained in source paths when remove=true', {
      path: params.path.join(', '),
    });
  return dest;
}

/** A folder stands for what is in it. */
async function membersOf(
  { host, params }: Context,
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

function packerFor(
  { host, params: { format } }: Context,
  sources: Sources,
  members: readonly Member[],
): Promise<Packer> {
  const { arcroot, several } = sources;
  if (!several && isCompression(format)) return compressor(host, format, members[0]?.path ?? '');
  const contents = {
    root: arcroot || '.',
    names: members.map(({ path }) => path.slice(arcroot.length)),
    hasHardLinks: members.some(({ isHardLink }) => isHardLink),
  };
  return format === 'zip' ? zipPacker(host, contents) : tarPacker(host, format, contents);
}

/** Packs beside the destination, where there must be room, and tells whether the contents are new. */
async function pack(
  files: ManagedFiles,
  packer: Packer,
  dest: string,
  existing: FileInfo | undefined,
): Promise<boolean> {
  const { host } = files;
  const directory = joinPath((await host.identity()).cwd, dirname(dest));
  const workshop = await host.makeTemporary('directory', { directory, prefix: '.archive' });
  try {
    const fresh = `${workshop}/new.part`;
    await packer.write(fresh);
    const [before, after] = existing ? await Promise.all([packer.fingerprint(dest), packer.fingerprint(fresh)]) : [];
    await files.replace(dest, { hostPath: fresh }, { existing, wanted: {} });
    return before === undefined || before !== after;
  } finally {
    await host.remove(workshop, { recursive: true });
  }
}

/** As in Ansible, a folder goes whole, with whatever was left out of the archive, and a link that leads nowhere stays. */
async function removeSources(host: Host, { found }: Sources, archived: readonly string[]): Promise<void> {
  for (const { path } of found.filter((source) => source.isFolder || archived.includes(source.path)))
    if (await host.stat(path, { follow: true })) await host.remove(withoutEndSlash(path), { recursive: true });
}
