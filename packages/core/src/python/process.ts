import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { closeSync, fstatSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Message } from './exchange.ts';
import { launchOf, type Service } from './launch.ts';
import type { BridgeServices } from './services.ts';

const CHUNK_BYTES = 65536;
const KEPT_OUTPUT = 2000;

/** The descriptors that this process keeps. */
interface Ends {
  readonly requests: number;
  readonly replies: number;
  /** What Python wrote past the channel, such as why it died. */
  readonly output: number;
}

/** A Python on the controller, and the pipes to its runtime/understudy/channel.py. */
export class PythonProcess {
  readonly child: ChildProcess;
  /** What has been read, and not yet taken. */
  readonly messages: Message[] = [];
  /** Where a read puts its bytes. */
  readonly chunk = Buffer.alloc(CHUNK_BYTES);
  private readonly ends: Ends;
  private partialLine = '';
  private takesRequests = true;

  constructor(service: Service, services: BridgeServices) {
    const { program, script } = launchOf(service, services);
    const { cwd, environment } = services.settings;
    const { ours, stdio } = openEnds(script);
    this.child = spawn(program, ['-'], { cwd, env: environment, stdio });
    for (const descriptor of stdio) if (descriptor !== ours.output) closeSync(descriptor);
    this.ends = ours;
  }

  /** Whoever reads from it also closes it. */
  get replies(): number {
    return this.ends.replies;
  }

  write(line: string): void {
    try {
      if (this.takesRequests) writeFileSync(this.ends.requests, line);
    } catch {
      // Python has gone, which its reader will see.
    }
  }

  /** Tells whether anything came. Unless `replies` is set not to block, nothing does only when Python has gone. */
  read(): boolean {
    try {
      const length = readSync(this.ends.replies, this.chunk);
      this.accept(length);
      return length > 0;
    } catch (error) {
      const code = error instanceof Error && 'code' in error ? error.code : undefined;
      // A signal, such as that of a child that has ended, interrupts the wait.
      if (code === 'EINTR') return this.read();
      if (code === 'EAGAIN') return false;
      throw error;
    }
  }

  /** Adds so many bytes of `chunk` to the messages. Python writes only ASCII. */
  accept(length: number): void {
    const lines = this.chunk.toString('latin1', 0, length).split('\n');
    lines[0] = this.partialLine + lines[0];
    this.partialLine = lines.pop() ?? '';
    for (const line of lines) this.messages.push(JSON.parse(line));
  }

  /** Python ends when it sees this. */
  endRequests(): void {
    if (this.takesRequests) closeSync(this.ends.requests);
    this.takesRequests = false;
  }

  lastOutput(): string {
    const start = Math.max(0, fstatSync(this.ends.output).size - KEPT_OUTPUT);
    return this.chunk.toString('utf8', 0, readSync(this.ends.output, this.chunk, 0, KEPT_OUTPUT, start));
  }

  closeOutput(): void {
    closeSync(this.ends.output);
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
