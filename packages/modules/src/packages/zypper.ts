import { type CommandResult, defineModule, evenInCheckMode, type ModuleContext, ModuleFailure } from '@understudy/core';
import { PLAIN_LOCALE, READ_ONLY, readText, runTool, when } from '../shared/commands.ts';
import { ZYPPER_PARAMETERS, type ZypperParams } from './zypper/parameters.ts';
import { messagesIn, readRequest, type Solvable, solvablesIn, type Verb, zypperCommand } from './zypper/protocol.ts';

type Context = ModuleContext<ZypperParams>;
type ZypperResult = CommandResult & { readonly cmd: string[]; readonly solvables: Solvable[] };

/** Exit codes, from zypper(8). */
const [REBOOT_NEEDED, RESTART_NEEDED, NOT_FOUND, REPOSITORY_SKIPPED, SCRIPT_FAILED] = [102, 103, 104, 106, 107];
const TRANSACTIONAL = '/usr/sbin/transactional-update';

export default defineModule({
  name: 'community.general.zypper',
  summary: "Installs, upgrades and removes SUSE's packages.",
  notes: ['`transactional-update` is not tested.'],
  parameters: ZYPPER_PARAMETERS,
  returns: { cmd: 'The command that was run.', rc: 'Its exit code.' },
  supportsCheckMode: true,

  async run(context) {
    const { params, checkMode, diffMode } = context;
    const { state, update_cache } = params;
    const name = params.name.filter(Boolean);
    if (update_cache && !checkMode) await zypper(context, 'refresh', []);
    const step = await plan(context, name);
    if (step === undefined) return { changed: false, name, state, update_cache, rc: 0 };
    const { solvables, stdout, stderr, rc, cmd } = await zypper(context, ...step);
    const changed = solvables.length > 0;
    const diff = diffMode
      ? {
          prepared: solvables
            .map(({ list, attributes }) => `${list}: ${attributes.name} ${attributes.edition}\n`)
            .join(''),
        }
      : undefined;
    return { changed, failed: false, name, state, update_cache, rc, cmd, diff, ...(changed && { stdout, stderr }) };
  },
});

/** The command and its operands. Undefined when there is nothing to do. */
async function plan(context: Context, names: readonly string[]): Promise<[Verb, string[]] | undefined> {
  const { state, type } = context.params;
  const removes = state === 'absent' || state === 'removed';
  if (names.length === 1 && names[0] === '*') {
    if (removes) throw new ModuleFailure("Can not remove '*'.");
    if (state === 'dist-upgrade') return [state, []];
    if (state === 'latest') return [type === 'patch' ? 'patch' : 'update', []];
  }
  if (state === 'dist-upgrade') throw new ModuleFailure('Can not dist-upgrade specific packages.');
  const files = names.filter((name) => name.includes('://') || name.endsWith('.rpm'));
  const requests = names.filter((name) => !files.includes(name)).map((name) => readRequest(name, !removes));
  if (removes && requests.some(({ install }) => install))
    throw new ModuleFailure("Can not combine '+' prefix with state=remove/absent.");
  if (removes && files.length > 0) throw new ModuleFailure('Can not remove via URL.');
  if (removes && type === 'patch') throw new ModuleFailure('Can not remove patches.');

  // Whether a version is met, or is the newest, only the solver can tell.
  const judged = state === 'latest' ? [] : requests.filter(({ version }) => removes || version === '');
  const installed = await installedOf(
    context,
    judged.map(({ name }) => name),
  );
  const due = requests.filter(
    (request) => !judged.includes(request) || installed.includes(request.name) !== request.install,
  );
  if (due.length + files.length === 0) return undefined;
  const operands = due.map(({ name, version, install }) => `${removes ? '' : install ? '+' : '-'}${name}${version}`);
  const pins = when(
    !removes && !context.params.oldpackage && due.some(({ version }) => version !== ''),
    '--oldpackage',
  );
  return [removes ? 'remove' : 'install', [...pins, '--', ...files, ...operands]];
}

async function installedOf(context: Context, names: readonly string[]): Promise<(string | undefined)[]> {
  const found = names.length === 0 ? [] : (await zypper(context, 'search', names)).solvables;
  return found.filter(({ attributes }) => attributes.status === 'installed').map(({ attributes }) => attributes.name);
}

async function zypper(context: Context, verb: Verb, operands: readonly string[], again = true): Promise<ZypperResult> {
  const { host, params, checkMode } = context;
  const cmd = [
    ...(verb === 'search' ? [] : await wrapper(context)),
    ...zypperCommand(params, verb, checkMode),
    ...operands,
  ];
  const result = await runTool(
    evenInCheckMode(host),
    cmd,
    verb === 'search' ? READ_ONLY : { isolated: true, environment: PLAIN_LOCALE },
  );
  const { rc, stdout } = result;
  const outcome = { ...result, cmd, solvables: solvablesIn(stdout) };
  if (rc === RESTART_NEEDED && again) {
    // zypper has upgraded itself, and the rest is still to do.
    const rest = await zypper(context, verb, operands, false);
    return { ...rest, solvables: [...outcome.solvables, ...rest.solvables] };
  }
  const fine =
    [0, REBOOT_NEEDED, RESTART_NEEDED, REPOSITORY_SKIPPED].includes(rc) ||
    (rc === SCRIPT_FAILED && params.skip_post_errors);
  if (fine || (rc === NOT_FOUND && verb === 'search')) return outcome;
  const messages = messagesIn(stdout);
  const msg = (rc === NOT_FOUND ? messages.at(-1) : undefined) ?? `Zypper run command failed with return code ${rc}.`;
  throw new ModuleFailure(msg, { ...result, cmd, stdout: params.simple_errors ? messages.join('\n') : stdout });
}

/** On a read-only root, as MicroOS has, changes go into a new snapshot. */
async function wrapper({ host }: Context): Promise<string[]> {
  const [tool, mounts = ''] = await Promise.all([host.stat(TRANSACTIONAL), readText(host, '/proc/mounts')]);
  return when(
    tool && /^\S+ \/ btrfs ro\b/m.test(mounts),
    TRANSACTIONAL,
    '--continue',
    '--drop-if-no-change',
    '--quiet',
    'run',
  );
}
