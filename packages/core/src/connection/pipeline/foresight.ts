import { encodeText } from '../../values/text.ts';
import { Output } from '../output.ts';
import { pathWord, word } from '../shell/quote.ts';
import type { Reply, Request, Written } from '../shell/request.ts';
import { type EarlyRead, guardOf } from './guards.ts';

/** An answer that the host has not been asked for. */
export interface Foreseen extends EarlyRead {
  readonly reply: Reply;
}

/**
 * Lets items that edit one file share a round trip. What the last change has written is known, so an item that reads only
 * that file, and paths that were missing, is answered at once. Guards have the host confirm it.
 */
export class Foresight {
  /** What the last change wrote, unless it was another kind of change, or has failed. */
  written: Written | undefined;
  /** The latest descriptions of paths, by the script that asks for each. */
  readonly #descriptions = new Map<string, Reply>();

  learn({ script, read }: Request, reply: Reply): void {
    if (read && !read.opens && reply.status === 0) this.#descriptions.set(script, reply);
  }

  /** The answers to all these requests, or to none. */
  foresee(requests: readonly Request[]): Foreseen[] | undefined {
    const { written } = this;
    if (!written || !requests.some(({ read }) => read?.rough && read.path === written.path)) return undefined;
    const answers = requests.flatMap((request) => this.#answer(request, written) ?? []);
    return answers.length === requests.length ? answers : undefined;
  }

  #answer(request: Request, written: Written): Foreseen | undefined {
    const { script, read } = request;
    const isWritten = read?.path === written.path;
    if (isWritten && read.opens) return { request, reply: replyOf(written.content) };
    const reply = this.#descriptions.get(script);
    if (!reply) return undefined;
    const description = reply.output.text('stdout');
    if (isWritten) return read.rough && !read.checksum ? describeAfter(written, request, description) : undefined;
    const guard = description === '' ? guardOf({ request, reply }) : undefined;
    return guard === undefined ? undefined : { request, reply, guard };
  }
}

/** A line of the shell's `_u_format` for a regular file: its mode and owners, its device, its block size and the rest. */
const REGULAR_FILE = /^\d+ (8\w{3} \d+ \d+) \d+ (\d+) \d+ \d+ (\d+ \w+ \w+) [^/]*(.*)$/s;

/** The file is taken to have kept its permissions. Its new inode, blocks and times cannot be known. */
function describeAfter({ path, content }: Written, request: Request, before: string): Foreseen | undefined {
  const [, permissions, device, layout, rest] = REGULAR_FILE.exec(before) ?? [];
  if (permissions === undefined) return undefined;
  const start = `${content.length} ${permissions}`;
  const after = `${start} NaN ${device} 1 NaN ${layout} NaN NaN NaN${rest}`;
  return { request, reply: replyOf(encodeText(after)), guard: `_u_still_starts ${pathWord(path)} ${word(start)}` };
}

function replyOf(stdout: Buffer): Reply {
  const output = new Output();
  output.add(stdout, 'stdout');
  return { status: 0, output, messages: new Map() };
}
