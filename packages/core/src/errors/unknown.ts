import type { Origin } from './origin.ts';

/** The task, lookup or clock whose result a plan cannot know. */
export interface Cause {
  readonly title: string;
  readonly origin?: Origin | undefined;
}

/**
 * Thrown in a plan by whatever needs a value that only the real run will have, and likewise in an item of a loop that was
 * started before its turn. It is no `UnderstudyError`, so nothing that excuses a fault, such as `default` or
 * `errors='ignore'`, can turn it into a guess.
 */
export class Unknown extends Error {
  constructor(override readonly cause: Cause) {
    super(`It depends on ${cause.title}`);
  }
}
