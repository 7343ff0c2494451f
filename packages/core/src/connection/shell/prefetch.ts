import { ignore } from '../../concurrency/promises.ts';
import type { Machine } from '../machine.ts';
import { pathWord } from './quote.ts';
import type { PathRead, Reply, Request } from './request.ts';
import type { Shell } from './shell.ts';

/** The texts in one item of a loop, by their keys: what its paths are likely to be built from. */
export type ItemTexts = ReadonlyMap<unknown, string>;

/** How many items are prefetched at first. It grows fourfold while none changes anything, which bounds the waste. */
const FIRST_WINDOW = 4;
const LARGEST_WINDOW = 64;
const MAX_MISSES = 3;
/** Other programs change files too. This is less than a module's shortest delay, so no reply outlives one. */
const KEEP_MS = 500;
/** The kernel makes these up as they are read, and reading some of them uses them up. */
const LIVE_PATHS = /^\/+(proc|sys|dev)\//;

/** The replies that were asked for in one write. */
interface Batch {
  readonly shell: Shell;
  /** The machine's count of edits when they were asked for. */
  readonly edits: number;
  /** By item, then by request. A reply leaves when it is used. */
  readonly replies: Map<number, Map<string, Promise<Reply>>>;
  /** When the latest of them arrived. */
  arrived?: number;
}

interface ItemLog {
  readonly index: number;
  /** What it read before its first edit, by request. */
  readonly reads: Map<string, PathRead>;
  edits: number;
}

/**
 * Saves a loop its round trips by asking early what its next items will ask. It guesses their paths from the last
 * item's, so a wrong guess only wastes a read. Nothing but reads is ever sent ahead. A reply is used once, by the item
 * that it was asked for, for the very same request on the same shell, and only if no edit has gone to the machine since.
 */
export class Prefetch {
  #previous: ItemLog | undefined;
  #current: ItemLog = { index: -1, reads: new Map(), edits: 0 };
  #batch: Batch | undefined;
  #lastReply: Promise<unknown> | undefined;
  #window = FIRST_WINDOW;
  #misses = 0;

  constructor(private readonly items: readonly ItemTexts[]) {}

  beginItem(index: number): void {
    this.#previous = index > 0 ? this.#current : undefined;
    this.#current = { index, reads: new Map(), edits: 0 };
  }

  /** The reply to a request, if that was asked for ahead or is worth asking for now, together with later items'. */
  take(request: Request, shell: Shell, machine: Machine): Promise<Reply> | undefined {
    const { read, script } = request;
    const [previous, current] = [this.#previous, this.#current];
    if (!read || current.edits > 0) return undefined;
    if (current.reads.has(script)) {
      // An item that asks again is waiting for a change, which the later items must see too.
      this.#batch = undefined;
      this.#misses++;
      return undefined;
    }
    current.reads.set(script, read);
    if (current.reads.size === 1 && previous?.edits === 0 && !this.#currentReplies(shell, machine)) {
      this.#askAhead(previous, current.index, this.#window, shell, machine);
      this.#window = Math.min(LARGEST_WINDOW, this.#window * 4);
    }
    const replies = this.#currentReplies(shell, machine);
    const reply = replies?.get(script);
    if (replies && !replies.delete(script)) this.#misses++;
    return reply?.then((early) => (early.messages.has('declined') ? shell.send(request) : early));
  }

  /** The next item's reads follow this item's last edit in the same write, and so see its effect. */
  editSent(shell: Shell, machine: Machine): void {
    const current = this.#current;
    this.#window = FIRST_WINDOW;
    const isLast = ++current.edits === (this.#previous?.edits || 1);
    if (isLast) this.#askAhead(current, current.index + 1, 1, shell, machine);
  }

  /** Settles when the shell has nothing more to answer. */
  async settled(): Promise<void> {
    await this.#lastReply;
  }

  #currentReplies(shell: Shell, machine: Machine): Map<string, Promise<Reply>> | undefined {
    const batch = this.#batch;
    if (batch?.shell !== shell || batch.edits !== machine.edits) return undefined;
    const isOld = batch.arrived !== undefined && performance.now() - batch.arrived > KEEP_MS;
    return isOld ? undefined : batch.replies.get(this.#current.index);
  }

  #askAhead(model: ItemLog, first: number, count: number, shell: Shell, machine: Machine): void {
    // Another task's edit could be under way, and end between the read and its use.
    if (machine.leases > 1 || this.#misses >= MAX_MISSES) return;
    const batch: Batch = { shell, edits: machine.edits, replies: new Map() };
    const send = (script: string): Promise<Reply> => {
      const reply = shell.send({ script });
      this.#lastReply = reply.then(() => {
        batch.arrived = performance.now();
      }, ignore);
      return reply;
    };
    const items = this.items.slice(first, first + count);
    const guesses = [...model.reads.values()].map((read) => ({
      read,
      paths: items.map((item) => guessPath(read.path, this.items[model.index], item)),
    }));
    if (items.length > 1) void send(`${guesses.map(describingTogether).join('')}true`);
    for (const offset of items.keys()) {
      const replies = new Map<string, Promise<Reply>>();
      for (const [key, { read, paths }] of guesses.entries()) {
        const path = paths[offset] ?? read.path;
        const script = read.scriptFor(path);
        if (replies.has(script) || (read.opens && LIVE_PATHS.test(path))) continue;
        const described = items.length > 1 ? `_u_known=$_u_seen_${key}_${offset}; ` : '';
        replies.set(
          script,
          send(read.opens ? `_u_prefetchable ${pathWord(path)} && { ${script}; }` : described + script),
        );
      }
      batch.replies.set(first + offset, replies);
    }
    this.#batch = batch;
  }
}

/** One `stat` process serves all the items, each with an answer of its own. */
function describingTogether({ read, paths }: { read: PathRead; paths: readonly string[] }, key: number): string {
  return read.opens ? '' : `_u_foresee ${key} '${read.follows ? '-L' : ''}' ${paths.map(pathWord).join(' ')}; `;
}

/** The path with the longest of one item's texts in it exchanged for the other item's. A path with none stays as it is. */
function guessPath(path: string, model: ItemTexts | undefined, item: ItemTexts): string {
  const found = [...(model ?? [])].filter(([, text]) => text !== '' && path.includes(text));
  const [key, text] = found.sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
  const other = item.get(key);
  if (text === undefined || other === undefined || other.includes('\0')) return path;
  const at = path.lastIndexOf(text);
  return path.slice(0, at) + other + path.slice(at + text.length) || path;
}
