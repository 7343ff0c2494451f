import { type ChildProcess, spawn } from 'node:child_process';
import { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Value } from '../values/value.ts';
import { type Caller, Exchange, hear, type Message, type Reply } from './exchange.ts';
import { launchOf } from './launch.ts';
import type { BridgeServices } from './services.ts';

interface Pending {
  readonly exchange: Exchange;
  resolve(reply: Reply): void;
  reject(error: unknown): void;
}

export const KEPT_OUTPUT = 2000;
/** How long Python gets to remove its temporary files. */
const GRACE_MS = 1000;

/** The Python process for the plugins that tasks use. It serves many requests at once, and the run goes on meanwhile. */
export class PythonChild {
  hasEnded = false;
  private readonly process: ChildProcess;
  private readonly requests: Socket | undefined;
  private readonly pending = new Map<number, Pending>();
  private nextId = 0;
  private lastOutput = '';

  constructor(private readonly services: BridgeServices) {
    const { program, script } = launchOf('task_plugins', services);
    const { cwd, environment } = services.settings;
    this.process = spawn(program, ['-'], { cwd, env: environment, stdio: Array(5).fill('pipe') });
    const [input, stdout, stderr, requests, replies] = this.process.stdio;
    this.requests = requests instanceof Socket ? requests : undefined;
    this.process.on('error', (error) => this.end(`needs Python on the controller: ${error.message}`));
    this.process.on('close', (code, killer) =>
      this.end(`ended Python (${killer ?? `code ${code}`}) ${this.lastOutput}`),
    );
    for (const stream of [stdout, stderr]) {
      stream?.on('data', (chunk) => {
        this.lastOutput = `${this.lastOutput}${chunk}`.slice(-KEPT_OUTPUT);
      });
    }
    // A write fails only when Python has gone, which is reported above.
    input?.on('error', () => {}).end(script);
    requests?.on('error', () => {});
    if (replies instanceof Socket)
      createInterface(replies)
        .on('error', () => {})
        .on('line', (line) => this.receive(JSON.parse(line)));
  }

  /** A request that is aborted gets no more answers, so its plugin stops at its next question. */
  async request(action: string, args: readonly Value[], caller: Caller): Promise<Value> {
    const id = this.nextId++;
    const exchange = new Exchange(id, caller, this.services);
    const signal = caller.signal ?? this.services.signal;
    const abort = (): void => this.pending.get(id)?.reject(signal?.reason);
    signal?.throwIfAborted();
    signal?.addEventListener('abort', abort);
    try {
      const reply = await new Promise<Reply>((resolve, reject) => {
        this.pending.set(id, { exchange, resolve, reject });
        this.requests?.write(exchange.request(action, args));
      });
      return exchange.conclude(reply);
    } finally {
      this.pending.delete(id);
      signal?.removeEventListener('abort', abort);
    }
  }

  async close(): Promise<void> {
    const hasExited = this.hasEnded || this.process.exitCode !== null || this.process.signalCode !== null;
    const exit = new Promise((resolve) => (hasExited ? resolve(undefined) : this.process.once('exit', resolve)));
    this.requests?.end();
    await Promise.race([exit, sleep(GRACE_MS, undefined, { ref: false })]);
    this.process.kill();
    for (const stream of this.process.stdio) stream?.destroy();
  }

  private async receive(message: Message): Promise<void> {
    const { services } = this;
    if ('news' in message) return hear(message, services, (text) => services.say(text.replace(/\n$/, ''), 0));
    const request = this.pending.get(message.id);
    if (!request) return;
    if (!('question' in message)) return request.resolve(message);
    const answer = await request.exchange.answer(message);
    if (this.pending.has(message.id)) this.requests?.write(answer);
  }

  private end(reason: string): void {
    this.hasEnded = true;
    for (const { exchange, reject } of this.pending.values()) reject(exchange.abandon(reason));
  }
}
