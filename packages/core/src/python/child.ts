import { type ChildProcess, spawn } from 'node:child_process';
import { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import type { Surroundings } from '../config/paths.ts';
import { hasCode, messageOf, UnderstudyError } from '../errors/error.ts';
import type { Value } from '../values/value.ts';
import { fromWire, toWire, type Wire } from '../values/wire.ts';

/** Whom a request is for. */
export interface Caller {
  /** Starts each message about it, such as "The filter 'wrap' (FILE)". */
  readonly subject: string;
  /** Answers what the plugin asks while it runs. */
  answer(question: string, args: readonly Value[]): Promise<Value>;
  warn(text: string): void;
}

type Message = { readonly id: number; readonly printed?: string } & (
  | { readonly question: string; readonly args: Wire[] }
  | { readonly value: Wire }
  | { readonly error: string; readonly undefined: boolean }
);

interface Pending {
  readonly caller: Caller;
  resolve(value: Value): void;
  reject(error: UnderstudyError): void;
}

const KEPT_OUTPUT = 2000;

/** A Python process that serves requests; runtime/understudy/channel.py is the other end. */
export class PythonChild {
  hasEnded = false;
  private readonly process: ChildProcess;
  private readonly channel: Socket | undefined;
  private readonly pending = new Map<number, Pending>();
  private nextId = 0;
  private lastOutput = '';

  constructor(program: string, script: string, { cwd, environment }: Surroundings, signal: AbortSignal | undefined) {
    this.process = spawn(program, ['-'], { cwd, env: environment, signal, stdio: ['pipe', 'pipe', 'pipe', 'pipe'] });
    const [input, stdout, stderr, channel] = this.process.stdio;
    this.channel = channel instanceof Socket ? channel : undefined;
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
    if (this.channel)
      createInterface(this.channel)
        .on('error', () => {})
        .on('line', (line) => this.receive(JSON.parse(line)));
  }

  request(action: string, args: readonly Value[], caller: Caller): Promise<Value> {
    const id = this.nextId++;
    return new Promise((resolve, reject) => {
      this.pending.set(id, { caller, resolve, reject });
      this.send({ id, action, args: args.map(toWire) });
    });
  }

  close(): void {
    this.process.kill();
    for (const stream of this.process.stdio) stream?.destroy();
  }

  private send(message: object): void {
    this.channel?.write(`${JSON.stringify(message)}\n`);
  }

  private receive(message: Message): void {
    const { id, printed } = message;
    const request = this.pending.get(id);
    if (!request) return;
    const { caller } = request;
    if ('question' in message) {
      caller.answer(message.question, message.args.map(fromWire)).then(
        (value) => this.send({ id, value: toWire(value) }),
        (error) => this.send({ id, error: messageOf(error), undefined: hasCode(error, 'undefined') }),
      );
      return;
    }
    this.pending.delete(id);
    if (printed) caller.warn(`${caller.subject} printed: ${printed.trim()}`);
    if ('value' in message) request.resolve(fromWire(message.value));
    else if (message.undefined) request.reject(new UnderstudyError('undefined', message.error));
    else request.reject(new UnderstudyError('template', `${caller.subject} failed: ${message.error}`));
  }

  private end(reason: string): void {
    this.hasEnded = true;
    for (const { caller, reject } of this.pending.values())
      reject(new UnderstudyError('template', `${caller.subject} ${reason.trim()}`));
    this.pending.clear();
  }
}
