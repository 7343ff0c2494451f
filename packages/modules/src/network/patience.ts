import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode, type ModuleContext, UnderstudyError } from '@understudy/core';

/** The clock of a task that waits. */
export class Patience {
  readonly #start = performance.now();

  constructor(private readonly signal: AbortSignal) {}

  /** Whole seconds since the task began. */
  get elapsed(): number {
    return Math.floor(this.seconds);
  }

  get seconds(): number {
    return (performance.now() - this.#start) / 1000;
  }

  async pause(seconds: number): Promise<void> {
    if (seconds > 0) await sleep(seconds * 1000, undefined, { signal: this.signal });
  }

  /** Tries until there is an answer, or until the task is `limit` seconds old. */
  async until<T>(limit: number, interval: number, attempt: () => Promise<T | undefined>): Promise<T | undefined> {
    while (this.seconds < limit) {
      const answer = await attempt();
      if (answer !== undefined) return answer;
      await this.pause(interval);
    }
    return undefined;
  }
}

/** The promise's outcome, or the error if it takes longer than this. */
export async function inTime<T>(seconds: number, promise: Promise<T>, error: () => Error): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(error()), seconds * 1000);
  });
  try {
    return await Promise.race([promise, late]);
  } finally {
    clearTimeout(timer);
  }
}

/** Logs in afresh and asks something. A host that is not ready gives its error in place of the answer. */
export async function afterLoggingIn<T>(
  { controller }: ModuleContext,
  seconds: number,
  ask: () => Promise<T>,
): Promise<T | UnderstudyError> {
  await controller.reconnect();
  return unlessLost(seconds, ask());
}

/** The host's answer, or the error if it is lost, refuses, or takes longer than this. */
export async function unlessLost<T>(seconds: number, answer: Promise<T>): Promise<T | UnderstudyError> {
  try {
    return await inTime(seconds, answer, () => new UnderstudyError('unreachable', 'Connection timed out'));
  } catch (error) {
    if (hasCode(error, 'unreachable') || hasCode(error, 'become')) return error;
    throw error;
  }
}
