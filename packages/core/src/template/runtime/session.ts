import { UnderstudyError } from '../../errors/error.ts';
import type { Origin } from '../../errors/origin.ts';
import { checkLimit } from '../../values/limits.ts';
import type { Eventually, Scope } from '../api.ts';
import { Answers, Suspension } from './answers.ts';
import type { Searches } from './searches.ts';
import { snapshotOf } from './snapshot.ts';

/** One call of the templar, through all the attempts that it takes. */
export class Session {
  private journal: Answers | undefined;
  /** How often each key was asked for in this attempt: two equal `pipe` lookups are still two commands. */
  private asked: Map<string, number> | undefined;
  private snapshot: Scope | undefined;
  /** What is being rendered, outermost first. */
  private readonly active: { readonly subject: unknown; readonly scope: Scope }[] = [];

  constructor(
    private readonly origin: Origin | undefined,
    readonly searches: Searches,
    readonly noLog = false,
    /** Plugins may not reach outside. */
    readonly isSealed = false,
  ) {}

  /** Runs `attempt` until it gets through without suspending. */
  complete<T>(scope: Scope, attempt: (scope: Scope) => T): Eventually<T> {
    try {
      return attempt(this.snapshot ?? scope);
    } catch (error) {
      if (!(error instanceof Suspension)) throw this.explained(error);
      this.asked = undefined;
      const again = (): Eventually<T> => this.complete(scope, attempt);
      if (this.snapshot) return error.until.then(again, (reason) => Promise.reject(this.explained(reason)));
      // Few renders wait, so only now are variables noted: by a replay at once, before any of them can change.
      this.snapshot = snapshotOf(scope);
      return again();
    }
  }

  once<T>(key: string, produce: () => Eventually<T>): T {
    this.journal ??= new Answers();
    this.asked ??= new Map();
    const count = (this.asked.get(key) ?? 0) + 1;
    this.asked.set(key, count);
    return this.journal.get(`${count} ${key}`, produce);
  }

  isActive(subject: unknown, scope: Scope): boolean {
    return this.active.some((each) => each.subject === subject && each.scope === scope);
  }

  within<T>(subject: unknown, scope: Scope, work: () => T): T {
    checkLimit('recursion', this.active.length, 'recursive loop detected: the depth of templates within templates');
    this.active.push({ subject, scope });
    try {
      return work();
    } finally {
      this.active.pop();
    }
  }

  private explained(error: unknown): unknown {
    // The engine's own limits, on its stack and on the length of a string, are met by data that contains itself.
    const known =
      error instanceof RangeError
        ? new UnderstudyError('limit', `A template's data is too deep or too large: ${error.message}`)
        : error;
    if (known instanceof UnderstudyError) known.origin ??= this.origin;
    return known;
  }
}
