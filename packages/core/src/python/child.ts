import { type ConnectOpts, Socket } from 'node:net';
import { within } from '../concurrency/deadline.ts';
import { deferred, ignore, unlessAborted } from '../concurrency/promises.ts';
import type { Eventually } from '../template/api.ts';
import type { Value } from '../values/value.ts';
import { type Caller, Exchange, hear, type Message, type News, type Reply } from './exchange.ts';
import { PythonProcess } from './process.ts';
import type { BridgeServices } from './services.ts';

interface Pending {
  readonly exchange: Exchange;
  resolve(reply: Reply): void;
  reject(error: unknown): void;
}

/** How long Python gets to remove its temporary files. */
const GRACE_MS = 1000;
/** The pause between two looks at the pipe, while the run is held up for a reply. */
const POLL_MS = 0.02;
const NEVER_WOKEN = new Int32Array(new SharedArrayBuffer(4));

/** The Python process for the plugins that tasks use. It serves many requests at once, and the run goes on meanwhile. */
export class PythonChild {
  hasEnded = false;
  private readonly python: PythonProcess;
  private readonly replies: Socket;
  private readonly pending = new Map<number, Pending>();
  private readonly exit = deferred();
  private nextId = 0;

  constructor(private readonly services: BridgeServices) {
    const python = new PythonProcess('task_plugins', services);
    const callback = (length: number): boolean => {
      python.accept(length);
      this.receiveAll();
      return true;
    };
    this.python = python;
    // The socket sets the pipe not to block. With `onread` it holds nothing back, so `hurry` can read there too.
    const reading: ConnectOpts = { onread: { buffer: python.chunk, callback } };
    this.replies = new Socket({ fd: python.replies, writable: false, ...reading });
    this.replies.on('error', ignore).resume();
    python.child.on('error', (error) => this.end(() => `needs Python on the controller: ${error.message}`));
    python.child.on('exit', (code, killer) =>
      this.end(() => `ended Python (${killer ?? `code ${code}`}) ${python.lastOutput()}`),
    );
  }

  /**
   * For up to `holdMs` the whole run waits, and a reply that comes by then is given without a promise. A request that is aborted
   * gets no more answers, so its plugin stops at its next question.
   */
  request(action: string, args: readonly Value[], caller: Caller, holdMs = 0): Eventually<Value> {
    const exchange = new Exchange(this.nextId++, caller, this.services);
    const signal = caller.signal ?? this.services.signal;
    signal?.throwIfAborted();
    this.python.write(exchange.request(action, args));
    const reply = this.hurry(exchange, performance.now() + holdMs);
    return reply ? exchange.conclude(reply) : this.finishLater(exchange, signal);
  }

  async close(): Promise<void> {
    this.python.endRequests();
    await within(GRACE_MS, this.exit.promise, ignore);
    this.python.child.kill();
    this.replies.destroy();
  }

  /** Serves one request without giving way, until the deadline or until an answer must be waited for. */
  private hurry(exchange: Exchange, deadline: number): Reply | undefined {
    while (performance.now() < deadline && !this.replies.destroyed) {
      const message = this.poll(exchange.id);
      if (!message) continue;
      if ('news' in message) this.hear(message);
      else if (!('question' in message)) return message;
      else if (!this.pass(exchange.id, exchange.answer(message))) break;
    }
    return undefined;
  }

  /** The messages of other requests are left until the template that is being rendered has ended. */
  private poll(id: number): Message | undefined {
    const { python } = this;
    const at = python.messages.findIndex((message) => message.id === id);
    if (at >= 0) return python.messages.splice(at, 1)[0];
    if (python.read()) queueMicrotask(() => this.receiveAll());
    else Atomics.wait(NEVER_WOKEN, 0, 0, POLL_MS);
    return undefined;
  }

  private async finishLater(exchange: Exchange, signal: AbortSignal | undefined): Promise<Value> {
    const { promise, resolve, reject } = deferred<Reply>();
    this.pending.set(exchange.id, { exchange, resolve, reject });
    try {
      return exchange.conclude(await unlessAborted(promise, signal));
    } finally {
      this.pending.delete(exchange.id);
    }
  }

  /** Sends an answer as soon as it is there, and tells whether that was at once. */
  private pass(id: number, answer: Eventually<string>): boolean {
    if (typeof answer === 'string') this.python.write(answer);
    else void answer.then((line) => this.pending.has(id) && this.python.write(line));
    return typeof answer === 'string';
  }

  private receiveAll(): void {
    const { messages } = this.python;
    for (let message = messages.shift(); message; message = messages.shift()) {
      const request = this.pending.get(message.id);
      if ('news' in message) this.hear(message);
      else if (!('question' in message)) request?.resolve(message);
      else if (request) this.pass(message.id, request.exchange.answer(message));
    }
  }

  private hear(news: News): void {
    hear(news, this.services, (text) => this.services.say(text.replace(/\n$/, ''), 0));
  }

  private end(reasonOf: () => string): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    const { python, replies } = this;
    // Its end may be seen before its last replies are.
    while (!replies.destroyed && python.read());
    this.receiveAll();
    const reason = reasonOf();
    for (const { exchange, reject } of this.pending.values()) reject(exchange.abandon(reason));
    python.endRequests();
    python.closeOutput();
    replies.destroy();
    this.exit.resolve();
  }
}
