import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { ignore } from '../../concurrency/promises.ts';
import { drained } from '../drained.ts';
import { fromSystemError } from '../host-error.ts';
import { SIGNAL_TREE } from '../shell/prelude.ts';
import type { HostProcess } from '../transport.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface ChildOptions {
  readonly environment: Environment;
  readonly directory?: string | undefined;
  /** Keep it from the terminal, and so from Ctrl-C: the run ends its children itself, in order. */
  readonly detached?: boolean | undefined;
  /** The exit code by which the program says that it lost the host. */
  readonly lostCode?: number | undefined;
}

/** The exit code of a child that has started; for one that a signal ended, minus the signal's number. */
export function exitOf(child: ChildProcess): Promise<number> {
  return new Promise((resolve) => {
    child.once('exit', (code, signal) => resolve(signal ? -constants.signals[signal] : (code ?? 1)));
  });
}

/** Starts a program on the controller that stands for a process on a host. */
export async function startChild(
  [program = '', ...args]: readonly string[],
  options: ChildOptions,
): Promise<HostProcess> {
  const child = spawn(program, args, { cwd: options.directory, env: options.environment, detached: options.detached });
  const exit = exitOf(child);
  await once(child, 'spawn').catch((error: unknown) => {
    throw fromSystemError(error, program);
  });
  const { stdin, stdout, stderr } = child;
  child.on('error', ignore);
  stdin.on('error', ignore);
  const ended = exit.then(async (rc) => {
    await drained([stdout, stderr]);
    return rc < 0 || rc === options.lostCode ? undefined : rc;
  });
  const close = (): void => {
    for (const stream of [stdin, stdout, stderr]) stream.destroy();
    child.kill();
    child.unref();
  };
  return { stdin, stdout, stderr, ended, close };
}

/**
 * The words that run a program which keeps the terminal, to ask its questions on, but outlives Ctrl-C.
 * It carries the connection over which the run then ends its commands.
 */
export function deafToInterrupt(argv: readonly string[]): string[] {
  return ['/bin/sh', '-c', `trap '' INT; exec "$@"`, 'sh', ...argv];
}

/** Ends a child and all that it started. */
export async function endTree({ pid, exitCode, signalCode }: ChildProcess): Promise<void> {
  if (pid === undefined || exitCode !== null || signalCode !== null) return;
  await once(spawn('/bin/sh', ['-c', `${SIGNAL_TREE}_u_signal_tree TERM ${pid}`], { stdio: 'ignore' }), 'exit');
}
