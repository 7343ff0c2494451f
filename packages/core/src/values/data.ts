import { type Dict, Float, PyObject, Tuple, type Value } from './value.ts';

/** Values as TypeScript code likes to write them: with plain objects, and `undefined` for "leave out". */
export type Data = Value | undefined | readonly Data[] | DataObject;

export interface DataObject {
  readonly [key: string]: Data;
}

export function toValue(data: Data): Value {
  if (data === undefined) return null;
  if (typeof data === 'number') return Number.isSafeInteger(data) ? data : new Float(data);
  if (typeof data !== 'object' || data === null) return data;
  if (data instanceof Map || data instanceof Float || data instanceof Tuple || data instanceof PyObject) return data;
  return isList(data) ? data.map(toValue) : toDict(data);
}

export function toDict(data: DataObject): Dict {
  const dict: Dict = new Map();
  for (const [key, member] of Object.entries(data)) {
    if (member !== undefined) dict.set(key, toValue(member));
  }
  return dict;
}

function isList(data: Data): data is readonly Data[] {
  return Array.isArray(data);
}
