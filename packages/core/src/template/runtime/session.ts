import { UnderstudyError } from '../../errors/error.ts';
import type { Origin } from '../../errors/origin.ts';
import { checkLimit } from '../../values/limits.ts';
import type { Eventually, Scope } from '../api.ts';

/** Thrown through a template to abandon it until something has arrived. It is no `Error`: nothing may handle it. */
class Suspension {
  constructor(readonly until: Promise<unknown>) {}
}

/** Answers that may have had to be waited for, by key. */
export class Answers {
  /** Each gives its answer, throws its failure, or suspends again. */
  private readonly known = new Map<string, () => unknown>();

  get<T>(key: string, produce: () => Eventually<T>): T {
    const answer = this.known.get(key) ?? this.record(key, produce());
    // A key always comes with the same kind of producer.
    return answer() as T;
  }

  private record(key: string, produced: unknown): () => unknown {
    const failing = (reason: unknown) => (): never => {
      throw reason;
    };
    let answer = (): unknown => produced;
    if (produced instanceof Promise) {
      const settled = produced.then((value) => () => value, failing).then((final) => this.known.set(key, final));
      answer = failing(new Suspension(settled));
    }
    this.known.set(key, answer);
    return answer;
  }
}

/** One call of the templar, through all the attempts that it takes. */
export class Session {
  private journal: Answers | undefined;
  /** How often each key was asked for in this attempt: two equal `pipe` lookups are still two commands. */
  private asked: Map<string, number> | undefined;
  /** What is being rendered, outermost first. */
  private readonly active: { readonly subject: unknown; readonly scope: Scope }[] = [];

  constructor(private readonly origin: Origin | undefined) {}

  /** Runs `attempt` until it gets through without suspending. */
  complete<T>(attempt: () => T): Eventually<T> {
    try {
      return attempt();
    } catch (error) {
      if (!(error instanceof Suspension)) throw this.explained(error);
      this.asked = undefined;
      return error.until.then(() => this.complete(attempt));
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
