import { toStr } from './repr.ts';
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
  for (const key of Object.keys(data)) {
    const member = data[key];
    if (member !== undefined) dict.set(key, toValue(member));
  }
  return dict;
}

/** What `JSON.parse` could give, and integers too large for a number. */
export type PlainData = null | boolean | number | bigint | string | PlainData[] | { [key: string]: PlainData };

/** A value as plain JavaScript. It loses the difference between `1` and `1.0`, and keys become text. */
export function toPlain(value: Value): PlainData {
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof Float) return value.value;
  if (value instanceof Map) return Object.fromEntries([...value].map(([key, each]) => [toStr(key), toPlain(each)]));
  if (value instanceof PyObject) return toPlain(value.toData?.() ?? toStr(value));
  return (Array.isArray(value) ? value : value.items).map(toPlain);
}

function isList(data: Data): data is readonly Data[] {
  return Array.isArray(data);
}
