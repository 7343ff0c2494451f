import { Bytes } from './bytes.ts';
import { compare, equals, storedKey } from './compare.ts';
import { fault } from './fault.ts';
import { Markup } from './markup.ts';
import { isNumeric, magnitude } from './number.ts';
import { repr, typeName } from './repr.ts';
import { codePoints, sliceText, textLength } from './strings.ts';
import {
  type Dict,
  Float,
  Mapping,
  MarkedText,
  PyObject,
  Range,
  sequenceItems,
  Tuple,
  unmarked,
  type Value,
} from './value.ts';

export function isIterable(value: Value): boolean {
  if (value instanceof PyObject) return value.iterate !== undefined;
  return typeof value === 'string' || value instanceof Map || sequenceItems(value) !== undefined;
}

export function isMapping(value: Value | undefined): value is Dict | Mapping {
  return value instanceof Map || value instanceof Mapping;
}

/** A dict, or the dict that a view stands for. */
export function asDict(value: Value | undefined): Dict | undefined {
  if (value instanceof Mapping) return value.toData();
  return value instanceof Map ? value : undefined;
}

/** What a `for` loop over the value would see. */
export function iterate(value: Value): readonly Value[] {
  if (typeof value === 'string') return [...value];
  if (value instanceof Map) return [...value.keys()];
  const items = value instanceof PyObject ? value.iterate?.() : sequenceItems(value);
  if (items === undefined) throw fault(`'${typeName(value)}' object is not iterable`);
  return items;
}

export function length(value: Value): number {
  if (typeof value === 'string') return textLength(value);
  if (value instanceof Map) return value.size;
  if (!isIterable(value)) throw fault(`object of type '${typeName(value)}' has no len()`);
  return iterate(value).length;
}

/** Python's `item in container`. */
export function contains(given: Value, wanted: Value): boolean {
  const [container, item] = [unmarked(given), unmarked(wanted)];
  if (container instanceof Map) return container.has(storedKey(container, item));
  if (container instanceof Mapping) return container.has(item);
  if (typeof container === 'string') {
    if (typeof item === 'string') return container.includes(item);
    throw fault(`'in <string>' requires string as left operand, not ${typeName(item)}`, item);
  }
  if (container instanceof PyObject && container.contains) return container.contains(item);
  if (!isIterable(container)) throw fault(`argument of type '${typeName(container)}' is not iterable`);
  return iterate(container).some((each) => equals(each, item));
}

/** `container[key]`, or undefined when there is no such member. */
export function itemOf(container: Value, key: Value): Value | undefined {
  if (container instanceof MarkedText) return partOf(container, itemOf(container.text, key));
  if (container instanceof Map) {
    return Array.isArray(key) || key instanceof Map ? undefined : container.get(storedKey(container, key));
  }
  if (container instanceof PyObject && container.item) return container.item(unmarked(key));
  if (typeof key !== 'number' && typeof key !== 'boolean') return undefined;
  return (typeof container === 'string' ? codePoints(container) : sequenceItems(container))?.at(Number(key));
}

function partOf<T extends Value | undefined>(whole: MarkedText, part: T): T | Markup {
  return whole instanceof Markup && typeof part === 'string' ? new Markup(part) : part;
}

/** `container[start:stop:step]`. */
export function sliceOf(container: Value, start?: number, stop?: number, step = 1): Value {
  if (step === 0) throw fault('slice step cannot be zero');
  const cut = <T>(items: readonly T[]): T[] => {
    const mirror = (index?: number): number | undefined => (index === undefined ? undefined : -index - 1);
    const span = step > 0 ? items.slice(start, stop) : items.toReversed().slice(mirror(start), mirror(stop));
    return step === 1 ? span : span.filter((_, index) => index % step === 0);
  };
  if (container instanceof MarkedText) return partOf(container, sliceOf(container.text, start, stop, step));
  if (typeof container === 'string')
    return step === 1 ? sliceText(container, start, stop) : cut([...container]).join('');
  if (Array.isArray(container)) return cut(container);
  if (container instanceof Range) return new Range(cut(container.items), slicedBounds(container, start, stop, step));
  if (container instanceof Tuple) return new Tuple(cut(container.items));
  throw fault(`'${typeName(container)}' object is not subscriptable`, container);
}

/** A slice of a range is a range. */
function slicedBounds(
  { items, bounds }: Range,
  start: number | undefined,
  stop: number | undefined,
  step: number,
): number[] {
  const [first = 0, , stride = 1] = bounds;
  const [lowest, highest] = step > 0 ? [0, items.length] : [-1, items.length - 1];
  const clamp = (index: number): number =>
    Math.min(highest, Math.max(lowest, index < 0 ? index + items.length : index));
  const from = start === undefined ? (step > 0 ? lowest : highest) : clamp(start);
  const to = stop === undefined ? (step > 0 ? highest : lowest) : clamp(stop);
  return [first + from * stride, first + to * stride, ...(stride * step === 1 ? [] : [stride * step])];
}

/** Python's `dict(source)`: a copy of a mapping, or a dict from pairs. */
export function dictFrom(source: Value): Dict {
  const mapping = asDict(source);
  return mapping ? new Map(mapping) : update(new Map(), source);
}

/** Python's `dict.update(source)`. The pairs before a faulty one stay in the dict. */
export function update(dict: Dict, source: Value): Dict {
  // Python looks for this method first, which fails for an undefined value.
  if (source instanceof PyObject) source.attribute?.('keys');
  const mapping = asDict(source);
  for (const [index, pair] of (mapping ? pairsOf(mapping) : iterate(source)).entries()) {
    const [key, member, ...more] = iterate(pair);
    if (key === undefined || member === undefined || more.length > 0) {
      throw fault(`dictionary update sequence element #${index} has length ${length(pair)}; 2 is required`);
    }
    dict.set(storedKey(dict, key), member);
  }
  return dict;
}

export function pairsOf(dict: Dict): Tuple[] {
  return Array.from(dict, (pair) => new Tuple(pair));
}

/** Python's `sorted`: stable, in either direction. */
export function sorted<T extends Value>(
  items: readonly T[],
  keyOf: (item: T) => Value = (item) => item,
  reverse = false,
): T[] {
  const keyed = items.map((item) => ({ item, key: keyOf(item) }));
  return keyed.sort((a, b) => (reverse ? compare(a.key, b.key) * -1 : -compare(b.key, a.key))).map(({ item }) => item);
}

/** A set by Python's equality. Unlike Python's, it also takes lists and dicts. */
export class ValueSet {
  private readonly scalars = new Set<Value>();
  /** By their hashes. Those that have none may equal any other. */
  private readonly others = new Map<string | undefined, Value[]>();

  constructor(items: readonly Value[] = []) {
    for (const item of items) this.add(item);
  }

  has(item: Value): boolean {
    const scalar = scalarKey(item);
    if (scalar !== undefined) return this.scalars.has(scalar);
    const hash = hashOf(item);
    const candidates =
      hash === undefined ? [...this.others.values()] : [this.others.get(hash), this.others.get(undefined)];
    return candidates.some((bucket) => bucket?.some((each) => equals(each, item)));
  }

  /** False when it was there already. */
  add(item: Value): boolean {
    if (this.has(item)) return false;
    const scalar = scalarKey(item);
    if (scalar === undefined) this.addOther(item);
    else this.scalars.add(scalar);
    return true;
  }

  private addOther(item: Value): void {
    const hash = hashOf(item);
    const bucket = this.others.get(hash);
    if (bucket) bucket.push(item);
    else this.others.set(hash, [item]);
  }
}

/** The same text for values that are equal. Undefined for one with an object inside that decides that for itself. */
function hashOf(item: Value): string | undefined {
  const joined = (parts: (string | undefined)[]): string | undefined =>
    parts.includes(undefined) ? undefined : `(${parts})`;
  if (isNumeric(item)) return String(Number(magnitude(item)));
  if (Array.isArray(item)) return joined(item.map(hashOf));
  if (item instanceof Tuple) return joined(item.items.map(hashOf));
  if (item instanceof Map) return joined(Array.from(item, (entry) => hashOf(entry)).sort());
  return typeof item === 'string' || item === null ? String(item) : undefined;
}

function scalarKey(item: Value): Value | undefined {
  if (item instanceof Float) return item.value;
  if (item instanceof MarkedText) return item.text;
  if (item instanceof PyObject) item.assertDefined?.();
  if (typeof item === 'boolean') return Number(item);
  return typeof item !== 'object' || item === null ? item : undefined;
}

export function missingKey(key: Value): Error {
  return fault(`KeyError: ${repr(key)}`, key);
}

/** Whether the value can be looped over, and is no text, bytes or mapping. */
export function isList(value: Value): boolean {
  return typeof unmarked(value) !== 'string' && !(value instanceof Bytes) && isIterable(value) && !isMapping(value);
}
