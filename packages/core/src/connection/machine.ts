import { ignore, unlessAborted } from '../concurrency/promises.ts';
import { Semaphore } from '../concurrency/semaphore.ts';

/** What all the tasks that reach one machine share, whichever users they act as. */
export class Machine {
  /** How many requests may have changed what a new login would see. */
  changes = 0;
  /** The highest ticket that a queued item has been given. */
  tickets = 0;
  readonly editing = new Semaphore(1);
}

/** One task's turn at editing a machine's files. */
export class Turn {
  #entered: Promise<() => void> | undefined;

  constructor(
    private readonly machine: Machine,
    private readonly signal: AbortSignal | undefined,
  ) {}

  async take(): Promise<void> {
    this.#entered ??= this.machine.editing.acquire();
    await unlessAborted(this.#entered, this.signal);
  }

  end(): void {
    this.#entered?.then((leave) => leave(), ignore);
    this.#entered = undefined;
  }
}
