import type { Readable } from 'node:stream';

/** How long a finished command's children may hold its output open in silence. Ansible allows the same. */
export const LINGER_MS = 1000;

export interface Deferred<T> {
  readonly promise: Promise<T>;
  resolve(value: T): void;
  reject(error: unknown): void;
}

/** `Promise.withResolvers`, which Node 20 lacks. */
export function deferred<T = void>(): Deferred<T> {
  let settle: Omit<Deferred<T>, 'promise'> = { resolve: ignore, reject: ignore };
  const promise = new Promise<T>((resolve, reject) => {
    settle = { resolve, reject };
  });
  return { promise, ...settle };
}

/** For a failure that something else reports, or that changes nothing. */
export function ignore(): undefined {
  return undefined;
}

/** The promise's outcome, or that of `otherwise` if it takes longer than this. */
export async function within<T>(milliseconds: number, promise: Promise<T>, otherwise: () => T): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise((resolve) => {
    timer = setTimeout(resolve, milliseconds);
  });
  try {
    return await Promise.race([promise, late.then(otherwise)]);
  } finally {
    clearTimeout(timer);
  }
}

/** The promise's outcome, or the signal's reason as soon as it is aborted. */
export function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return promise;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort, { once: true });
    promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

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

/** Lets a limited number of holders in at once, in the order in which they asked. */
export class Gate {
  #free: number;
  readonly #waiting: (() => void)[] = [];

  constructor(width: number) {
    this.#free = width;
  }

  /** Resolves to the function that lets the next one in. */
  async enter(): Promise<() => void> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    return () => {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#free++;
    };
  }

  async pass<T>(work: () => Promise<T>): Promise<T> {
    const leave = await this.enter();
    try {
      return await work();
    } finally {
      leave();
    }
  }
}

/** The value under a key, made on first use. */
export function remembered<K, V>(map: Map<K, V>, key: K, make: () => V): V {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}
