import { pathWord, word } from '../shell/quote.ts';
import type { Reply, Request } from '../shell/request.ts';

/** A question that an item asked before its turn. */
export interface EarlyRead {
  readonly request: Request;
  reply: Reply | undefined;
  /** Set for a description that was foreseen. */
  readonly guard?: string;
}

/** A line of the shell's `_u_format`, around its twelfth field: the time of access, which a mere read may change. */
const AROUND_ACCESS_TIME = /^((?:\S+ ){10}\S+) \S+ (.*)$/s;

/** A command that succeeds only if the host would still give that answer. Undefined if there is no cheap one. */
export function guardOf({ request: { read }, reply }: EarlyRead): string | undefined {
  if (!read || read.opens || reply?.status !== 0) return undefined;
  const [line, , linkTarget] = reply.output.text('stdout').split('\0');
  if (!line) return `_u_still_missing ${pathWord(read.path)}`;
  const [, before, after] = AROUND_ACCESS_TIME.exec(line) ?? [];
  // The answer about a link also tells what may be done with its target.
  if (linkTarget || before === undefined || after === undefined) return undefined;
  return `_u_still '${read.follows ? '-L' : ''}' ${pathWord(read.path)} ${word(before)} ${word(after)}`;
}

/**
 * The guards of all that an item has read early, or undefined if one has none. A file's content is guarded by its
 * description, if the item asked for that first. Content that is known to have been `rewritten` is not worth a guard.
 */
export function guardsOf(reads: readonly EarlyRead[], rewritten?: string): string[] | undefined {
  const guards: string[] = [];
  const described = new Set<string>();
  for (const early of reads) {
    const { read } = early.request;
    if (read?.opens && described.has(read.path) && read.path !== rewritten) continue;
    const guard = guardOf(early);
    if (guard === undefined) return undefined;
    guards.push(guard);
    if (read) described.add(read.path);
  }
  return guards;
}

/** The kernel makes these up as they are read, and reading some of them uses them up. */
const LIVE_PATHS = /^\/+(proc|sys|dev)\//;

/** Whether the request can be made before its turn, and again later, with no effect at all. */
export function isHarmless({ readOnly, read, alone }: Request): boolean {
  return readOnly === true && !alone && !(read?.opens && LIVE_PATHS.test(read.path));
}

/** The request as it is made early. It is declined if it would open a pipe or a device. */
export function asEarly(request: Request): Request {
  const { read, script } = request;
  return read?.opens ? { ...request, script: `_u_readable_early ${pathWord(read.path)} && { ${script}; }` } : request;
}
