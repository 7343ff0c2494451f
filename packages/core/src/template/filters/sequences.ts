import { operate } from '../../values/arithmetic.ts';
import { iterate, length, sorted, ValueSet } from '../../values/collections.ts';
import { compare, equals, isHashable } from '../../values/compare.ts';
import { fault, uncaught } from '../../values/fault.ts';
import { checkLimit } from '../../values/limits.ts';
import { isString } from '../../values/marked.ts';
import { toStr } from '../../values/repr.ts';
import { expectInt } from '../../values/signature.ts';
import { reverseText } from '../../values/strings.ts';
import { truthy } from '../../values/truth.ts';
import { sequenceItems, Tuple, unmarked, type Value } from '../../values/value.ts';
import { aliased, type Context, contextual, type Plugin, type PluginTable, pure } from '../context.ts';
import { pathReader } from '../members.ts';
import { settle } from '../runtime/values.ts';
import { isUndefined, Missing, undefinedValue } from '../undefined.ts';

/** Reads `attribute` from an item, if one is given; `fallback` stands in where it is undefined. */
export function memberReader(attribute: Value = null, fallback: Value = null): (item: Value) => Value {
  const read = attribute === null ? (item: Value) => item : pathReader(attribute);
  if (fallback === null) return read;
  return (item) => {
    const member = read(item);
    return isUndefined(member) ? fallback : member;
  };
}

/** Jinja's filters ignore the case of text unless told otherwise. */
export function folding(caseSensitive: Value | undefined): (value: Value) => Value {
  if (truthy(caseSensitive)) return unmarked;
  return (value) => {
    const plain = unmarked(value);
    return typeof plain === 'string' ? plain.toLowerCase() : plain;
  };
}

function end(index: 0 | -1, which: string): Plugin {
  return pure('seq', (items) => {
    const item = iterate(items).at(index);
    return item === undefined ? undefinedValue(`No ${which} item, sequence was empty.`) : item;
  });
}

function extreme(sign: 1 | -1): Plugin {
  return contextual('value case_sensitive? attribute?', ({ environment }, value, caseSensitive, attribute) => {
    const [items, read] = [iterate(value), memberReader(attribute)];
    if (items.length === 0) return undefinedValue('No aggregated item, sequence was empty.');
    const fold = folding(caseSensitive);
    const key = (item: Value): Value => fold(read(item));
    if (environment.dialect.defersErrors) settle(items.map(read));
    return items.reduce((best, item) => (compare(key(item), key(best)) * sign > 0 ? item : best));
  });
}

function sort(
  { environment }: Context,
  value: Value,
  reverse?: Value,
  caseSensitive?: Value,
  attribute: Value = null,
): Value[] {
  const readers = (typeof attribute === 'string' ? attribute.split(',') : [attribute]).map((path) =>
    memberReader(path),
  );
  const fold = folding(caseSensitive);
  const keyOf = (item: Value): Value => readers.map((read) => fold(read(item)));
  if (environment.dialect.defersErrors && attribute !== null) settle(iterate(value).map(keyOf));
  return sorted(iterate(value), keyOf, truthy(reverse));
}

class Group extends Tuple {
  override field(name: string): Value | undefined {
    return this.items[['grouper', 'list'].indexOf(name)];
  }
}

function groupBy(
  { environment }: Context,
  value: Value,
  attribute: Value,
  fallback?: Value,
  caseSensitive?: Value,
): Value[] {
  const [read, fold] = [memberReader(attribute, fallback), folding(caseSensitive)];
  const key = (item: Value): Value => fold(read(item));
  if (environment.dialect.defersErrors) settle(iterate(value).map(read));
  const groups: [Value, ...Value[]][] = [];
  for (const item of sorted(iterate(value), key)) {
    const last = groups.at(-1);
    if (last && equals(key(last[0]), key(item))) last.push(item);
    else groups.push([item]);
  }
  return groups.map((members) => new Group([read(members[0]), members]));
}

/** A size that no batch ever has, such as a negative one, gives one batch of everything. */
function batch(value: Value, size: Value, filler: Value = null): Value[] {
  const rows: Value[][] = [];
  let row: Value[] = [];
  for (const item of iterate(value)) {
    if (equals(row.length, size)) rows.push(row.splice(0));
    row.push(item);
  }
  if (row.length === 0) return rows;
  if (filler !== null && compare(row.length, size) < 0)
    row = row.concat(iterate(operate('*', [filler], operate('-', size, row.length))));
  return [...rows, row];
}

function columns(value: Value, count: Value, filler: Value = null): Value[] {
  const [items, length] = [iterate(value), expectInt(count)];
  if (length === 0) throw uncaught('division by zero');
  checkLimit('items', length, 'The length of a list');
  const [size, longer] = [Math.floor(items.length / length), items.length % length];
  const start = (index: number): number => index * size + Math.min(index, longer);
  return Array.from({ length }, (_, index) => [
    ...items.slice(start(index), start(index + 1)),
    ...(filler !== null && index >= longer ? [filler] : []),
  ]);
}

/** Jinja's filter cannot take lists and dicts. Ansible then compares whole items, case and all. */
function unique(value: Value, caseSensitive?: Value, attribute?: Value): Value[] {
  const [items, seen, read] = [iterate(value), new ValueSet(), memberReader(attribute)];
  const canHash = items.map(read).every(isHashable);
  if (!canHash && (caseSensitive === false || truthy(attribute))) {
    throw fault(
      "Jinja2's unique filter failed and we cannot fall back to Ansible's version as it does not support the parameters supplied",
    );
  }
  const fold = folding(caseSensitive);
  return items.filter((item) => seen.add(canHash ? fold(read(item)) : item));
}

function sum(value: Value, attribute?: Value, start: Value = 0): Value {
  if (isString(start)) throw fault("sum() can't sum strings [use ''.join(seq) instead]");
  return iterate(value)
    .map(memberReader(attribute))
    .reduce((total, item) => operate('+', total, item), start);
}

export function flatten(items: readonly Value[], levels: Value = null, skipNulls = true): Value[] {
  return items.flatMap((item) => {
    if (item instanceof Missing) item.assertDefined();
    if (skipNulls && (item === null || item === 'None' || item === 'null')) return [];
    const inner = sequenceItems(item);
    if (!inner || (levels !== null && compare(levels, 1, '>=') < 0)) return [item];
    return flatten(inner, levels === null ? null : operate('-', levels, 1), skipNulls);
  });
}

export const SEQUENCE_FILTERS: PluginTable = {
  ...aliased('length count', pure('obj', length)),
  batch: pure('value linecount fill_with?', batch),
  first: end(0, 'first'),
  flatten: pure('mylist levels? skip_nulls?', (value, levels, skipNulls = true) =>
    flatten(iterate(value), levels, truthy(skipNulls)),
  ),
  groupby: contextual('value attribute default? case_sensitive?', groupBy),
  join: pure('value d? attribute?', (value, separator = '', attribute?) =>
    iterate(value).map(memberReader(attribute)).map(toStr).join(toStr(separator)),
  ),
  last: end(-1, 'last'),
  list: pure('value', (value) => [...iterate(value)]),
  max: extreme(1),
  min: extreme(-1),
  reverse: pure('value', (value) => (typeof value === 'string' ? reverseText(value) : iterate(value).toReversed())),
  slice: pure('value slices fill_with?', columns),
  sort: contextual('value reverse? case_sensitive? attribute?', sort),
  sum: pure('iterable attribute? start?', sum),
  unique: pure('a case_sensitive? attribute?', unique),
};
