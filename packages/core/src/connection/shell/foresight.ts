import { ignore } from '../../concurrency/promises.ts';
import type { Machine } from '../machine.ts';
import type { Observation, Reply, Request } from './request.ts';
import type { Shell } from './shell.ts';

/** The texts in one item of a loop, by their keys: what its paths are likely to be built from. */
export type ItemTexts = ReadonlyMap<unknown, string>;

/** How many items are looked ahead at first. It grows fourfold while none changes anything, which bounds the waste. */
const FIRST_WINDOW = 4;
const LARGEST_WINDOW = 64;
const MAX_WRONG_GUESSES = 3;
/** Other programs change files too, so an answer is not kept for longer than a slow step would take. */
const KEEP_MS = 2000;

interface Answers {
  readonly shell: Shell;
  /** The machine's count of edits when they were asked for. */
  readonly edits: number;
  readonly time: number;
  readonly lastItem: number;
  readonly byScript: Map<string, Promise<Reply>>;
}

interface ItemLog {
  readonly index: number;
  /** What it looked at before its first edit. */
  readonly looks: Observation[];
  edits: number;
}

/**
 * Saves a loop its round trips by asking early what its next items will ask. It guesses their paths from the last
 * item's, so a wrong guess only wastes a look. Nothing but looks is ever sent ahead, and an answer is used only for the
 * very same request, on the same shell, while no edit has gone to the machine since it was asked for.
 */
export class Foresight {
  #previous: ItemLog | undefined;
  #current: ItemLog = { index: -1, looks: [], edits: 0 };
  #answers: Answers | undefined;
  #window = FIRST_WINDOW;
  #wrongGuesses = 0;

  constructor(private readonly items: readonly ItemTexts[]) {}

  beginItem(index: number): void {
    this.#previous = index > 0 ? this.#current : undefined;
    this.#current = { index, looks: [], edits: 0 };
  }

  /** The reply to a request, if that was asked for ahead or is worth asking for now, together with later items'. */
  answer({ observation, script }: Request, shell: Shell, machine: Machine): Promise<Reply> | undefined {
    if (!observation) return undefined;
    const [previous, current] = [this.#previous, this.#current];
    const isBeforeEdit = current.edits === 0;
    const isCovered = (): boolean => current.index <= (this.#valid(shell, machine)?.lastItem ?? -1);
    if (isBeforeEdit && current.looks.push(observation) === 1 && previous?.edits === 0 && !isCovered()) {
      this.#askAhead(previous, current.index, this.#window, shell, machine);
      this.#window = Math.min(LARGEST_WINDOW, this.#window * 4);
    }
    const known = this.#valid(shell, machine)?.byScript.get(script);
    if (!known && isBeforeEdit && isCovered()) this.#wrongGuesses++;
    return known;
  }

  /** The next item's looks follow this item's last edit in the same write, and so see its effect. */
  editSent(shell: Shell, machine: Machine): void {
    const current = this.#current;
    this.#window = FIRST_WINDOW;
    const isLast = ++current.edits === (this.#previous?.edits || 1);
    if (isLast) this.#askAhead(current, current.index + 1, 1, shell, machine);
  }

  /** Settles when the shell has nothing more to answer. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.#answers?.byScript.values() ?? []);
  }

  #valid(shell: Shell, machine: Machine): Answers | undefined {
    const answers = this.#answers;
    const holds =
      answers?.shell === shell && answers.edits === machine.edits && performance.now() - answers.time < KEEP_MS;
    return holds ? answers : undefined;
  }

  #askAhead(model: ItemLog, first: number, count: number, shell: Shell, machine: Machine): void {
    // Another task's edit could be under way, and end between the look and its use.
    if (machine.leases > 1 || this.#wrongGuesses >= MAX_WRONG_GUESSES) return;
    const byScript = new Map<string, Promise<Reply>>();
    for (const item of this.items.slice(first, first + count)) {
      for (const { path, scriptFor } of model.looks) {
        const script = scriptFor(guessPath(path, this.items[model.index], item));
        if (byScript.has(script)) continue;
        const reply = shell.send({ script });
        reply.catch(ignore);
        byScript.set(script, reply);
      }
    }
    this.#answers = { shell, edits: machine.edits, time: performance.now(), lastItem: first + count - 1, byScript };
  }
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
