import { defineModule, type ModuleContext, ModuleFailure } from '@understudy/core';
import { SERVICE_PARAMETERS } from './parameters.ts';
import { Systemctl } from './systemctl.ts';
import { Unit } from './systemd-unit.ts';

export default defineModule({
  name: 'ansible.builtin.systemd_service',
  aliases: ['ansible.builtin.systemd'],
  summary: 'Starts, stops, enables and masks systemd units.',
  parameters: {
    properties: {
      name: { type: 'string', aliases: ['service', 'unit'], description: 'The unit.' },
      ...SERVICE_PARAMETERS,
      masked: { type: 'boolean', description: 'Whether it is barred from starting.' },
      force: { type: 'boolean', description: 'Replace links that are in the way.' },
      daemon_reload: {
        type: 'boolean',
        default: false,
        aliases: ['daemon-reload'],
        description: 'First have systemd read its units again.',
      },
      daemon_reexec: {
        type: 'boolean',
        default: false,
        aliases: ['daemon-reexec'],
        description: 'First restart systemd itself.',
      },
      scope: {
        type: 'string',
        enum: ['system', 'user', 'global'],
        default: 'system',
        description: 'Whose units these are.',
      },
      no_block: { type: 'boolean', default: false, description: 'Do not wait for the job to finish.' },
    },
    requiredOneOf: [['state', 'enabled', 'masked', 'daemon_reload', 'daemon_reexec']],
    dependentRequired: { state: ['name'], enabled: ['name'], masked: ['name'] },
  },
  returns: {
    name: 'The unit.',
    status: 'What `systemctl show` said before any change.',
    enabled: 'Whether it is enabled, if the task said.',
    state: '`started` or `stopped`, if the task gave a state.',
  },
  supportsCheckMode: true,
  plan: 'overlay',
  overlaps: true,

  async run(context) {
    const { name, state, enabled, masked, daemon_reload, daemon_reexec } = context.params;
    const wildcard = name && /[*?[]/.exec(name)?.[0];
    if (wildcard) {
      throw new ModuleFailure(
        `This module does not currently support using glob patterns, found '${wildcard}' in service name: ${name}`,
      );
    }
    const systemctl = new Systemctl(context.host, context.params);
    if (daemon_reload) await refresh(context, systemctl, 'daemon-reload');
    if (daemon_reexec) await refresh(context, systemctl, 'daemon-reexec');
    if (!name) return { name: null, changed: false, status: {} };

    const unit = await Unit.find(context, systemctl, name, enabled !== undefined || masked !== undefined);
    const remasked = masked !== undefined && (await unit.setMasked(masked));
    const reenabled = enabled !== undefined && (await unit.setEnabled(enabled));
    const restated = state !== undefined && (await unit.setState(state));
    return {
      name,
      changed: remasked || reenabled || restated,
      status: unit.status,
      enabled,
      state: state && (state === 'stopped' ? state : 'started'),
    };
  },
});

async function refresh({ checkMode }: ModuleContext, systemctl: Systemctl, verb: string): Promise<void> {
  if (checkMode) return;
  const { rc, stderr } = await systemctl.tell(verb);
  if (rc !== 0) throw new ModuleFailure(`failure ${rc} during ${verb}: ${stderr}`);
}
