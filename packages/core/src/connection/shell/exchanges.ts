import { type Deferred, deferred } from '../../concurrency/promises.ts';
import { Output, type OutputName } from '../output.ts';
import type { Reply, Request } from './request.ts';

/** A request, and as much of its reply as has come. */
export interface Exchange {
  /** Its place among all of a shell's requests, counted from 1. The shell counts them too. */
  readonly serial: number;
  readonly request: Request;
  readonly outcome: Deferred<Reply>;
  readonly output: Output;
  readonly messages: Map<string, string>;
}

export function newExchange(serial: number, request: Request): Exchange {
  return { serial, request, outcome: deferred(), output: new Output(), messages: new Map() };
}

/**
 * The requests that have been written and await their replies. It knows whose turn it is on each output.
 *
 * Every reply ends with a message on stdout. A quiet request that succeeds sends none on stderr, since each message is a
 * packet to encrypt. So what arrives there belongs to a quiet request only once a message has named that request.
 */
export class Exchanges {
  readonly #all: Exchange[] = [];
  /** The serial of the last request whose end has been seen on each output. */
  readonly #ended = { stdout: 0, stderr: 0 };
  #unclaimed = new Output();

  /** The one that the shell is serving, or has yet to answer in full. */
  get oldest(): Exchange | undefined {
    return this.#all[0];
  }

  /** Whether the newest must have its reply before anything more is written. */
  get blocksWriting(): boolean {
    return this.#all.at(-1)?.request.alone === true;
  }

  /** Whether one of them would admit an item of a loop before its turn. */
  get hasQueuedItems(): boolean {
    return this.#all.some(({ request }) => request.isQueued);
  }

  add(batch: readonly Exchange[]): void {
    for (const exchange of batch) this.#all.push(exchange);
  }

  /** Whose data this output is carrying, if that is known. */
  speaking(name: OutputName): Exchange | undefined {
    const exchange = this.#bySerial(this.#ended[name] + 1);
    return name === 'stderr' && exchange?.request.isQuiet ? undefined : exchange;
  }

  /** Error output of a quiet request, or of none. */
  get unclaimed(): Output {
    return this.#unclaimed;
  }

  endStdout(): void {
    this.#ended.stdout++;
  }

  endStderr(serial: number): void {
    const exchange = this.#bySerial(serial);
    if (exchange?.request.isQuiet) exchange.output.add(this.#unclaimed.bytes('stderr'), 'stderr');
    this.#ended.stderr = serial;
    this.#unclaimed = new Output();
  }

  /** Removes the oldest, if its reply is whole. */
  takeAnswered(): Exchange | undefined {
    const first = this.oldest;
    if (!first || first.serial > this.#ended.stdout) return undefined;
    const isWhole = first.serial <= this.#ended.stderr || (first.request.isQuiet && first.messages.get('end') === '0');
    return isWhole ? this.takeOldest() : undefined;
  }

  takeOldest(): Exchange | undefined {
    return this.#all.shift();
  }

  takeAll(): Exchange[] {
    return this.#all.splice(0);
  }

  #bySerial(serial: number): Exchange | undefined {
    return this.#all[serial - (this.oldest?.serial ?? 0)];
  }
}
