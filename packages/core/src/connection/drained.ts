import type { Readable } from 'node:stream';
import { deferred } from '../concurrency/promises.ts';

/** How long a finished command's children may hold its output open in silence. Ansible allows the same. */
export const LINGER_MS = 1000;

/** Resolves when the outputs of a process that has exited are all at their end, or have fallen silent. */
export async function drained(outputs: readonly Readable[]): Promise<void> {
  const open = outputs.filter((output) => !output.readableEnded && !output.destroyed);
  const silent = deferred();
  const timer = setTimeout(silent.resolve, LINGER_MS);
  const ends = open.map((output) => {
    output.on('data', () => timer.refresh());
    return new Promise((resolve) => output.once('end', resolve).once('close', resolve));
  });
  await Promise.race([Promise.all(ends), silent.promise]);
  clearTimeout(timer);
}
