import { encodeText } from '../../values/text.ts';
import type { FileInfo, ListOptions, StatOptions } from '../host.ts';
import { HostError, isAbsence } from '../host-error.ts';
import { parseFileInfo } from './parse.ts';
import { anchored, pathWord } from './quote.ts';

/** Makes a request about a path and gives its output, or throws if the host refuses. */
type Ask = (script: string, path: string) => Promise<string>;

/** How many files one stat process describes: well within any system's limit on arguments. */
const BATCH_SIZE = 200;
/** How many `_u_details` prints. */
const DETAIL_FIELDS = 4;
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

/** One round trip for a few entries. For more, one for the names, and one for all that is known of them. */
export async function list(ask: Ask, path: string, options: ListOptions): Promise<FileInfo[]> {
  const folder = path.replace(/\/*$/, '/');
  const pathOf = (found: string): string => folder + found.slice(anchored(folder).length).replace(/^\/+/, '');
  const subject = `${flag(options)} ${pathWord(folder.slice(0, -1) || '/')} ${Math.min(options.depth ?? 1, DEEPEST)}`;
  const answer = await ask(`_u_list ${subject} '${options.checksum ?? ''}' ${BATCH_SIZE}`, path);
  const [names = '', ...descriptions] = answer.split('\0');
  const lines = names.split('\n').slice(0, -1);
  if (!folder.includes('\n') && lines.every((line) => line.includes('/'))) {
    const paths = lines.map(pathOf);
    return parseAll(paths, descriptions, options) ?? inspectInBatches(ask, paths, options);
  }
  // A name holds a line end.
  const exact = await ask(`_u_find ${subject} -print0`, path);
  return inspectInBatches(ask, exact.split('\0').slice(0, -1).map(pathOf), options);
}

async function inspectInBatches(ask: Ask, paths: readonly string[], options: StatOptions): Promise<FileInfo[]> {
  const batches = Array.from({ length: Math.ceil(paths.length / BATCH_SIZE) }, (_, index) =>
    inspectAll(ask, paths.slice(index * BATCH_SIZE, (index + 1) * BATCH_SIZE), options),
  );
  return (await Promise.all(batches)).flat();
}

async function inspectAll(ask: Ask, paths: readonly string[], options: StatOptions): Promise<FileInfo[]> {
  const script = `_u_inspect_all ${flag(options)} '${options.checksum ?? ''}' ${paths.map(pathWord).join(' ')}`;
  try {
    const found = parseAll(paths, (await ask(script, '')).split('\0'), options);
    if (found) return found;
  } catch (error) {
    // One of them has vanished, or is a link that leads nowhere.
    if (!(error instanceof HostError)) throw error;
  }
  const each = await Promise.all(paths.map((path) => describeEntry((...args) => inspect(ask, ...args), path, options)));
  return each.filter((info) => info !== undefined);
}

/** Reads the fields of `_u_inspect_all`. Undefined unless they describe every path in full. */
function parseAll(paths: readonly string[], fields: readonly string[], options: StatOptions): FileInfo[] | undefined {
  const [described = '', ...details] = fields;
  if (details.length < paths.length * DETAIL_FIELDS) return undefined;
  const lines = described.split('\n');
  const found = paths.map((path, index) => {
    const [, ...own] = details.slice(index * DETAIL_FIELDS, (index + 1) * DETAIL_FIELDS);
    return parseFileInfo(path, lines[index] ?? '', own, options.checksum);
  });
  return found.every(hasWholeTarget) ? found : undefined;
}

/** Targets that are read together lose the line ends around them. A link's size is the length of its target. */
function hasWholeTarget({ linkTarget, size }: FileInfo): boolean {
  return linkTarget === undefined || encodeText(linkTarget).length === size;
}

/** An entry of a listing: a link that cannot be followed is described as itself, and what is out of reach is left out. */
export async function describeEntry(
  stat: (path: string, options: StatOptions) => Promise<FileInfo | undefined>,
  path: string,
  options: StatOptions,
): Promise<FileInfo | undefined> {
  const info = await stat(path, options).catch((error: unknown) => {
    if (error instanceof HostError) return undefined;
    throw error;
  });
  return info ?? (options.follow ? describeEntry(stat, path, { ...options, follow: false }) : undefined);
}

function flag({ follow }: StatOptions): string {
  return follow ? '-L' : "''";
}
