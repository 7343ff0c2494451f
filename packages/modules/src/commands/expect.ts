import {
  defineModule,
  HostError,
  joinPath,
  type ModuleContext,
  ModuleFailure,
  type ParamsOf,
  rstrip,
} from '@understudy/core';
import { statThrough } from '../shared/files/attributes.ts';
import { now, timesSince } from './command/times.ts';
import { Dialogue, splitCommand } from './expect/dialogue.ts';
import { Terminal } from './expect/terminal.ts';

const parameters = {
  properties: {
    command: { type: 'string', description: 'The program and its arguments. No shell reads them.' },
    responses: {
      type: 'object',
      description:
        'Regular expressions, each with the line to type when it appears, or with a list of lines to use in turn.',
    },
    chdir: { type: 'string', format: 'path', description: 'The folder to run it in.' },
    creates: { type: 'string', format: 'path', description: 'Do not run it if this path exists.' },
    removes: { type: 'string', format: 'path', description: 'Run it only if this path exists.' },
    timeout: {
      type: 'integer',
      default: 30,
      takesNull: true,
      description: 'Seconds to wait for the next question, or for the end. `null` is no limit.',
    },
    echo: { type: 'boolean', default: false, description: 'Show what is typed in the output.' },
  },
  required: ['command', 'responses'],
} as const;

type Context = ModuleContext<ParamsOf<typeof parameters>>;

export default defineModule({
  name: 'ansible.builtin.expect',
  summary: 'Runs a program on a terminal, and answers its questions.',
  notes: [
    "The host needs util-linux's `script`, or else Python 3. It does not need pexpect.",
    'A program that a signal ends has an `rc` of 128 and the signal, where Ansible reports a timeout.',
  ],
  parameters,
  returns: {
    cmd: 'As given.',
    rc: 'The exit code, or null after a timeout.',
    stdout: 'All that the terminal showed.',
    start: 'When it started.',
    end: 'When it ended.',
    delta: 'How long it took.',
  },
  plan: 'command',

  async run(context) {
    const { params, args, host } = context;
    const { command: cmd, echo } = params;
    const argv = splitCommand(cmd);
    if (argv.length === 0) throw new ModuleFailure('no command given', { rc: 256 });
    const dialogue = new Dialogue(params.responses);
    const reason = await reasonToSkip(context);
    if (reason) return { changed: false, cmd, rc: 0, stdout: `skipped, since ${reason}` };
    await refuseMissingProgram(context, argv[0] ?? '');

    const start = now();
    const terminal = await Terminal.open(host, argv, { cwd: params.chdir || undefined, echo });
    await converse(terminal, dialogue, args.get('timeout') === null ? Number.POSITIVE_INFINITY : params.timeout);
    const rc = terminal.status ?? null;
    const result = { changed: true, cmd, rc, stdout: rstrip(terminal.screen, '\r\n'), ...timesSince(start) };
    if (rc === 0) return result;
    throw new ModuleFailure(rc === null ? 'command exceeded timeout' : 'non-zero return code', result);
  },
});

async function reasonToSkip({ params, host }: Context): Promise<string | undefined> {
  const { chdir = '', creates, removes } = params;
  const exists = async (path: string): Promise<boolean> =>
    (await statThrough(host, joinPath(chdir, path))) !== undefined;
  if (chdir && !(await statThrough(host, chdir))) throw new HostError('ENOENT', chdir);
  if (creates && (await exists(creates))) return `${creates} exists`;
  return removes && !(await exists(removes)) ? `${removes} does not exist` : undefined;
}

async function refuseMissingProgram({ params, host }: Context, program: string): Promise<void> {
  const path = program.includes('/') ? joinPath(params.chdir ?? '', program) : program;
  if (!(await host.which(path)))
    throw new ModuleFailure(`The command was not found or was not executable: ${program}.`);
}

/** Until the program ends, or has asked nothing for this many seconds. */
async function converse(terminal: Terminal, dialogue: Dialogue, patience: number): Promise<void> {
  try {
    for (let lastAnswer = now(); ; ) {
      const answer = dialogue.nextAnswer(terminal.screen);
      if (answer !== undefined) {
        await terminal.type(answer);
        lastAnswer = now();
      } else if (terminal.status !== undefined || now() - lastAnswer > patience * 1e6) return;
      else await terminal.refresh();
    }
  } finally {
    if (terminal.status === undefined) await terminal.hangUp();
  }
}
