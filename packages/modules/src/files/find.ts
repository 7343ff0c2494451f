import { compilePattern, defineModule, type FileInfo, type Host, HostError, ModuleFailure } from '@understudy/core';
import { READ_ONLY, unlessRefused } from '../shared/commands.ts';
import { statThrough } from '../shared/files/attributes.ts';
import { codecFor } from '../shared/files/encoding.ts';
import { linesWithEnds } from '../shared/files/text-file.ts';
import { fileFilter } from './find/filter.ts';
import { walk } from './find/walk.ts';
import { CHECKSUM_ALGORITHM, statData } from './stat-data.ts';

const TEXTS = { type: 'array', items: { type: 'string' } } as const;

export default defineModule({
  name: 'ansible.builtin.find',
  summary: 'Lists the files below some folders that meet every condition given.',
  notes: ['With `contains`, each candidate is read by the controller.'],
  parameters: {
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
  },
  returns: {
    files: 'Each match, described much as by `stat`.',
    matched: 'How many matched.',
    examined: 'How many were looked at.',
    skipped_paths: 'The paths that could not be searched, each with the reason.',
  },
  supportsCheckMode: true,

  async run({ params, host, controller }) {
    const { limit, contains } = params;
    if (limit !== undefined && limit <= 0) throw new ModuleFailure(`limit cannot be ${limit} (use None for unlimited)`);
    const depth = params.recurse ? params.depth || Number.POSITIVE_INFINITY : 1;
    const [now, ...searches] = await Promise.all([
      params.age === undefined ? 0 : hostTime(host),
      ...params.paths.map((path) => search(host, path, depth, params.follow)),
    ]);
    const skipped = new Map(
      params.paths.flatMap((path, at) => (typeof searches[at] === 'string' ? [[path, searches[at]]] : [])),
    );
    for (const [path, reason] of skipped)
      controller.warn(`Skipped '${path}' path due to this access issue: ${reason}\n`);

    const examined = searches.flatMap((found) => (typeof found === 'string' ? [] : found));
    let matches = examined.filter(fileFilter(params, now));
    if (contains !== undefined && params.file_type === 'file')
      matches = await containing(host, matches, { ...params, contains });
    const files = await Promise.all(
      matches.slice(0, limit).map(async (info) => {
        const digests = params.get_checksum && info.type === 'file';
        const digested = digests ? await host.stat(info.path, { checksum: params.checksum_algorithm }) : undefined;
        return {
          ...statData(info),
          gr_name: info.group ?? '',
          pw_name: info.owner ?? '',
          checksum: digested?.checksum,
        };
      }),
    );
    const complete = files.length === limit ? 'Limit of matches reached' : 'All paths examined';
    const msg = skipped.size > 0 ? 'Not all paths examined, check warnings for details' : complete;
    return { files, changed: false, msg, matched: files.length, examined: examined.length, skipped_paths: skipped };
  },
});

/** Rounded up, so that a file made in this very second is not from the future. */
async function hostTime(host: Host): Promise<number> {
  return Number((await host.run(['date', '+%s'], READ_ONLY)).stdout) + 0.999;
}

/** What is in a folder, or the reason why it cannot be searched. */
async function search(host: Host, path: string, depth: number, follow: boolean): Promise<FileInfo[] | string> {
  const walking = walk(host, path, depth, follow).catch((error: unknown) => {
    if (error instanceof HostError) return error.message;
    throw error;
  });
  const [info, found] = await Promise.all([statThrough(host, path), walking]);
  return info?.type === 'directory' ? found : `'${path}' is not a directory`;
}

async function containing(
  host: Host,
  candidates: readonly FileInfo[],
  options: { readonly contains: string; readonly read_whole_file: boolean; readonly encoding?: string },
): Promise<FileInfo[]> {
  const pattern = compilePattern(options.contains);
  const codec = await codecFor(options.encoding ?? 'utf-8');
  const verdicts = candidates.map(async ({ path }) => {
    const bytes = await unlessRefused(host.readFile(path));
    const text = bytes && codec.decode(bytes).replace(/\r\n?/g, '\n');
    if (text === undefined) return false;
    return options.read_whole_file
      ? pattern.search(text) !== undefined
      : linesWithEnds(text).some((line) => pattern.match(line));
  });
  const matched = await Promise.all(verdicts);
  return candidates.filter((_, at) => matched[at]);
}
