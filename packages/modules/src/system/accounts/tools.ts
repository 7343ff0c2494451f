import { type CommandResult, type Host, ModuleFailure } from '@understudy/core';
import { runTool } from '../../shared/commands.ts';

/** The programs that manage accounts: shadow's `useradd`, libuser's `luseradd`, or BusyBox's `adduser`. */
export type Toolset = 'shadow' | 'libuser' | 'busybox';

/** One command that changes an account. A secret travels in `stdin`. */
export interface Step {
  readonly argv: readonly string[];
  readonly stdin?: string;
  /** What is run in its place if it fails. */
  readonly otherwise?: readonly string[];
}

export async function toolsetOf(host: Host, local: boolean): Promise<Toolset> {
  const [alpine, useradd, adduser] = await Promise.all([
    host.stat('/etc/alpine-release'),
    host.which('useradd'),
    host.which('adduser'),
  ]);
  if (alpine !== undefined || (useradd === undefined && adduser !== undefined)) return 'busybox';
  return local ? 'libuser' : 'shadow';
}

/** The account is written by then, and Ansible's one command has given it its password too. */
function failedOnlyAtHome([program]: readonly string[], { rc }: CommandResult): boolean {
  return rc === 12 && (program === 'useradd' || program === 'usermod');
}

/** Runs the steps until one fails, and gives what they printed as a result's keys. */
export async function runSteps(
  host: Host,
  name: string,
  steps: readonly Step[],
): Promise<{ readonly stdout: string | undefined; readonly stderr: string | undefined }> {
  const results: CommandResult[] = [];
  for (const { argv, stdin, otherwise } of steps) {
    let result = await runTool(host, argv, { stdin, isolated: true });
    if (result.rc !== 0 && otherwise) result = await runTool(host, otherwise, { isolated: true });
    results.push(result);
    if (result.rc !== 0 && !failedOnlyAtHome(argv, result)) break;
  }
  const failed = results.find(({ rc }) => rc !== 0);
  if (failed) throw new ModuleFailure(failed.stderr, { name, rc: failed.rc });
  const printed = (stream: 'stdout' | 'stderr'): string | undefined =>
    results.map((result) => result[stream]).join('') || undefined;
  return { stdout: printed('stdout'), stderr: printed('stderr') };
}

/** Overrides a setting of login.defs for one command. */
export function loginDefault(name: string, value: string | number | undefined): string[] {
  return value === undefined ? [] : ['-K', `${name}=${value}`];
}
