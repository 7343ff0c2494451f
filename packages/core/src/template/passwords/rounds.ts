// The slow part of crypt(3)'s schemes. A default SHA-2 hash takes a core a good part of a second, and often every host wants its own.
import crypto from 'node:crypto';
import { inThread } from '../../concurrency/threads.ts';

export interface Rounds {
  readonly algorithm: string;
  readonly count: number;
  readonly start: Uint8Array;
  readonly password: Uint8Array;
  readonly salt: Uint8Array;
}

/** So many take about as long as starting a thread does. */
const FEW = 30_000;

/** The digest after the last round. Many rounds get a thread, so that hosts have their hashes side by side, as in Ansible's forks. */
export async function afterRounds(rounds: Rounds): Promise<Buffer> {
  const digest = rounds.count <= FEW ? stir(crypto, rounds) : await inThread(stir, 'node:crypto', rounds);
  return Buffer.from(digest, 'binary');
}

/** A thread gets its source text, so it may use nothing else of this file. */
function stir({ hash, createHash }: typeof crypto, { algorithm, count, start, password, salt }: Rounds): string {
  const nothing = new Uint8Array();
  // After this many rounds the input is laid out as before, and only the last round's digest in it differs.
  const cycle = Array.from({ length: 2 * 3 * 7 }, (_, round) => {
    const [first, last] = round % 2 ? [password, start] : [start, password];
    const input = Buffer.concat([first, round % 3 ? salt : nothing, round % 7 ? password : nothing, last]);
    return { input, digestAt: round % 2 ? input.length - start.length : 0 };
  });
  // Text is much cheaper to make than a Buffer, and `hash`, which Node has from 20.12, than a `Hash`.
  let latest = Buffer.from(start).toString('binary');
  for (let done = 0; done < count; done += cycle.length) {
    for (const { input, digestAt } of cycle.slice(0, count - done)) {
      input.write(latest, digestAt, 'binary');
      latest = hash?.(algorithm, input, 'binary') ?? createHash(algorithm).update(input).digest('binary');
    }
  }
  return latest;
}
