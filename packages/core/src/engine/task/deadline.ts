import { UnderstudyError } from '../../errors/error.ts';

/** Aborts the work after this many seconds, and fails with the message. 0 is no limit. */
export async function withDeadline<T>(
  outer: AbortSignal,
  seconds: number,
  message: string,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  if (seconds <= 0) return work(outer);
  const inner = new AbortController();
  const passOn = (): void => inner.abort(outer.reason);
  const timer = setTimeout(
    () => inner.abort(new UnderstudyError('failed', message)),
    Math.min(seconds * 1000, 2 ** 31 - 1),
  );
  outer.addEventListener('abort', passOn);
  try {
    // The race ends the wait even for a module that pays the signal no heed.
    const aborted = new Promise<never>((_, reject) =>
      inner.signal.addEventListener('abort', () => reject(inner.signal.reason)),
    );
    return await Promise.race([aborted, work(inner.signal)]);
  } finally {
    clearTimeout(timer);
    outer.removeEventListener('abort', passOn);
  }
}
