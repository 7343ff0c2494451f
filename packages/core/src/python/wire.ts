import { UnderstudyError } from '../errors/error.ts';
import { isTemplate } from '../template/index.ts';
import { mapMembers } from '../template/runtime/values.ts';
import { Missing, undefinedValue } from '../template/undefined.ts';
import { UnsafeText, VaultedText } from '../values/marked.ts';
import { decodeText, encodeText } from '../values/text.ts';
import { isDict, Tuple, type Value } from '../values/value.ts';
import { fromWire, toWire, type Wire } from '../values/wire.ts';
import type { Vault } from '../vault/vault.ts';

/** A journal's form of a value, and one case more. runtime/understudy/wire.py is the other end. */
export type PythonWire = Wire | { undefined: string } | PythonWire[] | { dict: PythonWire[] } | { tuple: PythonWire[] };

/** Plain text that crosses may be rendered when it comes back. So text that must stay text is sealed first. */
export function sealed(value: Value): Value {
  return typeof value === 'string' && isTemplate(value) ? new UnsafeText(value) : mapMembers(value, sealed);
}

export function unsealed(value: Value): Value {
  return value instanceof UnsafeText ? value.text : mapMembers(value, unsealed);
}

export function toPython(value: Value, vault: Pick<Vault, 'decrypt'>): PythonWire {
  const encode = (each: Value): PythonWire => {
    if (Array.isArray(each)) return each.map(encode);
    if (isDict(each)) return { dict: [...each].flat().map(encode) };
    if (each instanceof Tuple) return { tuple: each.items.map(encode) };
    if (each instanceof Missing) return { undefined: each.error().message };
    return toWire(each instanceof VaultedText ? opened(each, vault) : each);
  };
  return encode(value);
}

/** One that no secret opens stays as it is, since the plugin may never read it. */
function opened(value: VaultedText, vault: Pick<Vault, 'decrypt'>): Value {
  try {
    return sealed(decodeText(vault.decrypt(encodeText(value.ciphertext), value.origin)));
  } catch (error) {
    if (error instanceof UnderstudyError) return value;
    throw error;
  }
}

export function fromPython(wire: PythonWire): Value {
  if (typeof wire !== 'object' || wire === null) return wire;
  if (Array.isArray(wire)) return wire.map(fromPython);
  if ('undefined' in wire) return undefinedValue(wire.undefined);
  if ('tuple' in wire) return new Tuple(wire.tuple.map(fromPython));
  if (!('dict' in wire)) return fromWire(wire);
  const members = wire.dict.map(fromPython);
  return new Map(members.flatMap((key, index) => (index % 2 === 0 ? [[key, members[index + 1] ?? null]] : [])));
}
