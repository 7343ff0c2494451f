import {
  basename,
  defineModule,
  evenInCheckMode,
  Float,
  type ModuleContext,
  ModuleFailure,
  type ModuleResult,
  shlexSplit,
} from '@understudy/core';
import { PLAIN_LOCALE, READ_ONLY, runTool, when } from '../shared/commands.ts';
import { refuseFirst } from '../shared/refuse-first.ts';
import { parseSize, type Resizable, resizingCommand, type Size, type Space } from './lvm/size.ts';
import { change, columns, isActive, lvmFailure, rowsIn } from './lvm/tools.ts';
import { VOLUME_PARAMETERS, type VolumeParams } from './lvm/volume-parameters.ts';

type Context = ModuleContext<VolumeParams>;

interface Volume extends Resizable {
  /** LVM's `lv_attr`, which starts with `t` for a thin pool and `V` for a thin volume. */
  readonly attributes: string;
}

export default defineModule({
  name: 'community.general.lvol',
  summary: 'Creates, resizes or removes a logical volume of LVM.',
  notes: ['Check mode switches no volume on or off, where Ansible does.', 'It needs LVM 2.02.99 or later.'],
  parameters: VOLUME_PARAMETERS,
  returns: {
    vg: 'The group of a volume that existed.',
    lv: 'Its name.',
    size: 'Its size before the task, in the unit of `size`.',
  },
  supportsCheckMode: true,

  async run(context) {
    const { params, host } = context;
    const { vg, state } = params;
    const size = params.size ? parseSize(params.size, params.snapshot !== undefined) : undefined;
    const units = ['--nosuffix', '--units', size?.unit ?? 'm'];
    const reports = await Promise.all([
      runTool(host, ['vgs', ...columns('size', 'free', 'vg_extent_size'), ...units, vg], READ_ONLY),
      runTool(host, ['lvs', '-a', ...columns('lv_name', 'size', 'lv_attr'), ...units, vg], READ_ONLY),
    ]);
    const failed = reports.find(({ rc }) => rc !== 0);
    if (failed && state === 'absent') return { changed: false, stdout: `Volume group ${vg} does not exist.` };
    if (failed) throw lvmFailure(`Volume group ${vg} does not exist.`, failed);
    const [total = 0, free = 0, extent = 0] = rowsIn(reports[0])[0]?.map(Number) ?? [];
    const volumes = rowsIn(reports[1]).map(([name = '', amount, attributes = '']) => ({
      name: name.replace(/[[\]]/g, ''),
      size: Number(amount),
      attributes,
    }));

    const volume = subjectAmong(volumes, params);
    if (!volume) {
      if (state === 'present') await create(context, size, volumes);
      return { changed: state === 'present', msg: '' };
    }
    if (state === 'absent') return remove(context, volume);
    const report = { vg, lv: volume.name, size: new Float(volume.size) };
    const resized = size ? await resize(context, volume, size, { size: total, free, extent }) : false;
    if (typeof resized === 'object') return { changed: false, ...report, ...resized };
    return { changed: (await activate(context, volume)) || resized, ...report };
  },
});

/** The snapshot, the volume or the pool that the task is about. What it would be made from must exist. */
function subjectAmong(volumes: readonly Volume[], { vg, lv, snapshot, thinpool }: VolumeParams): Volume | undefined {
  const base = volumes.find(({ name }) => name === thinpool || (snapshot && name === lv));
  refuseFirst(
    [snapshot && !base, `Snapshot origin LV ${lv ?? 'None'} does not exist in volume group ${vg}.`],
    [snapshot && (thinpool || base?.attributes.startsWith('t')), 'Snapshots of thin pool LVs are not supported.'],
    [thinpool && lv && !base, `Thin pool LV ${thinpool} does not exist in volume group ${vg}.`],
  );
  return volumes.find(({ name }) => name === basename(snapshot || lv || thinpool || ''));
}

async function create(
  { host, params, checkMode }: Context,
  size: Size | undefined,
  volumes: readonly Volume[],
): Promise<void> {
  const { vg, lv, snapshot, thinpool, pvs = [] } = params;
  const isThinSnapshot = snapshot && volumes.some(({ name, attributes }) => name === lv && attributes.startsWith('V'));
  const isThin = snapshot === undefined && thinpool && lv;
  refuseFirst(
    [
      size?.sign === '-' || (size?.sign === '+' && !size.whole),
      `Bad size specification of '${size?.sign}${size?.whole ? size.text : size?.text.slice(0, -1)}' for creating LV`,
    ],
    [!size && !isThinSnapshot, 'No size given.'],
    [isThin && size?.whole, 'Thin volume sizing with percentage not supported.'],
  );
  const sizing = size ? [isThin ? '-V' : size.option, size.text] : [];
  const options = shlexSplit(params.opts ?? '');
  const args =
    snapshot === undefined
      ? [
          ...when(!!lv, '-n', lv ?? ''),
          ...sizing,
          ...options,
          ...(thinpool ? ['-T', `${vg}/${thinpool}`] : [vg, ...pvs]),
        ]
      : [...sizing, '-s', '-n', snapshot, ...options, `${vg}/${lv}`];
  await change(
    host,
    ['lvcreate', ...when(checkMode, '--test'), '--yes', ...args],
    `Creating logical volume '${lv ?? 'None'}' failed`,
  );
}

async function remove({ host, params, checkMode }: Context, { name }: Volume): Promise<ModuleResult> {
  if (!params.force) throw new ModuleFailure(`Sorry, no removal of logical volume ${name} without force=true.`);
  const argv = ['lvremove', ...when(checkMode, '--test'), '--force', `${params.vg}/${name}`];
  await change(host, argv, `Failed to remove logical volume ${name}`);
  return { changed: true };
}

/** Whether it did. If LVM finds that there is nothing to do, the task ends with the keys that are returned. */
async function resize(
  { host, params, checkMode }: Context,
  volume: Volume,
  size: Size,
  space: Space,
): Promise<boolean | ModuleResult> {
  const command = resizingCommand(volume, size, space, params);
  if (!command) return false;
  const argv = [
    ...[...command, ...when(params.resizefs, '--resizefs'), ...when(checkMode, '--test')],
    ...[size.option, size.sign + size.text, `${params.vg}/${volume.name}`, ...(params.pvs ?? [])],
  ];
  const { rc, stdout: out, stderr: err } = await runTool(evenInCheckMode(host), argv, { environment: PLAIN_LOCALE });
  const failure = `Unable to resize ${params.lv ?? 'None'} to ${size.text}`;
  if (out.includes('Reached maximum COW size')) throw new ModuleFailure(failure, { rc, err, out });
  if (rc === 0) return true;
  if ((out + err).includes('matches existing size')) return {};
  if ((out + err).includes('not larger than existing size'))
    return { msg: 'Original size is larger than requested size', err };
  throw new ModuleFailure(failure, { rc, err });
}

async function activate(
  { host, params: { vg, active }, checkMode }: Context,
  { name, attributes }: Volume,
): Promise<boolean> {
  const failure = `Failed to ${active ? '' : 'de'}activate logical volume ${name}`;
  if (!checkMode) await change(host, ['lvchange', active ? '-ay' : '-an', `${vg}/${name}`], failure);
  return isActive(attributes) !== active;
}
