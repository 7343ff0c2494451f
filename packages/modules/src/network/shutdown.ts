import { defineModule, type ModuleContext, ModuleFailure, type ParamsOf, repr } from '@understudy/core';
import { readText } from '../shared/commands.ts';
import { assignments } from '../shared/facts/snapshot.ts';
import { failureToGoDown, findIn } from './power.ts';

const parameters = {
  properties: {
    delay: { type: 'integer', default: 0, description: 'Seconds until the shutdown, rounded down to minutes.' },
    msg: {
      type: 'string',
      default: 'Shut down initiated by Ansible',
      takesNull: true,
      description: 'What logged-in users are told.',
    },
    search_paths: {
      type: 'array',
      items: { type: 'string' },
      default: ['/sbin', '/usr/sbin', '/usr/local/sbin'],
      description: 'Where to look for `shutdown`. Without it, `systemctl poweroff` is used.',
    },
  },
} as const;

const SYSTEMCTL_PATHS = ['/bin', '/usr/bin'];

interface Command {
  readonly words: readonly string[];
  readonly message?: string;
}

export default defineModule({
  name: 'community.general.shutdown',
  summary: 'Shuts the host down.',
  notes: ['It knows the commands of Linux only. `msg` is plain text, where in Ansible a shell expands it.'],
  parameters,
  returns: { shutdown: 'Whether the host was told to shut down.', shutdown_command: 'The command.' },
  supportsCheckMode: true,

  async run(context) {
    const { host, controller, checkMode } = context;
    if (!checkMode && (await controller.connection()).type === 'local') {
      const msg = 'Running community.general.shutdown with local connection would shutdown the control node.';
      throw new ModuleFailure(msg, { elapsed: 0, shutdown: false });
    }
    const { words, message } = await commandFor(context);
    const failure = checkMode
      ? undefined
      : await failureToGoDown(host, message === undefined ? words : [...words, message]);
    if (failure)
      throw new ModuleFailure(`Shutdown command failed. Error was ${failure.stdout}, ${failure.stderr}`, {
        shutdown: false,
      });
    return {
      changed: true,
      shutdown: true,
      shutdown_command: words.join(' ') + (message === undefined ? '' : ` "${message}"`),
    };
  },
});

async function commandFor({ params, host }: ModuleContext<ParamsOf<typeof parameters>>): Promise<Command> {
  const distribution = assignments(await readText(host, '/etc/os-release')).ID;
  const program = distribution === 'alpine' ? 'poweroff' : 'shutdown';
  const path = await findIn(host, params.search_paths, program);
  if (path && program === 'poweroff') return { words: [path] };
  const minutes = Math.floor(Math.max(params.delay, 0) / 60);
  if (path) return { words: [path, '-h', `${distribution === 'void' ? '+' : ''}${minutes}`], message: params.msg };
  const systemctl = await findIn(host, SYSTEMCTL_PATHS, 'systemctl');
  if (systemctl) return { words: [systemctl, 'poweroff'] };
  throw new ModuleFailure(
    `Could not find command "${program}" in search paths: ${repr([...params.search_paths])} or systemctl command in search paths: ${repr(SYSTEMCTL_PATHS)}, unable to shutdown.`,
  );
}
