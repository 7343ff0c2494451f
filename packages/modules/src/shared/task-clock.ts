import { setTimeout as sleep } from 'node:timers/promises';

/** The clock of a task that waits. */
export class TaskClock {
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

  /** Tries until there is an answer, or until the task is `deadline` seconds old. */
  async until<T>(deadline: number, interval: number, attempt: () => Promise<T | undefined>): Promise<T | undefined> {
    while (this.seconds < deadline) {
      const answer = await attempt();
      if (answer !== undefined) return answer;
      await this.pause(interval);
    }
    return undefined;
  }
}
