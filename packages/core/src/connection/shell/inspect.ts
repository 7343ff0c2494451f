import { groupedBy, inBatches } from '../../values/batches.ts';
import { encodeText } from '../../values/text.ts';
import type { FileInfo, ListOptions, StatOptions } from '../host.ts';
import { isAbsence, unlessRefused } from '../host-error.ts';
import { parseFileInfo } from './parse.ts';
import { anchored, MOST_PATHS, pathWord, pathWords } from './quote.ts';

/** Makes a request about a path and gives its output, or throws if the host refuses. */
export type Ask = (script: string, path: string) => Promise<string>;

type Descriptions = (FileInfo | undefined)[];

/** How many fields `_u_inspect_all` prints if all goes well. */
const FIELDS_OF_ALL = 4;
const DEEPEST = 4096;

export async function inspect(ask: Ask, path: string, options: StatOptions): Promise<FileInfo | undefined> {
  try {
    const text = await ask(`_u_inspect ${flag(options)} ${pathWord(path)} '${options.checksum ?? ''}'`, path);
    const [line, ...details] = text.split('\0');
    return line ? parseFileInfo(path, line, details, options.checksum) : undefined;
  } catch (error) {
    if (isAbsence(error)) return undefined;
    throw error;
  }
}

/** One round trip for a few entries. For more, one for the paths, one for their states, and one for the names of their owners. */
export async function list(ask: Ask, path: string, options: ListOptions): Promise<FileInfo[]> {
  const folder = path.replace(/\/*$/, '/');
  const pathOf = (found: string): string => folder + found.slice(anchored(folder).length).replace(/^\/+/, '');
  const subject = `${flag(options)} ${pathWord(folder.slice(0, -1) || '/')} ${Math.min(options.depth ?? 1, DEEPEST)}`;
  const answer = await ask(`_u_list ${subject} '${options.checksum ?? ''}' ${MOST_PATHS}`, path);
  const [names = '', ...fields] = answer.split('\0');
  const lines = names.split('\n').slice(0, -1);
  const hasLineEnds = folder.includes('\n') || lines.some((line) => !line.includes('/'));
  const exact = hasLineEnds ? (await ask(`_u_find ${subject} -print0`, path)).split('\0').slice(0, -1) : lines;
  const paths = exact.map(pathOf);
  const found = (hasLineEnds ? undefined : parseAll(paths, fields, options)) ?? (await inspectAll(ask, paths, options));
  // A link that cannot be followed is described as itself.
  const unfollowed = options.follow ? paths.filter((_, at) => found[at] === undefined) : [];
  const links = await inspectAll(ask, unfollowed, { ...options, follow: false });
  return found.flatMap((info) => info ?? links.shift() ?? []);
}

/** Undefined for each path that is missing or out of reach. */
export async function inspectAll(ask: Ask, paths: readonly string[], options: StatOptions): Promise<Descriptions> {
  if (paths.length <= MOST_PATHS) return paths.length > 0 ? inspectBatch(ask, paths, options, 'named') : [];
  const batches = inBatches(paths, MOST_PATHS).map((batch) => inspectBatch(ask, batch, options, 'unnamed'));
  return withNames(ask, (await Promise.all(batches)).flat(), options);
}

/** `stat` looks up the owner and group anew for each file, which is most of its work. One file for each pair of them will do. */
async function withNames(ask: Ask, found: Descriptions, options: StatOptions): Promise<Descriptions> {
  const present = found.filter((info) => info !== undefined);
  const samples = Array.from(groupedBy(present, ({ uid, gid }) => `${uid} ${gid}`).values(), ([{ path }]) => path);
  const batches = inBatches(samples, MOST_PATHS).map((batch) =>
    inspectBatch(ask, batch, { follow: options.follow }, 'named'),
  );
  const named = (await Promise.all(batches)).flat();
  const owners = new Map(named.map((info) => [info?.uid, info?.owner]));
  const groups = new Map(named.map((info) => [info?.gid, info?.group]));
  const name = (info: FileInfo | undefined): FileInfo | undefined =>
    info && { ...info, owner: owners.get(info.uid), group: groups.get(info.gid) };
  // A sample may have vanished, or changed hands.
  const isWhole = present.every(({ uid, gid }) => owners.has(uid) && groups.has(gid));
  return isWhole
    ? found.map(name)
    : Promise.all(found.map((info) => info && unlessRefused(inspect(ask, info.path, options))));
}

async function inspectBatch(
  ask: Ask,
  paths: readonly string[],
  options: StatOptions,
  form: 'named' | 'unnamed',
): Promise<Descriptions> {
  // It fails if one of them vanishes meanwhile.
  const answer = await unlessRefused(
    ask(`_u_inspect_all ${form} ${flag(options)} '${options.checksum ?? ''}' ${pathWords(paths)}`, ''),
  );
  const found = parseAll(paths, answer?.split('\0') ?? [], options);
  return found ?? Promise.all(paths.map((path) => unlessRefused(inspect(ask, path, options))));
}

/** Reads the fields of `_u_inspect_all`. Undefined unless they agree with one another, as they may not if a name holds a line end. */
function parseAll(paths: readonly string[], fields: readonly string[], options: StatOptions): Descriptions | undefined {
  if (fields.length <= FIELDS_OF_ALL) return undefined;
  const [accesses = [], lines = [], targets = [], digests = []] = fields.map((field) => field.split('\n').slice(0, -1));
  const found = paths.map((path, at) => {
    const access = accesses[at] ?? '-';
    if (access === '-') return undefined;
    const target = access.includes('l') ? `${targets.shift()}\n` : '';
    const digest = access.includes('s') ? digests.shift() : '';
    return parseFileInfo(path, lines.shift() ?? '', [access, target, digest ?? ''], options.checksum);
  });
  const isUsedUp = lines.length + targets.length + digests.length === 0;
  return isUsedUp && found.every((info) => info === undefined || hasWholeTarget(info)) ? found : undefined;
}

/** Targets that are read together are cut at their line ends. A link's size is the length of its target. */
function hasWholeTarget({ linkTarget, size }: FileInfo): boolean {
  return linkTarget === undefined || encodeText(linkTarget).length === size;
}

function flag({ follow }: StatOptions): string {
  return follow ? '-L' : "''";
}
