import { Float, ModuleFailure } from '@understudy/core';
import { when } from '../../shared/commands.ts';
import { type Layout, type Partition, type Place, parseMeasure } from './layout.ts';
import type { PartedParams } from './parameters.ts';

/** As Ansible weighs the units when it compares two ends. Those that are not here count as bytes. */
const BYTES: Readonly<Record<string, number>> = {
  ...{ KB: 1e3, MB: 1e6, GB: 1e9, TB: 1e12, compact: 1e6, cyl: 1e6 },
  ...{ KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30, TiB: 2 ** 40 },
};

/** parted's commands to make the table and the partition, and to move its end. */
export function shapingScript({ disk, partitions }: Layout, params: PartedParams): string[] {
  const { number, label, fs_type, part_end } = params;
  const existing = partitions.find(({ num }) => num === number);
  const creation = [
    ...when(disk.table !== label, 'mklabel', label),
    ...when(
      disk.table !== label || !existing,
      'mkpart',
      params.part_type,
      ...when(fs_type !== undefined, fs_type ?? ''),
      params.part_start,
      part_end,
    ),
  ];
  const moves = params.resize && existing !== undefined && !endsAsWanted(existing, disk.size, params);
  return [...inUnit(creation, params), ...when(moves, 'resizepart', String(number), part_end)];
}

/** Those to name it and set its flags. */
export function markingScript(partition: Partial<Pick<Partition, 'name' | 'flags'>>, params: PartedParams): string[] {
  const { name, flags = [] } = params;
  const [number, old] = [String(params.number), partition.flags ?? []];
  // parted sets `boot` along with `esp`, and would clear both if `boot` were switched off.
  const wanted = [...new Set([...flags, ...when(flags.includes('esp'), 'boot')])];
  const script = [
    ...when(name !== undefined && name !== partition.name, 'name', number, `"${name}"`),
    ...wanted.flatMap((flag) => when(!old.includes(flag), 'set', number, flag, 'on')),
    ...old.flatMap((flag) => when(wanted.length > 0 && !wanted.includes(flag), 'set', number, flag, 'off')),
  ];
  return inUnit(script, params);
}

function inUnit(script: readonly string[], { unit }: PartedParams): string[] {
  return when(script.length > 0, 'unit', unit, ...script);
}

function endsAsWanted({ end }: Partition, diskSize: Place, { part_end, unit }: PartedParams): boolean {
  const bytes = (amount: number, of: string): number => Math.trunc(amount * (BYTES[of] ?? 1));
  const wanted = parseMeasure(part_end, unit);
  const amount = numberOf(wanted.amount);
  const target =
    wanted.unit === '%'
      ? bytes(Math.trunc((Math.trunc(numberOf(diskSize)) * amount) / 100), unit)
      : bytes(amount, wanted.unit);
  return bytes(numberOf(end), unit) === target;
}

function numberOf(place: Place): number {
  if (place instanceof Float) return place.value;
  throw new ModuleFailure('A partition cannot be resized in the unit chs.');
}
