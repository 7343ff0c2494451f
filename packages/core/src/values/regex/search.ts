import { setImmediate as nextTurn } from 'node:timers/promises';
import { codeAt, unitsOf } from './characters.ts';
import { Compiler } from './compile.ts';
import { Machine, type Step, UNSET } from './machine.ts';
import { type Groups, Match } from './match.ts';
import { type PatternFlags, parsePattern } from './parse.ts';
import { requiredText, type StartFinder, startFinder } from './starts.ts';

/** Where a match may lie, by the names of Python's methods: anywhere, at the start, or over the whole text. */
export type Anchoring = 'search' | 'match' | 'fullmatch';

/** The steps that a search takes before it lets other work run: some milliseconds' worth. */
export const TURN = 500_000;

/** A compiled pattern. */
export interface Program extends Groups {
  readonly first: Step;
  readonly registers: readonly number[];
  readonly findStart: StartFinder;
  readonly required: string;
}

export function compileProgram(source: string, flags: PatternFlags): Program {
  const { root, groupCount, names } = parsePattern(source, flags);
  const compiler = new Compiler(groupCount);
  const first = compiler.compile(root, accept);
  const registers = Array<number>(compiler.registerCount).fill(UNSET);
  return { first, registers, groupCount, names, findStart: startFinder(root), required: requiredText(root) };
}

// Programs run only in searches.
const attempt: Step = (machine) => (machine as Search).attempt();
const accept: Step = (machine) => (machine as Search).accept();

/** The search of one text for the first `count` matches, or for all if that is 0. */
export class Search extends Machine {
  readonly matches: Match[] = [];
  private start = 0;

  constructor(
    private readonly program: Program,
    text: string,
    private readonly anchoring: Anchoring,
    private readonly count: number,
  ) {
    super(text, program.registers, count >= 0 && text.includes(program.required) ? attempt : undefined);
  }

  isSameAs({ program, text, anchoring, count }: Search): boolean {
    return program === this.program && text === this.text && anchoring === this.anchoring && count === this.count;
  }

  /** Runs to the end, or to the limit. */
  finish(): Match[] {
    while (!this.advance(TURN));
    return this.matches;
  }

  /** The same, but other work runs between its turns, and `throwIfStopped` may end it before each. */
  async finishInTurns(throwIfStopped: () => void): Promise<Match[]> {
    do {
      await nextTurn();
      throwIfStopped();
    } while (!this.advance(TURN));
    return this.matches;
  }

  /** Tries the next place at which a match could start. */
  attempt(): Step | undefined {
    const { text, program } = this;
    if (this.anchoring !== 'search') return program.first;
    this.start = program.findStart(text, this.position);
    if (this.start < 0) return undefined;
    this.position = this.start;
    if (this.start < text.length) this.orElse(attempt, this.start + unitsOf(codeAt(text, this.start)));
    return program.first;
  }

  /** The pattern has come to its end. After an empty match, the next one at that place has to be longer. */
  accept(): Step | undefined {
    const { text, program, matches, start, position: end } = this;
    if (this.anchoring === 'fullmatch' && end < text.length) return undefined;
    if (end === start && matches.at(-1)?.start === start) return undefined;
    const offsets = this.registers.slice(0, 2 * (program.groupCount + 1));
    [offsets[0], offsets[1]] = [start, end];
    matches.push(new Match(text, offsets, program));
    this.reset();
    return matches.length === this.count ? undefined : attempt;
  }
}
