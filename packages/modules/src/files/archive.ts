import { defineModule, dirname, type FileInfo, joinPath, type ModuleContext, type ParamsOf } from '@understudy/core';
import { ManagedFiles } from '../shared/files/managed-files.ts';
import { FILE_PARAMETERS, FILE_RETURNS } from '../shared/files/parameters.ts';
import { compressor, isCompression, type Packer, tarPacker, zipPacker } from './archive/formats.ts';
import { findSources, type Member, membersOf, removeSources, type Sources } from './archive/sources.ts';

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
    const sources = await findSources(files, params);
    const { found, several, ...report } = sources;
    const dest = await destinationOf(context, files, sources);
    const old = await host.stat(dest);
    const applies = found.length > 0 && !checkMode;
    const members = applies ? await membersOf(host, params, sources, dest) : [];
    const archived = members.filter((each) => !each.isFolder || params.format !== 'zip').map(({ path }) => path);
    const differs = applies
      ? await pack(files, await packerFor(context, sources, members), dest, old)
      : found.length > 0 && (several || !old);
    const left = applies && params.remove ? await removeSources(host, sources, archived) : [];
    if (left.length > 0) throw await files.failure('Error deleting some source files: ', { dest, files: left });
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
