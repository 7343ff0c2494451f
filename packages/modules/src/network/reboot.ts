import {
  type CommandResult,
  defineModule,
  type ModuleContext,
  ModuleFailure,
  type ParamsOf,
  repr,
  shellQuote,
} from '@understudy/core';
import { TaskClock } from '../shared/task-clock.ts';
import { failureToGoDown, findIn } from './power.ts';
import { afterLoggingIn, unlessLost } from './reconnect.ts';

const parameters = {
  saysInvalidOptions: true,
  properties: {
    boot_time_command: {
      type: 'string',
      default: 'cat /proc/sys/kernel/random/boot_id',
      takesNull: true,
      description: 'A command whose output differs after each boot.',
    },
    connect_timeout: {
      type: 'integer',
      aliases: ['connect_timeout_sec'],
      description: 'Seconds allowed for each connection.',
    },
    msg: {
      type: 'string',
      default: 'Reboot initiated by Ansible',
      takesNull: true,
      description: 'What logged-in users are told.',
    },
    post_reboot_delay: { type: 'integer', default: 0, description: 'Seconds to wait before looking for the host.' },
    pre_reboot_delay: {
      type: 'integer',
      default: 0,
      description: 'Seconds until the reboot, rounded down to minutes.',
    },
    reboot_command: { type: 'string', description: 'The command, with its arguments, in place of `shutdown -r`.' },
    reboot_timeout: {
      type: 'integer',
      default: 600,
      aliases: ['reboot_timeout_sec'],
      description: 'Seconds allowed for the boot, and again for the test command.',
    },
    search_paths: {
      type: 'array',
      items: { type: 'string' },
      default: ['/sbin', '/bin', '/usr/sbin', '/usr/bin', '/usr/local/sbin'],
      description: 'Where to look for the command.',
    },
    test_command: { type: 'string', default: 'whoami', description: 'A command that succeeds once the host is ready.' },
  },
} as const;

type Context = ModuleContext<ParamsOf<typeof parameters>>;

export default defineModule({
  name: 'ansible.builtin.reboot',
  summary: 'Reboots the host, and waits until it is back.',
  notes: ['It is tested on hosts whose `shutdown` stops and restarts sshd, since a container cannot boot again.'],
  parameters,
  returns: { rebooted: 'Whether the host was told to reboot.', elapsed: 'The seconds that it waited.' },
  supportsCheckMode: true,
  supportsAsync: false,

  async run(context) {
    const { params, controller, checkMode, signal } = context;
    if ((await controller.connection()).type === 'local') {
      const msg = 'Running reboot with local connection would reboot the control node.';
      throw new ModuleFailure(msg, { elapsed: 0, rebooted: false });
    }
    if (checkMode) return { changed: true, elapsed: 0, rebooted: true };
    const [before, command] = await Promise.all([bootTime(context), rebootCommand(context)]);
    const clock = new TaskClock(signal);
    await shutDown(context, command);
    await clock.pause(params.post_reboot_delay);
    const isNewBoot = ({ stdout }: CommandResult): boolean => stdout.trim() !== '' && stdout.trim() !== before;
    await awaitSuccess(context, clock, 'last boot time check', params.boot_time_command, isNewBoot);
    await awaitSuccess(context, clock, 'post-reboot test command', params.test_command, () => true);
    return { changed: true, elapsed: clock.elapsed, rebooted: true };
  },
});

function shell({ host }: Context, text: string): Promise<CommandResult> {
  return host.run(['/bin/sh', '-c', text], { isolated: true });
}

async function bootTime(context: Context): Promise<string> {
  const { rc, stdout, stderr } = await shell(context, context.params.boot_time_command);
  if (rc === 0) return stdout.trim();
  const msg = `reboot: failed to get host boot time info, rc: ${rc}, stdout: ${stdout}, stderr: ${stderr}`;
  throw new ModuleFailure(msg, { reboot: false });
}

async function rebootCommand({ params, host }: Context): Promise<string> {
  const minutes = Math.floor(Math.max(params.pre_reboot_delay, 0) / 60);
  const usual = (await host.stat('/etc/alpine-release'))
    ? 'reboot'
    : `shutdown -r ${minutes} ${shellQuote(params.msg)}`;
  const [, program = '', rest = ''] = /^(\S*)(.*)$/s.exec(params.reboot_command ?? usual) ?? [];
  if (program.startsWith('/')) return program + rest;
  const path = await findIn(host, params.search_paths, program);
  if (path) return shellQuote(path) + rest;
  throw new ModuleFailure(`Unable to find command "${program}" in search paths: ${repr([...params.search_paths])}`);
}

async function shutDown(context: Context, command: string): Promise<void> {
  const ran = await failureToGoDown(context.host, ['/bin/sh', '-c', command]);
  if (ran === undefined) return;
  const msg = `Reboot command failed. Error was: '${ran.stdout.trim()}, ${ran.stderr.trim()}'`;
  throw new ModuleFailure(msg, { elapsed: 0, rebooted: false });
}

async function awaitSuccess(
  context: Context,
  clock: TaskClock,
  what: string,
  command: string,
  accept: (result: CommandResult) => boolean,
): Promise<void> {
  const { reboot_timeout, connect_timeout } = context.params;
  const seconds = connect_timeout ?? (await context.controller.connection()).timeout;
  const limit = clock.seconds + reboot_timeout;
  const succeeded = await clock.until(limit, 1, async () => {
    const login = await afterLoggingIn(context, seconds, () => context.host.which('sh'));
    if (login instanceof Error) return undefined;
    const ran = await unlessLost(limit - clock.seconds, shell(context, command));
    return !(ran instanceof Error) && ran.rc === 0 && accept(ran) ? true : undefined;
  });
  if (succeeded) return;
  const result = { elapsed: clock.elapsed, rebooted: true };
  throw new ModuleFailure(`Timed out waiting for ${what} (timeout=${reboot_timeout})`, result);
}
