import { iterate } from '../../values/collections.ts';
import { fault } from '../../values/fault.ts';
import { toStr, typeName } from '../../values/repr.ts';
import { type Dict, isDict, type Value } from '../../values/value.ts';
import { unsealed } from '../wire.ts';

// The arguments of a question come from a plugin's code, so their types are checked.

export function dictOf(value: Value | undefined): Dict {
  if (isDict(value)) return value;
  throw fault(`a dictionary was expected, not ${typeName(value ?? null)}`);
}

export function textsOf(value: Value | undefined): string[] {
  return iterate(value ?? []).map(toStr);
}

export function optionalText(value: Value | undefined): string | undefined {
  return value === undefined || value === null ? undefined : toStr(value);
}

export function keywordsOf(value: Value | undefined): Map<string, Value> {
  return new Map([...dictOf(value)].map(([key, member]) => [toStr(key), unsealed(member)]));
}
