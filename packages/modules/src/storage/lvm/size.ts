import { Float, ModuleFailure, toStr } from '@understudy/core';
import { refuseFirst } from '../../shared/refuse-first.ts';

/** A size as `lvcreate` takes it, such as `512`, `+2g` or `80%FREE`. */
export interface Size {
  readonly sign: '' | '+' | '-';
  readonly amount: number;
  /** What it is a percentage of, if it is one. */
  readonly whole: string | undefined;
  /** The unit in which LVM is to report, for comparing. */
  readonly unit: string;
  /** For a command line: the option, and the size without its sign. */
  readonly option: '-l' | '-L';
  readonly text: string;
}

/** In the size's unit. */
export interface Space {
  readonly size: number;
  readonly free: number;
  readonly extent: number;
}

export function parseSize(given: string, isSnapshot: boolean): Size {
  const sign = given.startsWith('+') ? '+' : given.startsWith('-') ? '-' : '';
  const text = given.slice(sign.length);
  const [, percent, whole = ''] = /^(\d+)%(.*)$/s.exec(text) ?? [];
  if (percent !== undefined) {
    refuseFirst(
      [Number(percent) > 100, 'Size percentage cannot be larger than 100%'],
      [whole === 'ORIGIN' && !isSnapshot, 'Percentage of ORIGIN supported only for snapshot volumes'],
      [!['VG', 'PVS', 'FREE', 'ORIGIN'].includes(whole), 'Specify extents as a percentage of VG|PVS|FREE|ORIGIN'],
    );
    return { sign, amount: Number(percent), whole, unit: 'm', option: '-l', text };
  }
  const [, number = '', unit = 'm'] = /^(.*?)([bskmgtpe])?$/is.exec(text) ?? [];
  if (!/^\d+(?:\.\d*)?$/.test(number)) throw new ModuleFailure(`Bad size specification of '${number}'`);
  return {
    sign,
    amount: Number(number),
    whole: undefined,
    unit: unit.toLowerCase(),
    option: '-L',
    text: number + unit,
  };
}

export interface Resizable {
  readonly name: string;
  readonly size: number;
}

interface Permissions {
  readonly shrink: boolean;
  readonly force: boolean;
}

/** The command that brings a volume to a size, if it needs one. Shrinking loses data, so it takes `force`. */
export function resizingCommand(
  volume: Resizable,
  size: Size,
  space: Space,
  { shrink, force }: Permissions,
): string[] | undefined {
  const isShare = size.whole !== undefined;
  const target = isShare ? shareOf(volume, size, space) : size.amount;
  const growth = target - volume.size;
  if (isShare && growth > 0 && growth > space.free) {
    const [required, available] = [growth, space.free].map((amount) => toStr(new Float(amount)) + size.unit);
    throw new ModuleFailure(
      `Logical Volume ${volume.name} could not be extended. Not enough free space left (${required} required / ${available} available)`,
    );
  }
  if (growth > 0 || (!isShare && size.sign === '+')) return ['lvextend'];
  // LVM rounds a share, so a volume within an extent of it is right.
  const shrinks = isShare ? shrink && -growth > space.extent : (shrink && growth < 0) || size.sign === '-';
  if (!shrinks) return undefined;
  refuseFirst(
    [isShare ? target < 1 : target === 0, `Sorry, no shrinking of ${volume.name} to 0 permitted.`],
    [!force, `Sorry, no shrinking of ${volume.name} without force=true${isShare ? '' : '.'}`],
  );
  return ['lvreduce', '--force'];
}

/** Rounded down to whole extents. */
function shareOf(volume: Resizable, { sign, amount, whole }: Size, space: Space): number {
  const share = (amount * (whole === 'VG' || whole === 'PVS' ? space.size : space.free)) / 100;
  const exact = { '': share, '+': volume.size + share, '-': volume.size - share }[sign];
  return Math.floor(exact / space.extent) * space.extent;
}
