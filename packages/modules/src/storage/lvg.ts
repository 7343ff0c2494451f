import { defineModule, type Host, type ModuleContext, ModuleFailure, type ParamsOf } from '@understudy/core';
import { READ_ONLY, runChecked, when, wordsOf } from '../shared/commands.ts';
import { statThrough } from '../shared/files/attributes.ts';
import { growPhysicalVolume, listPhysicalVolumes, renewUuid } from './lvm/physical-volumes.ts';
import { change, columns, isActive, report } from './lvm/tools.ts';

const parameters = {
  properties: {
    vg: { type: 'string', description: 'The volume group.' },
    pvs: {
      type: 'array',
      items: { type: 'string' },
      description: 'Its devices. Each new one is made a physical volume.',
    },
    state: {
      type: 'string',
      enum: ['absent', 'present', 'active', 'inactive'],
      default: 'present',
      description: '`active` and `inactive` also switch its volumes on or off, now and at boot.',
    },
    force: { type: 'boolean', default: false, description: 'Remove it even if it has logical volumes.' },
    pesize: {
      type: 'string',
      default: '4',
      description: 'The size of an extent in a new group. Without a unit, in MiB.',
    },
    pv_options: { type: 'string', default: '', description: 'Options for `pvcreate`.' },
    vg_options: { type: 'string', default: '', description: 'Options for `vgcreate`.' },
    pvresize: { type: 'boolean', default: false, description: 'Grow its physical volumes to fill their devices.' },
    remove_extra_pvs: {
      type: 'boolean',
      default: true,
      description: 'Take devices that are not in `pvs` out of the group.',
    },
    reset_vg_uuid: { type: 'boolean', default: false, description: 'Give the group a new UUID, at every run.' },
    reset_pv_uuid: { type: 'boolean', default: false, description: 'Likewise its physical volumes.' },
  },
  required: ['vg'],
  requiredIf: [{ name: 'reset_pv_uuid', value: true, requires: ['pvs'] }],
} as const;

type Context = ModuleContext<ParamsOf<typeof parameters>>;

const AUTOACTIVATION = '--setautoactivation';

export default defineModule({
  name: 'community.general.lvg',
  summary: 'Creates, extends, reduces or removes a volume group of LVM.',
  notes: [
    'As in Ansible, check mode reports the removal of a group that a real run would refuse to remove without `force`.',
  ],
  parameters,
  supportsCheckMode: true,

  async run(context) {
    const { params, host } = context;
    const { vg, pvs = [], state } = params;
    const group = (await report(host, ['vgs', ...columns('vg_name', 'lv_count')])).find(([name]) => name === vg);
    if (state === 'absent') {
      if (group) await remove(context, group[1] === '0');
      return { changed: group !== undefined };
    }
    if (!group && pvs.length === 0) throw new ModuleFailure('No physical volumes given.');
    const wanted = await Promise.all(pvs.map((path) => host.realPath(path)));
    const members = await membersOf(context, wanted);
    if (!group) {
      await create(context, wanted);
      return { changed: true };
    }
    const switched = state !== 'present' && (await switchVolumes(context, state === 'active'));
    if (params.reset_vg_uuid && !context.checkMode) await runChecked(host, ['vgchange', '-u', vg]);
    const maintained = wanted.length > 0 && (await maintain(context, members));
    const regrouped = wanted.length > 0 && (await regroup(context, members, wanted));
    return { changed: switched || params.reset_vg_uuid || maintained || regrouped };
  },
});

/** The group's devices as they are. It refuses wanted ones that are missing, or that another group has. */
async function membersOf({ host, params: { vg, pvs = [] } }: Context, wanted: readonly string[]): Promise<string[]> {
  for (const device of wanted)
    if (!(await statThrough(host, device))) throw new ModuleFailure(`Device ${device} not found.`);
  const volumes = await listPhysicalVolumes(host, vg, [...new Set([...wanted, ...pvs])]);
  const taken = volumes.find(({ device, group }) => wanted.includes(device) && group !== '' && group !== vg);
  if (taken) throw new ModuleFailure(`Device ${taken.device} is already in ${taken.group} volume group.`);
  return volumes.filter(({ group }) => group === vg).map(({ device }) => device);
}

async function remove({ host, params: { vg, force }, checkMode }: Context, isEmpty: boolean): Promise<void> {
  if (checkMode) return;
  if (!isEmpty && !force) throw new ModuleFailure(`Refuse to remove non-empty volume group ${vg} without force=true`);
  await change(host, ['vgremove', '--force', vg], `Failed to remove volume group ${vg}`);
}

async function knowsAutoactivation(host: Host, program: string): Promise<boolean> {
  return (await runChecked(host, [program, '--help'], READ_ONLY)).stdout.includes(AUTOACTIVATION);
}

async function initialise({ host, params }: Context, devices: readonly string[]): Promise<void> {
  for (const device of devices)
    await change(
      host,
      ['pvcreate', ...wordsOf(params.pv_options), '-f', device],
      `Creating physical volume '${device}' failed`,
    );
}

async function create(context: Context, devices: readonly string[]): Promise<void> {
  const { host, params, checkMode } = context;
  if (checkMode) return;
  const { vg, state } = params;
  const options = wordsOf(params.vg_options);
  const setsBoot =
    state !== 'present' && !options.includes(AUTOACTIVATION) && (await knowsAutoactivation(host, 'vgcreate'));
  await initialise(context, devices);
  const argv = [
    'vgcreate',
    ...options,
    ...when(setsBoot, AUTOACTIVATION, state === 'active' ? 'y' : 'n'),
    '-s',
    params.pesize,
    vg,
    ...devices,
  ];
  await change(host, argv, `Creating volume group '${vg}' failed`);
}

async function switchVolumes({ host, params: { vg }, checkMode }: Context, on: boolean): Promise<boolean> {
  const hasBootSetting = await knowsAutoactivation(host, 'vgchange');
  const rows = await report(host, ['vgs', ...columns('lv_attr', ...when(hasBootSetting, 'autoactivation')), vg]);
  const stale = [
    ...when(hasBootSetting && rows.some(([, atBoot]) => atBoot === 'enabled') !== on, AUTOACTIVATION),
    ...when(
      rows.some(([attributes = '']) => attributes !== '' && isActive(attributes) !== on),
      '--activate',
    ),
  ];
  if (!checkMode) for (const setting of stale) await runChecked(host, ['vgchange', setting, on ? 'y' : 'n', vg]);
  return stale.length > 0;
}

async function maintain(context: Context, members: readonly string[]): Promise<boolean> {
  const { pvresize, reset_pv_uuid } = context.params;
  let changed = false;
  for (const device of members) {
    const grew = pvresize && (await growPhysicalVolume(context, device));
    if (reset_pv_uuid) await renewUuid(context, device);
    changed ||= grew || reset_pv_uuid;
  }
  return changed;
}

async function regroup(context: Context, members: readonly string[], wanted: readonly string[]): Promise<boolean> {
  const { host, params, checkMode } = context;
  const { vg } = params;
  const joining = [...new Set(wanted)].filter((device) => !members.includes(device));
  const leaving = params.remove_extra_pvs ? members.filter((device) => !wanted.includes(device)) : [];
  if (joining.length > 0 && !checkMode) {
    await initialise(context, joining);
    await change(host, ['vgextend', vg, ...joining], `Unable to extend ${vg} by ${joining.join(' ')}.`);
  }
  if (leaving.length > 0 && !checkMode)
    await change(host, ['vgreduce', '--force', vg, ...leaving], `Unable to reduce ${vg} by ${leaving.join(' ')}.`);
  return joining.length + leaving.length > 0;
}
