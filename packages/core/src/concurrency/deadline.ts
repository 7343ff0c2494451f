import { unlessAborted } from './promises.ts';

/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The promise's outcome, or that of `otherwise` if it takes longer than this. The work itself goes on. */
export async function within<T>(milliseconds: number, promise: Promise<T>, otherwise: () => T): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise((resolve) => {
    timer = setTimeout(resolve, Math.min(milliseconds, LONGEST_TIMER_MS));
  });
  try {
    return await Promise.race([promise, late.then(otherwise)]);
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Runs work that can be aborted. After this many seconds it is, and the call fails with `timedOut()` even if the work
 * pays its signal no heed. 0 is no limit.
 */
export async function withDeadline<T>(
  outer: AbortSignal,
  seconds: number,
  timedOut: () => Error,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  if (seconds <= 0) return work(outer);
  outer.throwIfAborted();
  const inner = new AbortController();
  const passOn = (): void => inner.abort(outer.reason);
  outer.addEventListener('abort', passOn);
  try {
    return await within(seconds * 1000, unlessAborted(work(inner.signal), outer), () => {
      inner.abort(timedOut());
      throw inner.signal.reason;
    });
  } catch (error) {
    // Aborted work may fail with an error of its own, which is only a consequence.
    throw inner.signal.aborted ? inner.signal.reason : error;
  } finally {
    outer.removeEventListener('abort', passOn);
  }
}
