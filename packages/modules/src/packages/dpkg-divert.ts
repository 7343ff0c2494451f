import { isDeepStrictEqual } from 'node:util';
import {
  type CommandResult,
  defineModule,
  type Host,
  type ModuleContext,
  ModuleFailure,
  type ParamsOf,
  unlessRefused,
} from '@understudy/core';
import { failWith, option, READ_ONLY, requireTool, runChecked, when } from '../shared/commands.ts';
import { statThrough } from '../shared/files/attributes.ts';

const parameters = {
  properties: {
    path: { type: 'string', format: 'path', description: 'The file that packages should leave alone.' },
    state: { type: 'string', enum: ['absent', 'present'], default: 'present', description: 'Whether it is diverted.' },
    divert: { type: 'string', format: 'path', description: 'Where their version goes. By default, `PATH.distrib`.' },
    holder: {
      type: 'string',
      description: 'The one package whose version is not diverted. By default `LOCAL`, which is none.',
    },
    rename: { type: 'boolean', default: false, description: 'Move the file aside, or back.' },
    force: { type: 'boolean', default: false, description: 'Do so even if that replaces another file.' },
  },
  required: ['path'],
} as const;

type Params = ParamsOf<typeof parameters>;

type Diversion = {
  readonly path: string;
  readonly state: Params['state'];
  readonly divert: string | null;
  readonly holder: string | null;
};

interface Task extends ModuleContext<Params> {
  readonly program: string;
  /** The option that leaves the file where it is. Before dpkg 1.19.1 there was none, and no need of one. */
  readonly noRename: readonly string[];
  readonly before: Diversion;
  readonly wanted: Diversion;
}

interface Work {
  readonly commands: readonly (readonly string[])[];
  readonly messages: readonly string[];
}

export default defineModule({
  name: 'community.general.dpkg_divert',
  summary: "Has dpkg install a package's file under another name.",
  parameters,
  returns: {
    diversion: 'The `path`, `state`, `divert` and `holder` as they are now.',
    commands: 'The commands that were run.',
    messages: 'What they said.',
  },
  supportsCheckMode: true,

  async run(context) {
    const { params, host, checkMode, diffMode } = context;
    const program = await requireTool(host, 'dpkg-divert');
    const [help, before] = await Promise.all([
      runChecked(host, [program, '--help'], READ_ONLY),
      observe(host, program, params.path),
    ]);
    const noRename = when(help.stdout.includes('--no-rename'), '--no-rename');
    const wanted = wantedOf(params);
    const { commands, messages } = await converge({ ...context, program, noRename, before, wanted });
    const after = checkMode ? wanted : await observe(host, program, params.path);
    const result = { changed: !isDeepStrictEqual(before, after), diversion: after, messages };
    if (!isDeepStrictEqual(after, wanted))
      throw new ModuleFailure('Unexpected error: the diversion is not as it was set.', result);
    return { ...result, commands: commands.map((argv) => argv.join(' ')), diff: diffMode ? { before, after } : {} };
  },
});

async function observe(host: Host, program: string, path: string): Promise<Diversion> {
  const ask = async (question: string): Promise<string> =>
    (await runChecked(host, [program, question, path], READ_ONLY)).stdout.trimEnd();
  const [holder, divert] = await Promise.all([ask('--listpackage'), ask('--truename')]);
  return holder ? { path, state: 'present', divert, holder } : { path, state: 'absent', divert: null, holder: null };
}

function wantedOf({ path, state, divert, holder }: Params): Diversion {
  if (state === 'absent') return { path, state, divert: null, holder: null };
  return { path, state, divert: divert || `${path}.distrib`, holder: holder || 'LOCAL' };
}

function commandFor({ program, noRename, params, wanted }: Task, rename: boolean): string[] {
  const start = [program, ...(rename ? ['--rename'] : noRename)];
  if (wanted.holder === null) return [...start, '--remove', params.path];
  const holder = wanted.holder === 'LOCAL' ? ['--local'] : ['--package', wanted.holder];
  return [...start, ...holder, ...option('--divert', params.divert || undefined), '--add', params.path];
}

function asTest([program = '', ...args]: readonly string[]): string[] {
  return [program, '--test', ...args];
}

/** dpkg-divert refuses to replace a file, and to alter a diversion. Each has its way round. */
async function converge(task: Task): Promise<Work> {
  const { host, params, checkMode, before, wanted } = task;
  const argv = commandFor(task, params.rename);
  const onlyTests = checkMode || isDeepStrictEqual(before, wanted);
  const result = await host.run(onlyTests ? asTest(argv) : argv, { readOnly: onlyTests });
  if (result.rc !== 0 && before.state === wanted.state) return redefine(task);
  const { stdout } = result.rc === 0 ? result : await renameByForce(task, argv, result);
  return { commands: [argv], messages: [stdout.trimEnd()] };
}

async function renameByForce(task: Task, argv: readonly string[], refusal: CommandResult): Promise<CommandResult> {
  const { host, params, checkMode, before, wanted } = task;
  const failure = (message: string): ModuleFailure =>
    new ModuleFailure(message, { cmd: argv.join(' '), ...refusal, diversion: before });
  const aside = wanted.divert ?? before.divert ?? '';
  const bothExist = (await Promise.all([statThrough(host, params.path), statThrough(host, aside)])).every(Boolean);
  if (!params.rename || !bothExist) throw failure('Unexpected error while changing state of the diversion.');
  if (!params.force) throw failure("Set 'force' param to True to force renaming of files.");
  if (checkMode) return refusal;
  const obstacle = params.state === 'present' ? aside : params.path;
  await host.remove(obstacle).catch(failWith(({ message }) => failure(`Failed to remove ${obstacle}: ${message}`)));
  return runChecked(host, argv);
}

async function redefine(task: Task): Promise<Work> {
  const { host, params, checkMode, program, noRename, before, wanted } = task;
  const [remove, add] = [[program, ...noRename, '--remove', params.path], commandFor(task, false)] as const;
  const say = async (argv: readonly string[]): Promise<string> =>
    (await runChecked(host, argv, { readOnly: checkMode })).stdout.trimEnd();
  if (checkMode)
    return {
      // Ansible shows `--test` only in a command that it has rebuilt without `--rename`.
      commands: [remove, add.toSpliced(1 + noRename.length, 0, ...when(params.rename, '--test'))],
      messages: [await say(asTest(remove)), 'Running in check mode'],
    };
  const messages = [await say(remove), await say(add)];
  // The package's version follows, if there is one and nothing is in its way.
  if (before.divert && wanted.divert && !(await statThrough(host, wanted.divert)))
    await unlessRefused(host.rename(before.divert, wanted.divert));
  return { commands: [remove, add], messages };
}
