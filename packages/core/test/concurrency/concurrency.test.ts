import { setImmediate as tick } from 'node:timers/promises';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { withDeadline, within } from '../../src/concurrency/deadline.ts';
import { forEachLimited } from '../../src/concurrency/for-each-limited.ts';
import { Semaphore } from '../../src/concurrency/semaphore.ts';
import { inThread } from '../../src/concurrency/threads.ts';

const never = new Promise<never>(() => undefined);

describe('limits', () => {
  test('a semaphore admits so many at once, in order, and survives a failure', async () => {
    const semaphore = new Semaphore(2);
    const started: number[] = [];
    let [running, most] = [0, 0];
    const job = async (id: number): Promise<void> => {
      started.push(id);
      most = Math.max(most, ++running);
      await tick();
      running--;
      if (id < 2) throw new Error('failed');
    };
    await Promise.allSettled([0, 1, 2, 3, 4].map((id) => semaphore.use(() => job(id))));
    expect([started, most]).toEqual([[0, 1, 2, 3, 4], 2]);
  });

  test('after an error forEachLimited starts nothing, and waits for what is under way', async () => {
    const ended: number[] = [];
    const all = forEachLimited([0, 1, 2, 3], 2, async (id) => {
      if (id === 0) throw new Error('first');
      await tick();
      ended.push(id);
    });
    await expect(all).rejects.toThrow('first');
    expect(ended).toEqual([1]);
  });
});

describe('deadlines', () => {
  const late = (): Error => new Error('late');
  afterEach(() => vi.useRealTimers());

  test('a limit too long for a timer does not end at once', async () => {
    vi.useFakeTimers();
    const otherwise = vi.fn();
    void within(2 ** 40, never, otherwise);
    await vi.advanceTimersByTimeAsync(60_000);
    expect(otherwise).not.toHaveBeenCalled();
  });

  test('work that ignores its signal is aborted and given up', async () => {
    const work = vi.fn((_: AbortSignal) => never);
    await expect(withDeadline(new AbortController().signal, 0.001, late, work)).rejects.toThrow('late');
    expect(work.mock.calls[0]?.[0].aborted).toBe(true);
  });

  test("the outer signal's reason wins over the work's own error", async () => {
    const outer = new AbortController();
    const running = withDeadline(outer.signal, 60, late, (signal) => {
      return new Promise((_, reject) => signal.addEventListener('abort', () => reject(new Error('own'))));
    });
    outer.abort(new Error('interrupted'));
    await expect(running).rejects.toThrow('interrupted');
  });
});

describe('work in a thread', () => {
  test('gets its library and input, and runs elsewhere', async () => {
    const where = ({ isMainThread }, word) => `${word} ${isMainThread}`;
    expect(await inThread(where, 'node:worker_threads', 'main:')).toBe('main: false');
  });

  test('that throws fails its caller', async () => {
    await expect(inThread(({ basename }, path) => basename(path), 'node:path', 5)).rejects.toThrow(
      'must be of type string',
    );
  });
});
