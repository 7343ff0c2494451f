import { messageOf, UnderstudyError } from '../errors/error.ts';
import type { Package } from './packages.ts';

type Author = Package<unknown>['author'];

/** Those who are told of a run's events. A reporter only watches, so one that throws is dropped and the run goes on. */
export class Reporters<Event> {
  private readonly byKey = new Map<unknown, (event: Event) => void>();
  private readonly unfinished = new Set<Promise<unknown>>();

  constructor(private readonly warn: (text: string) => void) {}

  has(key: unknown): boolean {
    return this.byKey.has(key);
  }

  /** An async reporter gets each event only when it has finished with the one before. */
  add(key: unknown, reporter: unknown, author: Author): void {
    if (typeof reporter !== 'function')
      throw new UnderstudyError('bad-plugin', `${author.file} does not export a reporter`);
    let busy: Promise<unknown> | undefined;
    let isDropped = false;
    const drop = (error: unknown): void => {
      isDropped = true;
      this.warn(`A reporter threw at ${author.locate(error) ?? author.file}, and was stopped: ${messageOf(error)}`);
    };
    const tell = (event: Event): unknown => (isDropped ? undefined : reporter(event));
    this.byKey.set(key, (event) => {
      try {
        const result = busy ? busy.then(() => tell(event)) : tell(event);
        if (result instanceof Promise) busy = this.track(result.catch(drop));
      } catch (error) {
        drop(error);
      }
    });
  }

  report(event: Event): void {
    for (const reporter of this.byKey.values()) reporter(event);
  }

  /** Waits for the async ones, unless the run is interrupted. */
  async finish(signal: AbortSignal | undefined): Promise<void> {
    if (this.unfinished.size === 0) return;
    const interrupted = new Promise((resolve) => signal?.addEventListener('abort', resolve, { once: true }));
    while (this.unfinished.size > 0 && !signal?.aborted)
      await Promise.race([Promise.all(this.unfinished), interrupted]);
  }

  private track(work: Promise<unknown>): Promise<unknown> {
    const tracked = work.finally(() => this.unfinished.delete(tracked));
    this.unfinished.add(tracked);
    return tracked;
  }
}
