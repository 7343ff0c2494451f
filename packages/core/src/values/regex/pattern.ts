import { type Match, type Replacement, substitute } from './match.ts';
import type { PatternFlags } from './parse.ts';
import { type Anchoring, compileProgram, type Program, Search, TURN } from './search.ts';

// JavaScript's RegExp cannot be paused or stopped, and its groups and repeats give other answers than Python's. So
// patterns are parsed (parse.ts), compiled to steps (compile.ts) and run by a matcher of our own (machine.ts).

/** Every host, and every item of a loop, brings the same few patterns. */
const compiled = new Map<string, Pattern>();
const MOST_COMPILED = 512;

/** Python's `re.compile`. Throws an `UnderstudyError` for a broken pattern. */
export function compilePattern(source: string, flags: PatternFlags = {}): Pattern {
  const key = JSON.stringify(flags) + source;
  const pattern = compiled.get(key) ?? new Pattern(source, flags);
  if (compiled.size >= MOST_COMPILED) compiled.clear();
  compiled.set(key, pattern);
  return pattern;
}

/** Python's `re.escape`. */
export function escapePattern(text: string): string {
  return text.replace(/[()[\]{}?*+\-|^$\\.&~# \t\n\r\v\f]/g, '\\$&');
}

/** A pattern's methods, for a text or a pattern that may be slow to match. */
export interface InterruptiblePattern {
  search(text: string): Promise<Match | undefined>;
  match(text: string): Promise<Match | undefined>;
  findAll(text: string, count?: number): Promise<Match[]>;
  subn(replacement: Replacement, text: string, count?: number): Promise<[string, number]>;
}

/**
 * A regular expression with the syntax, the methods and the answers of Python's `re`. One that backtracks too long
 * throws an error with the code `limit`, and nothing else runs until then: see `interruptible`.
 */
export class Pattern {
  private readonly program: Program;

  constructor(
    readonly source: string,
    flags: PatternFlags,
  ) {
    this.program = compileProgram(source, flags);
  }

  get groupCount(): number {
    return this.program.groupCount;
  }

  search(text: string): Match | undefined {
    return this.begin(text, 'search', 1).finish()[0];
  }

  /** A match at the start of the text. */
  match(text: string): Match | undefined {
    return this.begin(text, 'match', 1).finish()[0];
  }

  fullmatch(text: string): Match | undefined {
    return this.begin(text, 'fullmatch', 1).finish()[0];
  }

  /** Where a named group of the first match starts and ends, as offsets for `slice`. */
  span(text: string, name: string): [number, number] | undefined {
    return this.program.names.has(name) ? this.search(text)?.span(name) : undefined;
  }

  /** Every match, like `finditer`; at most `count` of them unless that is 0. */
  findAll(text: string, count = 0): Match[] {
    return this.begin(text, 'search', count).finish();
  }

  sub(replacement: Replacement, text: string, count = 0): string {
    return this.subn(replacement, text, count)[0];
  }

  /** The new text, and the number of replacements. */
  subn(replacement: Replacement, text: string, count = 0): [string, number] {
    return substitute(this.program, replacement, text, this.findAll(text, count));
  }

  /** The pieces between matches, with each match's groups among them. */
  split(text: string, count = 0): (string | undefined)[] {
    const pieces: (string | undefined)[] = [];
    let at = 0;
    for (const match of this.findAll(text, count)) {
      pieces.push(text.slice(at, match.start), ...match.groups());
      at = match.end;
    }
    return [...pieces, text.slice(at)];
  }

  /** The same pattern, but other hosts go on while it matches, and it throws the signal's reason once aborted. */
  interruptible(signal: AbortSignal): InterruptiblePattern {
    // One turn is shared by all calls, since many lines can be as slow as one.
    let left = TURN;
    const find = (text: string, anchoring: Anchoring, count: number): Match[] | Promise<Match[]> => {
      const search = this.begin(text, anchoring, count);
      const isDone = search.advance(left);
      left = isDone ? left - search.steps : TURN;
      return isDone ? search.matches : search.finishInTurns(() => signal.throwIfAborted());
    };
    return {
      search: async (text) => (await find(text, 'search', 1))[0],
      match: async (text) => (await find(text, 'match', 1))[0],
      findAll: async (text, count = 0) => find(text, 'search', count),
      subn: async (replacement, text, count = 0) =>
        substitute(this.program, replacement, text, await find(text, 'search', count)),
    };
  }

  private begin(text: string, anchoring: Anchoring, count: number): Search {
    return new Search(this.program, text, anchoring, count);
  }
}
