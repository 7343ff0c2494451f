import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, mkdtempSync, openSync, rmSync } from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { promisify } from 'node:util';
import { deferred, ignore, unlessAborted } from '../../concurrency/promises.ts';
import { UnderstudyError } from '../../errors/error.ts';
import { encodeText } from '../../values/text.ts';
import { drained } from '../drained.ts';
import { type CommandResult, isIsolated, type RunOptions } from '../host.ts';
import { fromSystemError } from '../host-error.ts';
import { Output, outputLimitError } from '../output.ts';
import { type Environment, endTree, exitOf } from './child.ts';

export interface LocalRunOptions extends Omit<RunOptions, 'environment'> {
  readonly environment: Environment;
  readonly signal: AbortSignal | undefined;
}

interface Started {
  readonly child: ChildProcess;
  readonly stdin: Writable | null;
  readonly stdout: Readable | null;
  readonly stderr: Readable | null;
}

/** Runs a program as a child of the controller. */
export async function runLocally(argv: readonly string[], options: LocalRunOptions): Promise<CommandResult> {
  if (argv.some((word) => word.includes('\0'))) throw new UnderstudyError('failed', 'embedded null byte');
  // Node gives a child sockets, which Linux does not let it reopen as /dev/stdout.
  const start = isIsolated(options) && process.platform === 'linux' ? startWithPipes : startWithSockets;
  const started = await start(argv, options).catch((error: unknown) => {
    throw fromSystemError(error, argv[0] ?? '');
  });
  try {
    return await unlessAborted(collect(started, options), options.signal);
  } finally {
    await endTree(started.child);
    for (const stream of [started.stdin, started.stdout, started.stderr]) stream?.destroy();
    started.child.unref();
  }
}

async function collect(started: Started, { stdin, onOutput }: LocalRunOptions): Promise<CommandResult> {
  const output = new Output();
  const overflow = deferred<never>();
  const exit = exitOf(started.child);
  for (const name of ['stdout', 'stderr'] as const) {
    started[name]?.on('data', (chunk: Buffer) => {
      onOutput?.(chunk, name);
      if (!output.add(chunk, name)) overflow.reject(outputLimitError());
    });
  }
  started.stdin?.on('error', ignore).end(typeof stdin === 'string' ? encodeText(stdin) : stdin);
  const finished = exit.then(() => drained([started.stdout, started.stderr].filter((stream) => stream !== null)));
  await Promise.race([finished, overflow.promise]);
  return output.result(await exit);
}

async function startChild(
  argv: readonly string[],
  options: LocalRunOptions,
  stdio: (number | 'pipe' | 'ignore')[],
): Promise<ChildProcess> {
  const [program = '', ...args] =
    options.umask === undefined
      ? argv
      : ['/bin/sh', '-c', `umask ${options.umask.toString(8)}; exec "$@"`, 'sh', ...argv];
  const child = spawn(program, args, { cwd: options.cwd, env: options.environment, stdio });
  if (child.pid === undefined) await once(child, 'spawn');
  return child;
}

async function startWithSockets(argv: readonly string[], options: LocalRunOptions): Promise<Started> {
  const child = await startChild(argv, options, [options.stdin === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe']);
  return { child, stdin: child.stdin, stdout: child.stdout, stderr: child.stderr };
}

async function startWithPipes(argv: readonly string[], options: LocalRunOptions): Promise<Started> {
  const [input, output, errors] = await makePipes();
  const ours = [input.write, output.read, errors.read];
  const theirs = [input.read, output.write, errors.write];
  try {
    const child = await startChild(argv, options, theirs);
    const reading = (fd: number): Socket => new Socket({ fd, readable: true, writable: false });
    const stdin = new Socket({ fd: input.write, readable: false, writable: true });
    // A pipe cannot be half closed: the child sees its end only when ours is gone.
    stdin.once('finish', () => stdin.destroy());
    return { child, stdin, stdout: reading(output.read), stderr: reading(errors.read) };
  } catch (error) {
    for (const fd of ours) closeSync(fd);
    throw error;
  } finally {
    for (const fd of theirs) closeSync(fd);
  }
}

interface Pipe {
  readonly read: number;
  readonly write: number;
}

/** Node cannot call pipe(2), so these are named pipes whose names are gone by the time they are used. */
async function makePipes(): Promise<[Pipe, Pipe, Pipe]> {
  const folder = mkdtempSync(join(tmpdir(), 'understudy-'));
  const open = (name: string): Pipe => ({
    read: openSync(join(folder, name), constants.O_RDONLY | constants.O_NONBLOCK),
    write: openSync(join(folder, name), constants.O_WRONLY),
  });
  try {
    await promisify(execFile)('mkfifo', ['0', '1', '2'], { cwd: folder });
    return [open('0'), open('1'), open('2')];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
