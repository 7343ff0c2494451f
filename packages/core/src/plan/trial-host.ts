import type { CommandResult, Host, RunOptions } from '../connection/host.ts';
import { type Cause, Unknown } from '../errors/unknown.ts';
import type { Module } from '../module/define.ts';
import type { ToolCall } from '../module/tool-model.ts';
import { basename } from '../values/paths.ts';
import { shellQuote } from '../values/shlex.ts';
import { decodeText } from '../values/text.ts';
import type { Machine } from './machine.ts';
import type { Author } from './overlay/overlay.ts';
import { OverlayHost } from './overlay/overlay-host.ts';
import type { World } from './world.ts';

/** What a module would do beyond its changes to the overlay. */
export class Deeds {
  /** The commands that were held back. */
  readonly commands: string[] = [];
  readonly restarts: { readonly verb: 'restart' | 'reload'; readonly service: string }[] = [];
  /** What those commands would be given besides their words. */
  readonly inputs: string[] = [];
  startsPrograms = false;
  /** It has met something that this step may have changed, and has gone on as if not. */
  metUnknown: Cause | undefined;
}

export interface TrialHostOptions {
  readonly real: Host;
  readonly machine: Machine;
  readonly world: World;
  readonly author: Author;
  readonly deeds: Deeds;
  readonly treatment: Module['plan'];
}

/** A command that is held back is taken to succeed, so that the module gets to its later steps. */
export const PRESUMED: CommandResult = { rc: 0, stdout: '', stderr: '' };

/** git would otherwise refresh its index, and Python write its bytecode, even where they only read. */
const NO_CACHES = { GIT_OPTIONAL_LOCKS: '0', PYTHONDONTWRITEBYTECODE: '1' };

/** The host that a module gets in a plan. */
export function createTrialHost(options: TrialHostOptions): OverlayHost {
  const { real, machine, world, author, treatment } = options;
  const isDryRun = treatment === 'dry run';
  return new OverlayHost({
    ...{ real, author, isDryRun, overlay: machine.overlay, folders: machine.answers.folders, contents: world.contents },
    hasPlannedAccounts: () => machine.hasPlannedAccounts(),
    onUnknown: (cause) => meetUnknown(options, cause),
    run: (argv, how, host) => runOrHoldBack(options, argv, how, host),
    async connect(address, port, how) {
      if (isDryRun || treatment === undefined) return real.connect(address, port, how);
      throw new Unknown(author);
    },
  });
}

/**
 * A module that changes things goes on, since its diff is worth seeing: else one step that may remove a file would hide
 * all that later ones write there. Its result is then unknown, as is what it leaves.
 */
function meetUnknown({ treatment, deeds }: TrialHostOptions, cause: Cause): void {
  if (treatment !== 'overlay') throw new Unknown(cause);
  deeds.metUnknown ??= cause;
}

async function runOrHoldBack(
  options: TrialHostOptions,
  argv: readonly string[],
  how: RunOptions,
  host: Host,
): Promise<CommandResult> {
  const { real, machine, world, author, deeds, treatment } = options;
  const [program = '', ...args] = argv;
  const stdin = typeof how.stdin === 'object' ? decodeText(how.stdin) : (how.stdin ?? '');
  // No model stands in for the user's own command.
  const isModelled = Object.hasOwn(world.tools, basename(program)) && (how.readOnly || treatment === 'overlay');
  const modelled =
    isModelled && (await world.tools[basename(program)]?.(toolCall(options, { args, stdin, host }, how)));
  if (modelled) return modelled;
  if (!how.readOnly && treatment === undefined) throw new Unknown(author);
  if (!how.readOnly && treatment !== 'dry run') {
    deeds.commands.push(argv.map(shellQuote).join(' '));
    deeds.inputs.push(stdin);
    return PRESUMED;
  }
  // The real tool would see such a file as it is now.
  for (const path of argv.filter((word) => word.startsWith('/'))) {
    const cause = await causeAt(machine, host, path);
    if (cause) throw new Unknown(cause);
  }
  return real.run(argv, { ...how, environment: { ...NO_CACHES, ...how.environment } });
}

/** The step that would have made, rewritten or removed what a path leads to. */
async function causeAt({ overlay }: Machine, host: Host, path: string): Promise<Cause | undefined> {
  if (overlay.isEmpty) return undefined;
  const real = await host.realPath(path);
  const planned = overlay.paths.get(real);
  const after = planned && overlay.inodeOf(planned);
  const isKept =
    after?.type === 'directory' ? planned?.original?.type === after.type : after?.content?.hostPath === real;
  return isKept ? undefined : overlay.causeAt(real);
}

function toolCall(
  options: TrialHostOptions,
  call: Pick<ToolCall, 'args' | 'stdin' | 'host'>,
  { environment }: RunOptions,
): ToolCall {
  const { real, machine, author, deeds } = options;
  const { host } = call;
  return {
    ...call,
    declared: machine.declarationsBy(author, (cause) => meetUnknown(options, cause)),
    async ask(argv) {
      const { commands } = machine.answers;
      const key = JSON.stringify([(await real.identity()).uid, argv]);
      const program = commands.has(key) ? undefined : await real.which(argv[0] ?? '');
      const result =
        commands.get(key) ?? (await real.run(program ? argv.with(0, program) : argv, { readOnly: true, environment }));
      commands.set(key, result);
      return result;
    },
    isPlanned: async (path) => (await causeAt(machine, host, path)) !== undefined,
    async rewrites(...paths) {
      for (const path of paths) if (!machine.overlay.unknowns.has(path)) machine.overlay.unknowns.set(path, author);
    },
    startsPrograms() {
      deeds.startsPrograms = true;
    },
    restarts: (service, verb) => deeds.restarts.push({ verb, service }),
  };
}
