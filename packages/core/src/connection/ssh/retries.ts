import { setTimeout as sleep } from 'node:timers/promises';

const LONGEST_PAUSE_SECONDS = 30;

/** Tries to connect again, with Ansible's growing pauses. Only connecting is ever repeated, never a command. */
export async function withRetries<T>(
  retries: number,
  signal: AbortSignal,
  connect: () => Promise<T>,
  isFinal: (error: unknown) => boolean,
): Promise<T> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await connect();
    } catch (error) {
      if (attempt >= retries || signal.aborted || isFinal(error)) throw error;
      await sleep(Math.min(2 ** attempt - 1, LONGEST_PAUSE_SECONDS) * 1000, undefined, { signal });
    }
  }
}
