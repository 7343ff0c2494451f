import {
  type Dict,
  type Host,
  HostError,
  joinPath,
  type ModuleContext,
  ModuleFailure,
  type ModuleResult,
  rstrip,
  unlessRefused,
} from '@understudy/core';
import { cannotStart, READ_ONLY, withBytes } from '../../shared/commands.ts';
import { isSince } from '../../shared/era.ts';
import { escapeGlob } from '../../shared/paths.ts';
import type { CommandParams } from './parameters.ts';
import { now, timesSince } from './times.ts';

/** A command as the task gave it, and the words that run it. */
export interface Command {
  readonly shown: string | readonly string[];
  readonly argv: readonly string[];
}

type Context = ModuleContext<CommandParams>;

const NOT_RUN = {
  changed: false,
  stdout: '',
  stderr: '',
  rc: null,
  cmd: null,
  start: null,
  end: null,
  delta: null,
} as const;
const NO_COMMAND = { ...NOT_RUN, failed: true, rc: 256, msg: 'no command given' } as const;

/** What `command` and `shell` share. `prepare` turns the task's text or words into a command. */
export async function execute(
  context: Context,
  prepare: (given: string | readonly string[]) => Promise<Command>,
): Promise<ModuleResult | Dict> {
  const { params, asyncSeconds } = context;
  if (params._raw_params && params.cmd !== undefined)
    throw new ModuleFailure('parameters are mutually exclusive: _raw_params|cmd');
  const text = params._raw_params || params.cmd;
  const argv = params.argv?.length ? params.argv : undefined;
  const isCommand = text?.trim() || (text && (await isSince(context.controller, '2.20')));
  const given = isCommand ? text : argv;
  if (given === undefined) return NO_COMMAND;
  if (text && argv) return { ...NOT_RUN, failed: true, rc: 256, msg: 'only command or argv can be given, not both' };
  const command = await prepare(given);
  if (command.argv.length === 0) return NO_COMMAND;
  const settled = await withoutRunning(context, command);
  if (asyncSeconds === undefined) return settled ?? run(context, command);
  const { startJob } = await import('./job.ts');
  return startJob(
    context,
    settled ? { result: settled } : { ...command, stdin: inputOf(params), seconds: asyncSeconds },
  );
}

function inputOf({ stdin, stdin_add_newline }: CommandParams): string | undefined {
  return stdin ? stdin + (stdin_add_newline ? '\n' : '') : undefined;
}

/** The result, if `creates`, `removes` or check mode settles it. */
async function withoutRunning(context: Context, { shown: cmd }: Command): Promise<ModuleResult | undefined> {
  const { params, host, checkMode, asyncSeconds } = context;
  const { chdir, creates, removes } = params;
  if (!creates && !removes && !checkMode && asyncSeconds === undefined) return undefined;
  const folder = escapeGlob(chdir ?? '');
  const matches = async (pattern: string): Promise<boolean> => (await host.glob(joinPath(folder, pattern))).length > 0;
  const [entered, created, present] = await Promise.all([
    chdir ? host.stat(chdir, { follow: true }) : undefined,
    creates ? matches(creates) : false,
    removes ? matches(removes) : true,
  ]);
  if (chdir && entered?.type !== 'directory')
    return noFolder(cmd, new HostError(entered ? 'ENOTDIR' : 'ENOENT', chdir));
  const base = { ...NOT_RUN, cmd, rc: 0 };
  if (created || !present) {
    const [path, state] = created ? [creates, 'exists'] : [removes, 'does not exist'];
    const msg = `${checkMode ? 'Would' : 'Did'} not run command since '${path}' ${state}`;
    return { ...base, msg, stdout: `skipped, since ${path} ${state}` };
  }
  if (!checkMode) return undefined;
  const verdict = creates || removes ? { changed: true } : { skipped: true };
  return { ...base, ...verdict, msg: 'Command would have run if not in check mode' };
}

async function run({ params, host, controller }: Context, { shown: cmd, argv }: Command): Promise<ModuleResult> {
  const cwd = params.chdir || undefined;
  const trim = (output: string): string => (params.strip_empty_ends ? rstrip(output, '\r\n') : output);
  let start = now();
  try {
    // An empty name leads to a folder on PATH.
    if (argv[0] === '') throw new HostError('EACCES', '');
    await refuseBareScript(host, argv[0] ?? '', cwd);
    const { rc, stdout, stderr } = await host.run(argv, {
      cwd,
      stdin: inputOf(params),
      isolated: true,
      isLast: true,
      onStart: () => {
        start = now();
      },
      onOutput: controller.onOutput,
    });
    const times = timesSince(start);
    const verdict = rc === 0 ? { msg: '' } : { failed: true, msg: 'non-zero return code' };
    return { changed: true, stdout: trim(stdout), stderr: trim(stderr), rc, cmd, ...times, ...verdict };
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    // A folder that is named as the program too can be entered, but not run.
    const isOfFolder = error.path === cwd && !(argv[0] === cwd && error.code === 'EACCES');
    return isOfFolder ? noFolder(cmd, error) : cannotStart(argv, error);
  }
}

/**
 * The kernel does not run text without `#!`, and so neither does Ansible, where our shell would run it itself.
 * Finding out costs a round trip, which the system's own programs are spared.
 */
async function refuseBareScript(host: Host, program: string, cwd: string | undefined): Promise<void> {
  if (!program.includes('/') || /^\/(usr|s?bin|opt\/bin)\//.test(program)) return;
  const path = joinPath(cwd ?? '', program);
  const [info, head] = await Promise.all([
    unlessRefused(host.stat(path, { follow: true })),
    unlessRefused(host.run(['head', '-c', '128', '--', path], READ_ONLY)),
  ]);
  if (info?.executable && head?.rc === 0 && !/^#!|\0/.test(head.stdout)) throw new HostError('ENOEXEC', program);
}

function noFolder(cmd: Command['shown'], error: HostError): ModuleResult {
  return { ...NOT_RUN, cmd, failed: true, msg: `Unable to change directory before execution: ${withBytes(error)}` };
}
