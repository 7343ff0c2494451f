import { execFileSync, spawn } from 'node:child_process';
import { closeSync, fstatSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { UnderstudyError } from '../errors/error.ts';
import type { Value } from '../values/value.ts';
import { KEPT_OUTPUT } from './child.ts';
import { type Caller, Exchange, hear, type Message } from './exchange.ts';
import { launchOf, type Service } from './launch.ts';
import type { BridgeServices } from './services.ts';

const NEWLINE = 0x0a;
const CHUNK_BYTES = 65536;

/** The descriptors that this process keeps. */
interface Ends {
  readonly requests: number;
  readonly replies: number;
  /** What Python wrote past the channel, such as why it died. */
  readonly output: number;
}

/**
 * A Python process for whose replies the whole run waits. Variables are read, and events are emitted, by code that
 * cannot wait for a promise; and what a callback prints must come before the next event's text.
 */
export class BlockingChild {
  hasEnded = false;
  private readonly ends: Ends;
  private readonly failure: string | undefined;
  private readonly chunk = Buffer.alloc(CHUNK_BYTES);
  private unread = Buffer.alloc(0);
  private isClosed = false;

  constructor(
    service: Service,
    private readonly services: BridgeServices,
  ) {
    const { program, script } = launchOf(service, services);
    const { cwd, environment } = services.settings;
    const { ours, stdio } = openEnds(script);
    const child = spawn(program, ['-'], { cwd, env: environment, stdio });
    child.on('error', () => {}).unref();
    for (const descriptor of stdio) if (descriptor !== ours.output) closeSync(descriptor);
    this.ends = ours;
    this.failure = child.pid === undefined ? `needs Python on the controller: ${program} cannot be started` : undefined;
  }

  request(action: string, args: readonly Value[], caller: Caller): Value {
    const exchange = new Exchange(0, caller, this.services);
    if (this.isClosed) throw exchange.abandon('was called after the end of the run');
    this.write(exchange.request(action, args));
    for (let message = this.next(); message; message = this.next()) {
      if (!('question' in message)) return exchange.conclude(message);
      const answer = exchange.answer(message);
      if (answer instanceof Promise) {
        this.close();
        throw new UnderstudyError('unsupported', `${caller.subject} rendered a template that has to wait for a plugin`);
      }
      this.write(answer);
    }
    this.hasEnded = true;
    throw exchange.abandon(this.failure ?? `ended Python ${this.lastOutput()}`);
  }

  /** Waits for Python to end, since a plugin may have left work for then. */
  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    closeSync(this.ends.requests);
    while (this.next());
    closeSync(this.ends.replies);
    closeSync(this.ends.output);
  }

  private write(line: string): void {
    try {
      writeFileSync(this.ends.requests, line);
    } catch {
      // Python has gone, which the next read shows.
    }
  }

  /** The next message that is not news, or undefined when Python has gone. */
  private next(): Exclude<Message, { news: string }> | undefined {
    for (let line = this.readLine(); line !== undefined; line = this.readLine()) {
      const message: Message = JSON.parse(line);
      if (!('news' in message)) return message;
      hear(message, this.services, this.services.print);
    }
    return undefined;
  }

  private readLine(): string | undefined {
    const parts = [];
    let end = this.unread.indexOf(NEWLINE);
    for (; end < 0; end = this.unread.indexOf(NEWLINE)) {
      parts.push(this.unread);
      this.unread = Buffer.from(this.chunk.subarray(0, this.read()));
      if (this.unread.length === 0) return undefined;
    }
    const line = Buffer.concat([...parts, this.unread.subarray(0, end)]).toString();
    this.unread = this.unread.subarray(end + 1);
    return line;
  }

  private read(): number {
    try {
      return readSync(this.ends.replies, this.chunk);
    } catch (error) {
      // A signal, such as that of a child that has ended, interrupts the wait.
      if (error instanceof Error && 'code' in error && error.code === 'EINTR') return this.read();
      throw error;
    }
  }

  private lastOutput(): string {
    const start = Math.max(0, fstatSync(this.ends.output).size - KEPT_OUTPUT);
    return this.chunk.toString('utf8', 0, readSync(this.ends.output, this.chunk, 0, KEPT_OUTPUT, start));
  }
}

/** Node's own pipes cannot be read synchronously, and named ones can. The names are gone when this returns. */
function openEnds(script: string): { ours: Ends; stdio: number[] } {
  const folder = mkdtempSync(join(tmpdir(), 'understudy-python-'));
  const path = (name: string): string => join(folder, name);
  try {
    execFileSync('mkfifo', [path('requests'), path('replies')], { env: { PATH: `${process.env.PATH}:/usr/bin:/bin` } });
    writeFileSync(path('script'), script);
    const [requests, replies] = [openPipe(path('requests')), openPipe(path('replies'))];
    const output = openSync(path('output'), 'a+');
    return {
      ours: { requests: requests.write, replies: replies.read, output },
      stdio: [openSync(path('script'), 'r'), output, output, requests.read, replies.write],
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function openPipe(path: string): { read: number; write: number } {
  // Opening one end waits for the other, unless both are open already.
  const both = openSync(path, 'r+');
  const ends = { read: openSync(path, 'r'), write: openSync(path, 'w') };
  closeSync(both);
  return ends;
}
