import { type Host, type ModuleContext, ModuleFailure } from '@understudy/core';
import { READ_ONLY, runChecked, runTool, when } from '../../shared/commands.ts';
import { columns, lvmFailure, report, rowsIn } from './tools.ts';

export interface PhysicalVolume {
  /** With every link resolved, so that two names of one device are equal. */
  readonly device: string;
  /** Empty if it is in none. */
  readonly group: string;
}

/** Those of a group, and those among some devices. */
export async function listPhysicalVolumes(
  host: Host,
  group: string,
  devices: readonly string[],
): Promise<PhysicalVolume[]> {
  const selection = [...devices.map((device) => `pv_name = ${device}`), `vg_name = ${group}`].join(' || ');
  const argv = ['pvs', ...columns('pv_name', 'vg_name'), ...when(devices.length > 0, '--select', selection)];
  const result = await runTool(host, argv, READ_ONLY);
  if (result.rc !== 0) throw lvmFailure('Failed executing pvs command.', result);
  return Promise.all(
    rowsIn(result).map(async ([name = '', group = '']) => ({ device: await host.realPath(name), group })),
  );
}

/** Makes it use all of its device, if there is room for another extent. */
export async function growPhysicalVolume({ host, checkMode }: ModuleContext, device: string): Promise<boolean> {
  const measure = async (): Promise<number[]> => {
    const fields = columns('dev_size', 'pv_size', 'pe_start', 'vg_extent_size');
    const [row = []] = await report(host, ['pvs', '--units', 'b', '--nosuffix', ...fields, device]);
    return row.map(Number);
  };
  const [room = 0, size = 0, start = 0, extent = 0] = await measure();
  if (!(room - start - size > extent)) return false;
  if (!checkMode) await changeAndVerify(host, ['pvresize', device], measure, 'Failed executing pvresize command.');
  return true;
}

export async function renewUuid({ host, checkMode }: ModuleContext, device: string): Promise<void> {
  const read = async (): Promise<string> =>
    (await runChecked(host, ['pvs', ...columns('uuid'), device], READ_ONLY)).stdout;
  if (!checkMode) await changeAndVerify(host, ['pvchange', '-u', device], read, `PV (${device}) UUID change failed`);
}

/** These commands can fail over a trifle after they have done their work, so they are judged by their effect. */
async function changeAndVerify(
  host: Host,
  argv: readonly string[],
  read: () => Promise<unknown>,
  failure: string,
): Promise<void> {
  const before = String(await read());
  const { rc, stdout: out, stderr: err } = await runTool(host, argv);
  if (String(await read()) === before) throw new ModuleFailure(failure, { rc, err, out });
}
