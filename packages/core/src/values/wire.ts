import { Bytes } from './bytes.ts';
import { DateTime, TimeDelta } from './datetime.ts';
import { KeptText, Secret, UnsafeText, VaultedText } from './marked.ts';
import { toStr } from './repr.ts';
import { type Dict, Float, isDict, Tuple, type Value } from './value.ts';

/**
 * A value as JSON that loses nothing. What JSON has no type for is an object with one key that names the type.
 * Journals are stored in this form, so a case may be added but never changed.
 */
export type Wire =
  | null
  | boolean
  | number
  | string
  | Wire[]
  | { dict: Wire[] }
  | { tuple: Wire[] }
  | { int: string }
  | { float: string }
  | { bytes: string }
  | { unsafe: string }
  | { vault: string }
  | { kept: string }
  | { timedelta: string }
  | { datetime: [wall: string, offset: number | null, typeName: DateTime['typeName']] };

export function toWire(value: Value): Wire {
  if (typeof value === 'bigint') return { int: String(value) };
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(toWire);
  if (isDict(value)) return { dict: [...value].flat().map(toWire) };
  if (value instanceof Tuple) return { tuple: value.items.map(toWire) };
  if (value instanceof Float) return { float: Object.is(value.value, -0) ? '-0' : String(value.value) };
  if (value instanceof Bytes) return { bytes: value.buffer.toString('base64') };
  if (value instanceof UnsafeText) return { unsafe: value.text };
  if (value instanceof VaultedText || value instanceof Secret) return { vault: value.ciphertext };
  if (value instanceof KeptText) return { kept: value.text };
  if (value instanceof TimeDelta) return { timedelta: String(value.micros) };
  if (value instanceof DateTime) return { datetime: [String(value.wall), value.offset ?? null, value.typeName] };
  return toWire(value.toData?.() ?? toStr(value));
}

export function fromWire(wire: Wire): Value {
  if (typeof wire !== 'object' || wire === null) return wire;
  if (Array.isArray(wire)) return wire.map(fromWire);
  if ('dict' in wire) return pairUp(wire.dict.map(fromWire));
  if ('tuple' in wire) return new Tuple(wire.tuple.map(fromWire));
  if ('int' in wire) return BigInt(wire.int);
  if ('float' in wire) return new Float(Number(wire.float));
  if ('bytes' in wire) return new Bytes(Buffer.from(wire.bytes, 'base64'));
  if ('unsafe' in wire) return new UnsafeText(wire.unsafe);
  if ('vault' in wire) return new VaultedText(wire.vault);
  if ('kept' in wire) return new KeptText(wire.kept);
  if ('timedelta' in wire) return new TimeDelta(BigInt(wire.timedelta));
  const [wall, offset, typeName] = wire.datetime;
  return new DateTime(BigInt(wall), offset ?? undefined, typeName);
}

/** A dict's keys and values alternate. */
function pairUp(members: readonly Value[]): Dict {
  const dict: Dict = new Map();
  for (let index = 0; index < members.length; index += 2) dict.set(members[index] ?? null, members[index + 1] ?? null);
  return dict;
}
