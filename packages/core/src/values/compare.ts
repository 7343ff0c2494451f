import { fault } from './fault.ts';
import { isNumeric, magnitude } from './number.ts';
import { typeName } from './repr.ts';
import { type Dict, Mapping, MarkedText, PyObject, Range, Tuple, unmarked, type Value } from './value.ts';

/** Python's `a == b`. */
export function equals(a: Value, b: Value): boolean {
  if (typeof a === typeof b && typeof a !== 'object') return a === b;
  if (a instanceof MarkedText || b instanceof MarkedText) return equals(unmarked(a), unmarked(b));
  if (a instanceof Mapping) return equals(a.toData(), b);
  if (b instanceof Mapping) return equals(a, b.toData());
  if (b instanceof PyObject) b.assertDefined?.();
  if (a instanceof PyObject) return a.equals?.(b) ?? a === b;
  if (b instanceof PyObject) return b.equals?.(a) ?? false;
  if (isNumeric(a)) return isNumeric(b) && compare(a, b) === 0;
  if (Array.isArray(a)) return Array.isArray(b) && sameItems(a, b);
  if (a instanceof Tuple) return b instanceof Tuple && typeName(a) === typeName(b) && sameItems(a.items, b.items);
  if (a instanceof Map) return b instanceof Map && sameMembers(a, b);
  return a === b;
}

/** Negative, zero or positive; NaN when a float is not a number. Throws where Python has no order. */
export function compare(a: Value, b: Value, operator = '<'): number {
  if (typeof a === 'string' && typeof b === 'string') return compareText(a, b);
  if (isNumeric(a) && isNumeric(b)) {
    const [x, y] = [magnitude(a), magnitude(b)];
    if (x < y) return -1;
    if (x > y) return 1;
    return x <= y ? 0 : Number.NaN;
  }
  if (a instanceof MarkedText || b instanceof MarkedText) return compare(unmarked(a), unmarked(b), operator);
  if (Array.isArray(a) && Array.isArray(b)) return compareItems(a, b, operator);
  if (a instanceof Tuple && b instanceof Tuple && !(a instanceof Range || b instanceof Range))
    return compareItems(a.items, b.items, operator);
  const order = a instanceof PyObject ? a.compare?.(b) : undefined;
  if (order !== undefined) return order;
  throw fault(`'${operator}' not supported between instances of '${typeName(a)}' and '${typeName(b)}'`, a, b);
}

/** Orders by code point, which differs from JavaScript's order only around surrogates. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  let at = 0;
  while (a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

/** The key under which a dict holds, or would hold, this one: `1`, `1.0` and `True` are one key. */
export function storedKey(dict: ReadonlyMap<Value, unknown>, key: Value): Value {
  if (typeof key === 'string' || key === null || dict.has(key)) return key;
  if (key instanceof MarkedText) return key.text;
  expectHashable(key);
  if (key instanceof PyObject) key.assertDefined?.();
  // Searching for every new integer would make building a large table quadratic.
  if (typeof key === 'number' && key !== 0 && key !== 1 && dict.size > 64) return key;
  for (const each of dict.keys()) if (typeof each !== 'string' && equals(each, key)) return each;
  return key;
}

const UNHASHABLE = new Set(['list', 'dict', 'dict_keys', 'dict_items']);

/** Whether Python could put the value in a set. */
export function isHashable(value: Value): boolean {
  if (typeof value !== 'object') return true;
  return value instanceof Tuple ? value.items.every(isHashable) : !UNHASHABLE.has(typeName(value));
}

export function expectHashable(value: Value): Value {
  if (!isHashable(value)) throw fault(`unhashable type: '${typeName(value)}'`);
  return value;
}

function sameItems(a: readonly Value[], b: readonly Value[]): boolean {
  return a.length === b.length && a.every((item, index) => equals(item, b[index] ?? null));
}

function sameMembers(a: Dict, b: Dict): boolean {
  if (a.size !== b.size) return false;
  for (const [key, member] of a) {
    const other = b.get(storedKey(b, key));
    if (other === undefined || !equals(member, other)) return false;
  }
  return true;
}

function compareItems(a: readonly Value[], b: readonly Value[], operator: string): number {
  for (const [index, item] of a.entries()) {
    const other = b[index];
    if (other === undefined) break;
    if (!equals(item, other)) return compare(item, other, operator);
  }
  return a.length - b.length;
}
