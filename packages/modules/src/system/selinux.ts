import { defineModule, type ModuleContext, ModuleFailure, type ParamsOf } from '@understudy/core';
import { READ_ONLY, readText, runChecked, tryTool } from '../shared/commands.ts';
import { TextFile } from '../shared/files/text-file.ts';

const CONFIG = '/etc/selinux/config';

const parameters = {
  properties: {
    state: { type: 'string', enum: ['enforcing', 'permissive', 'disabled'], description: 'The mode.' },
    policy: {
      type: 'string',
      description: 'The policy, such as `targeted`. It is needed unless the mode is `disabled`.',
    },
    configfile: { type: 'string', default: CONFIG, aliases: ['conf', 'file'], description: 'The configuration file.' },
    update_kernel_param: {
      type: 'boolean',
      default: false,
      description: 'Also see to `selinux=0` on the boot line, with `grubby`.',
    },
  },
  required: ['state'],
} as const;

type Params = ParamsOf<typeof parameters>;

export interface Observed {
  readonly config: string;
  readonly mode: Params['state'];
  /** The policy that the system's own configuration names. */
  readonly policy: string;
  /** The output of `grubby --info=ALL`, if it is wanted and to be had. */
  readonly kernels: string | undefined;
}

interface Plan {
  readonly policy: string | undefined;
  readonly config: string;
  readonly commands: string[][];
  readonly messages: string[];
  readonly warning: string | undefined;
}

export default defineModule({
  name: 'ansible.posix.selinux',
  summary: 'Sets the mode and policy of SELinux, now and for the next boot.',
  notes: ['`update_kernel_param` is tested only as data, against the manual of `grubby`.'],
  parameters,
  returns: {
    msg: 'What was changed.',
    configfile: 'As given.',
    policy: 'The policy.',
    state: 'As given.',
    reboot_required: 'Whether the mode takes a reboot to come into effect.',
  },
  supportsCheckMode: true,

  async run(context) {
    const { params, host, checkMode, controller } = context;
    const { configfile, state } = params;
    const [file, observed] = await observe(context);
    const { policy, config, commands, messages, warning } = planSelinux(params, observed);
    if (warning !== undefined) controller.warn(warning);
    if (
      !checkMode &&
      policy !== setting(observed.config, 'SELINUXTYPE') &&
      !(await host.stat(`/etc/selinux/${policy}/policy`))
    )
      throw new ModuleFailure(`Policy ${policy} does not exist in /etc/selinux/`);
    for (const argv of checkMode ? [] : commands) await runChecked(host, argv);
    if (config !== observed.config) await file.save(config);
    const changed = messages.length + commands.length > 0;
    return {
      changed,
      msg: messages.join(', '),
      configfile,
      policy: policy ?? null,
      state,
      reboot_required: warning !== undefined,
    };
  },
});

async function observe(context: ModuleContext<Params>): Promise<[TextFile, Observed]> {
  const { host, params } = context;
  const [file, system, enforce, grubby] = await Promise.all([
    TextFile.open(context, params.configfile),
    readText(host, CONFIG),
    readText(host, '/sys/fs/selinux/enforce'),
    params.update_kernel_param ? tryTool(host, ['grubby', '--info=ALL'], READ_ONLY) : undefined,
  ]);
  if (file.text === undefined) {
    const details = 'Please install SELinux-policy package, if this package is not installed previously.';
    throw new ModuleFailure(`Unable to find file ${params.configfile}`, { details });
  }
  if (grubby && grubby.rc !== 0) throw new ModuleFailure('unable to run grubby');
  const mode = enforce === undefined ? 'disabled' : enforce.trim() === '1' ? 'enforcing' : 'permissive';
  return [
    file,
    { config: file.text, mode, policy: setting(system ?? '', 'SELINUXTYPE') ?? 'targeted', kernels: grubby?.stdout },
  ];
}

function setting(config: string, name: string): string | undefined {
  return new RegExp(`^${name}=(.*)$`, 'm').exec(config)?.[1]?.trim();
}

function withSetting(config: string, name: string, value: string): string {
  if (setting(config, name) === undefined) return `${config.replace(/(?<=[^\n])$/, '\n')}${name}=${value}\n`;
  return config.replace(new RegExp(`^${name}=.*`, 'gm'), () => `${name}=${value}`);
}

export function planSelinux(params: Params, observed: Observed): Plan {
  const { state, configfile } = params;
  if (state !== 'disabled' && !params.policy) throw new ModuleFailure("Policy is required if state is not 'disabled'");
  const [oldState, oldPolicy] = [setting(observed.config, 'SELINUX'), setting(observed.config, 'SELINUXTYPE')];
  const policy = params.policy || oldPolicy;
  const change = (what: string, from: string | undefined, to: string | undefined): string[] =>
    from === to || to === undefined ? [] : [`${what} changed from '${from ?? 'None'}' to '${to}'`];
  const { mode, warning } = nextMode(observed.mode, state);
  const [boots, shouldBoot] = [kernelState(observed.kernels), state === 'disabled' ? state : 'enabled'];
  const editsKernel = boots !== undefined && boots !== shouldBoot;
  const typed =
    policy === undefined || policy === oldPolicy
      ? observed.config
      : withSetting(observed.config, 'SELINUXTYPE', policy);
  return {
    policy,
    warning,
    config: state === oldState ? typed : withSetting(typed, 'SELINUX', state),
    commands: [
      ...(mode === observed.mode ? [] : [['setenforce', mode === 'enforcing' ? '1' : '0']]),
      ...(editsKernel
        ? [['grubby', '--update-kernel=ALL', state === 'disabled' ? '--args' : '--remove-args', 'selinux=0']]
        : []),
    ],
    messages: [
      ...change('Running SELinux policy', observed.policy, policy),
      ...change(`SELinux policy configuration in '${configfile}'`, oldPolicy, policy),
      ...(warning === undefined ? change('SELinux state', observed.mode, state) : []),
      ...change('Config SELinux state', oldState, state),
      ...(editsKernel ? change('Kernel SELinux state', boots, shouldBoot) : []),
    ],
  };
}

/** The nearest mode that a running kernel can go to, and a warning if the rest takes a reboot. */
function nextMode(now: Params['state'], wanted: Params['state']): { mode: Params['state']; warning?: string } {
  if (now === wanted) return { mode: now };
  if (now === 'disabled') return { mode: now, warning: `Reboot is required to set SELinux state to '${wanted}'` };
  if (wanted !== 'disabled') return { mode: wanted };
  const warning =
    now === 'permissive'
      ? 'SELinux state change will take effect next reboot'
      : `SELinux state temporarily changed from '${now}' to 'permissive'. State change will take effect next reboot.`;
  return { mode: 'permissive', warning };
}

function kernelState(kernels: string | undefined): string | undefined {
  const off = [...(kernels ?? '').matchAll(/^args="(.*)"$/gm)].map(([, args = '']) =>
    args.split(' ').includes('selinux=0'),
  );
  if (off.length === 0) return undefined;
  if (off.every(Boolean)) return 'disabled';
  return off.some(Boolean) ? '<inconsistent>' : 'enabled';
}
