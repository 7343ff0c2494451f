import {
  type DataObject,
  defineModule,
  type FileInfo,
  type Host,
  HostError,
  hasCode,
  type ModuleContext,
  ModuleFailure,
  type ParamsOf,
} from '@understudy/core';
import { READ_ONLY } from '../shared/commands.ts';
import { statThrough } from '../shared/files/attributes.ts';
import { readEach, statEach } from '../shared/files/many-files.ts';
import { contains } from './find/content.ts';
import { fileFilter } from './find/filter.ts';
import { type Listing, walk } from './find/walk.ts';
import { CHECKSUM_ALGORITHM, statData } from './stat-data.ts';

const TEXTS = { type: 'array', items: { type: 'string' } } as const;

const parameters = {
  properties: {
    paths: {
      type: 'array',
      items: { type: 'string', format: 'path' },
      aliases: ['name', 'path'],
      description: 'The folders.',
    },
    patterns: { ...TEXTS, default: [], aliases: ['pattern'], description: 'The name must match one of these.' },
    excludes: { ...TEXTS, aliases: ['exclude'], description: 'The name must match none of these.' },
    use_regex: {
      type: 'boolean',
      default: false,
      description: 'The patterns are regular expressions, not wildcards.',
    },
    contains: { type: 'string', description: 'A pattern that the start of a line of the file must match.' },
    read_whole_file: { type: 'boolean', default: false, description: '`contains` may match anywhere, across lines.' },
    encoding: { type: 'string', description: 'The encoding of the files, for `contains`.' },
    file_type: {
      type: 'string',
      enum: ['any', 'directory', 'file', 'link'],
      default: 'file',
      description: 'What to list.',
    },
    age: { type: 'string', description: 'At least this old, as in `2d`; at most, with a minus sign.' },
    age_stamp: {
      type: 'string',
      enum: ['atime', 'ctime', 'mtime'],
      default: 'mtime',
      description: 'The time for `age`.',
    },
    size: { type: 'string', description: 'At least this large, as in `10m`; at most, with a minus sign.' },
    mode: { description: 'The permissions, as text.' },
    exact_mode: {
      type: 'boolean',
      default: true,
      description: 'All of `mode` must be equal, not just one bit of it.',
    },
    recurse: { type: 'boolean', default: false, description: 'Go into folders.' },
    depth: { type: 'integer', description: 'How many levels to go down, with `recurse`.' },
    hidden: { type: 'boolean', default: false, description: 'Include names that start with a dot.' },
    follow: { type: 'boolean', default: false, description: 'Go into links to folders.' },
    limit: { type: 'integer', description: 'Stop after this many matches.' },
    get_checksum: { type: 'boolean', default: false, description: 'Digest each file.' },
    checksum_algorithm: CHECKSUM_ALGORITHM,
  },
  required: ['paths'],
} as const;

type Context = ModuleContext<ParamsOf<typeof parameters>>;

export default defineModule({
  name: 'ansible.builtin.find',
  summary: 'Lists the files below some folders that meet every condition given.',
  notes: ['With `contains`, each candidate is read by the controller.'],
  parameters,
  returns: {
    files: 'Each match, described much as by `stat`.',
    matched: 'How many matched.',
    examined: 'How many were looked at.',
    skipped_paths: 'The paths that could not be searched, each with the reason.',
  },
  supportsCheckMode: true,
  plan: 'reads',

  async run(context) {
    const { params, host, controller, signal } = context;
    const { limit } = params;
    if (limit !== undefined && limit <= 0) throw new ModuleFailure(`limit cannot be ${limit} (use None for unlimited)`);
    // Ansible counts what is one level beyond `depth` as examined.
    const levels = params.recurse ? (params.depth || Number.POSITIVE_INFINITY) + 1 : 1;
    const [now, ...walks] = await Promise.all([
      params.age === undefined ? 0 : hostTime(host),
      ...params.paths.map((path) => Promise.all([statThrough(host, path), walk(host, path, levels, params.follow)])),
    ]);
    const isWanted = fileFilter(params, now, signal);
    const search: Search = { matches: [], examined: 0, skipped: new Map() };
    let msg = 'All paths examined';
    for (const [at, [info, listings]] of walks.entries()) {
      const path = params.paths[at] ?? '';
      const trouble =
        info?.type === 'directory'
          ? await examine(context, listings, isWanted, search)
          : `'${path}' is not a directory`;
      if (trouble === undefined) continue;
      controller.warn(`Skipped '${path}' path due to this access issue: ${trouble}\n`);
      search.skipped.set(path, trouble);
      msg = 'Not all paths examined, check warnings for details';
    }
    const files = await describeAll(context, search.matches.slice(0, limit));
    if (files.length === limit && search.skipped.size === 0) msg = 'Limit of matches reached';
    return {
      files,
      changed: false,
      msg,
      matched: files.length,
      examined: search.examined,
      skipped_paths: search.skipped,
    };
  },
});

/** Rounded up, so that a file made in this very second is not from the future. */
async function hostTime(host: Host): Promise<number> {
  return Number((await host.run(['date', '+%s'], READ_ONLY)).stdout) + 0.999;
}

/** What has been found so far. */
interface Search {
  readonly matches: FileInfo[];
  examined: number;
  readonly skipped: Map<string, string>;
}

/** Adds one path's matches to the search. A broken pattern or encoding ends that path, and is returned. */
async function examine(
  { host, params, signal }: Context,
  listings: readonly Listing[],
  isWanted: (info: FileInfo) => Promise<boolean>,
  search: Search,
): Promise<string | undefined> {
  const { contains: pattern, depth } = params;
  const searched = ({ level, entries = [] }: Listing): readonly FileInfo[] => (depth && level > depth ? [] : entries);
  const criteria = pattern !== undefined && params.file_type === 'file' ? { ...params, contains: pattern } : undefined;
  const contents = readEach(host, criteria ? await candidatesIn(listings.flatMap(searched), isWanted) : []);
  const passes = async (info: FileInfo): Promise<boolean> =>
    (await isWanted(info)) && (!criteria || contains(info.path, (await contents.next()).value, criteria, signal));
  try {
    for (const listing of listings) {
      const { folder, entries } = listing;
      if (entries === undefined) search.skipped.set(folder, new HostError('EACCES', folder).message);
      search.examined += entries?.length ?? 0;
      for (const info of searched(listing)) if (await passes(info)) search.matches.push(info);
    }
    return undefined;
  } catch (error) {
    if (isUsersFault(error)) return error.message;
    throw error;
  }
}

/** The files whose content decides. A broken pattern is reported when the search comes to it. */
async function candidatesIn(
  entries: readonly FileInfo[],
  isWanted: (info: FileInfo) => Promise<boolean>,
): Promise<FileInfo[]> {
  const verdicts = await Promise.all(entries.map((info) => isWanted(info).catch(() => false)));
  return entries.filter((_, at) => verdicts[at]);
}

function isUsersFault(error: unknown): error is Error {
  return error instanceof ModuleFailure || hasCode(error, 'template');
}

async function describeAll({ host, params }: Context, matches: readonly FileInfo[]): Promise<DataObject[]> {
  const digested = params.get_checksum ? matches.filter(({ type }) => type === 'file').map(({ path }) => path) : [];
  const found = await statEach(host, digested, { checksum: params.checksum_algorithm });
  const checksums = new Map(found.map((info) => [info?.path, info?.checksum]));
  return matches.map((info) => ({
    ...statData(info),
    gr_name: info.group ?? '',
    pw_name: info.owner ?? '',
    checksum: checksums.get(info.path),
  }));
}
