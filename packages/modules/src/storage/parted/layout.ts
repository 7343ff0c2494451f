import { type DataObject, Float, ModuleFailure } from '@understudy/core';
import { linesOf } from '../../shared/commands.ts';

export type Place = Float | { readonly cylinder: number; readonly head: number; readonly sector: number };

export interface Measure {
  readonly amount: Place;
  readonly unit: string;
}

export type Partition = {
  readonly num: number;
  readonly begin: Place;
  readonly end: Place;
  readonly size: Place | '';
  readonly fstype: string;
  readonly name: string;
  readonly flags: readonly string[];
  readonly unit: string;
};

export interface Layout {
  readonly disk: DataObject & { readonly table: string; readonly size: Place };
  readonly partitions: readonly Partition[];
}

export function parseMeasure(text: string, defaultUnit = ''): Measure {
  const [, cylinder, head, sector] = /^(\d+),(\d+),(\d+)$/.exec(text) ?? [];
  if (cylinder)
    return { amount: { cylinder: Number(cylinder), head: Number(head), sector: Number(sector) }, unit: 'chs' };
  const [, amount, unit = defaultUnit] = /^(-?[\d.]+) *([\w%]+)?$/.exec(text) ?? [];
  if (Number.isNaN(Number(amount))) throw new ModuleFailure(`Error interpreting parted size output: '${text}'`);
  return { amount: new Float(Number(amount)), unit };
}

/** A colon within a field, as in a path below /dev/disk/by-path, has a backslash before it. */
function fieldsOf(line: string): string[] {
  return line
    .replace(/;$/, '')
    .split(/(?<!\\):/)
    .map((field) => field.replace(/\\(.)/g, '$1'));
}

/** Reads `parted --machine print`: a line for the units, one for the disk, perhaps its geometry, then the partitions. */
export function parseLayout(output: string, askedUnit: string): Layout {
  const [, head = [], ...rows] = linesOf(output).map(fieldsOf);
  const [dev, extent = '', , logical, physical, table = '', model] = head;
  const { amount: size, unit: printedUnit } = parseMeasure(extent, askedUnit);
  const unit = printedUnit.toLowerCase();
  const geometry = unit === 'cyl' || unit === 'chs' ? rows.shift() : undefined;
  const blocks = { logical_block: Number(logical), physical_block: Number(physical) };
  return {
    disk: { dev, size, unit, table, model, ...blocks, chs_info: geometry && parseGeometry(geometry) },
    partitions: rows.map((row) => parsePartition(row, unit)),
  };
}

function parseGeometry([cylinders, heads, sectors, cylinder = '']: readonly string[]): DataObject {
  const { amount, unit } = parseMeasure(cylinder);
  return {
    cylinders: Number(cylinders),
    heads: Number(heads),
    sectors: Number(sectors),
    cyl_size: amount,
    cyl_size_unit: unit.toLowerCase(),
  };
}

function parsePartition([num, begin = '', end = '', ...rest]: readonly string[], unit: string): Partition {
  const size = unit === 'chs' ? '' : parseMeasure(rest.shift() ?? '').amount;
  const [fstype = '', name = '', flags = ''] = rest;
  return {
    num: Number(num),
    begin: parseMeasure(begin).amount,
    end: parseMeasure(end).amount,
    size,
    fstype,
    name,
    flags: flags.split(', ').filter(Boolean),
    unit,
  };
}
