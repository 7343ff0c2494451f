import { UnderstudyError } from '../../errors/error.ts';
import type { Eventually } from '../api.ts';

/** Thrown through a template to abandon it until something has arrived. It is no `Error`: nothing may handle it. */
export class Suspension {
  /** If `until` is rejected, so is the render, and no part of the template sees why. */
  constructor(readonly until: Promise<unknown>) {}
}

/** Gives its value, throws its error, or suspends the render. */
type Answer = () => unknown;

function failing(reason: unknown): Answer {
  return () => {
    // Those who catch an error add to its trail, so each gets a copy.
    throw reason instanceof UnderstudyError ? reason.withMessage(reason.message) : reason;
  };
}

/** Answers that may have had to be waited for, by key. */
export class Answers {
  private readonly known = new Map<string, Answer>();

  get<T>(key: string, produce: () => Eventually<T>): T {
    let answer = this.known.get(key);
    if (!answer) {
      answer = this.answerOf(key, produce);
      this.known.set(key, answer);
    }
    // A key always comes with the same kind of producer.
    return answer() as T;
  }

  private answerOf(key: string, produce: () => unknown): Answer {
    try {
      const produced = produce();
      if (!(produced instanceof Promise)) return () => produced;
      const settled = produced.then((value) => () => value, failing);
      return failing(new Suspension(settled.then((answer) => this.known.set(key, answer))));
    } catch (error) {
      return failing(error);
    }
  }
}
