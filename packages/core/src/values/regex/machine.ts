import { checkLimit } from '../limits.ts';

/** One move of a match. It gives the next move, or nothing if this way has failed. */
export type Step = (machine: Machine) => Step | undefined;

/** A way that is still to be tried. */
interface Choice {
  readonly step: Step;
  readonly position: number;
  /** Whatever else that step needs to remember. */
  readonly memo: number;
  /** The latest change to the registers when the choice was made. */
  readonly changes: Change | undefined;
  readonly earlier: Choice | undefined;
  readonly depth: number;
}

/** What a register held before it was set, so that backtracking can put it back. */
interface Change {
  readonly register: number;
  readonly old: number;
  readonly earlier: Change | undefined;
}

export const UNSET = -1;

/** A backtracking matcher. All its state is data, none of it on the call stack, so it can pause after any step. */
export class Machine {
  position = 0;
  /** The memo of the choice that was last returned to. */
  memo = 0;
  steps = 0;
  /** The start and the end of each group, and then the counts that repeats and lookarounds keep. */
  protected readonly registers: number[];
  private choice: Choice | undefined;
  private changes: Change | undefined;

  constructor(
    readonly text: string,
    registers: readonly number[],
    private step: Step | undefined,
  ) {
    this.registers = registers.slice();
  }

  /** Goes on for about `budget` steps, and tells whether it has come to its end. */
  advance(budget: number): boolean {
    const until = this.steps + budget;
    let { step } = this;
    while (step && this.steps++ < until) step = step(this) ?? this.backtrack();
    this.step = step;
    if (step === undefined) return true;
    checkLimit('regexSteps', this.steps, 'The number of steps that a regular expression takes');
    checkLimit('regexChoices', this.depth, 'The number of ways that a regular expression has left to try');
    return false;
  }

  /** The number of choices that are open. */
  get depth(): number {
    return this.choice?.depth ?? 0;
  }

  get(register: number): number {
    return this.registers[register] ?? UNSET;
  }

  set(register: number, value: number): void {
    this.changes = { register, old: this.get(register), earlier: this.changes };
    this.registers[register] = value;
  }

  /** If the way that is being tried fails, `step` is tried from `position`. */
  orElse(step: Step, position = this.position, memo = 0): void {
    this.choice = { step, position, memo, changes: this.changes, earlier: this.choice, depth: this.depth + 1 };
  }

  /** Gives up the choices that were made since there were `depth` of them. */
  commit(depth: number): void {
    while (this.depth > depth) this.choice = this.choice?.earlier;
  }

  /** Moves over characters that one step has read, and counts eight of them as a step. */
  moveTo(position: number): void {
    this.steps += Math.abs(position - this.position) >> 3;
    this.position = position;
  }

  /** Forgets every choice and register, and stays where it is. */
  protected reset(): void {
    this.registers.fill(UNSET);
    this.choice = undefined;
    this.changes = undefined;
  }

  private backtrack(): Step | undefined {
    const { choice } = this;
    if (!choice) return undefined;
    for (; this.changes && this.changes !== choice.changes; this.changes = this.changes.earlier)
      this.registers[this.changes.register] = this.changes.old;
    this.position = choice.position;
    this.memo = choice.memo;
    this.choice = choice.earlier;
    return choice.step;
  }
}
