import { operate } from '../../values/arithmetic.ts';
import { iterate, ValueSet } from '../../values/collections.ts';
import { expectHashable, isHashable } from '../../values/compare.ts';
import { fault } from '../../values/fault.ts';
import { checkLimit } from '../../values/limits.ts';
import { allowKeywords, expectInt, keywordOr, optional } from '../../values/signature.ts';
import { truthy } from '../../values/truth.ts';
import { isDict, Tuple, unmarked, type Value } from '../../values/value.ts';
import { type Plugin, type PluginTable, pure } from '../context.ts';

type Items = readonly Value[];

/**
 * Ansible's result has the order of a Python set. For text that changes from run to run, so the order of first
 * appearance is as good as any. Integers come out by their slot in the set's table.
 */
function setOperation(keeps: (inA: boolean, inB: boolean) => boolean): Plugin {
  return pure('a b', (first, second) => {
    const [a, b] = [iterate(first), iterate(second)];
    // What cannot go into a set is joined with `+`, which takes no list and tuple together.
    if (keeps(false, true) && ![...a, ...b].every(isHashable)) operate('+', first, second);
    if (isDict(second) || typeof unmarked(second) === 'string') a.forEach(expectHashable);
    const [inA, inB, seen] = [new ValueSet(a), new ValueSet(b), new ValueSet()];
    const result = [...a, ...b].filter((item) => keeps(inA.has(item), inB.has(item)) && seen.add(item));
    if (!result.every((item) => typeof item === 'number')) return result;
    let slots = 8;
    while (result.length * 5 >= (slots - 1) * 3) slots *= 4;
    return result.sort((x, y) => (x & (slots - 1)) - (y & (slots - 1)));
  });
}

export function product(lists: readonly Items[]): Value[][] {
  checkLimit(
    'items',
    lists.reduce((count, list) => count * list.length, 1),
    'The length of a product',
  );
  return lists.reduce<Value[][]>((rows, list) => rows.flatMap((row) => list.map((item) => [...row, item])), [[]]);
}

/** Rows of the lists' first items, second items and so on, with `filler` where a list has run out. */
export function transpose(lists: readonly Items[], length: number, filler: Value = null): Value[][] {
  return Array.from({ length }, (_, index) =>
    lists.map((list) => (index < list.length ? (list[index] ?? null) : filler)),
  );
}

/** Selections of `size` items. `remaining` gives the candidates that may follow the one at `index`. */
function selections(items: Items, size: number, remaining: (pool: Items, index: number) => Items): Tuple[] {
  if (size < 0) throw fault('r must be non-negative');
  const rows: Tuple[] = [];
  const extend = (row: Value[], pool: Items): void => {
    if (row.length === size) checkLimit('items', rows.push(new Tuple(row)), 'The number of combinations');
    else if (row.length + pool.length >= size)
      for (const [index, item] of pool.entries()) extend([...row, item], remaining(pool, index));
  };
  extend([], items);
  return rows;
}

const tuples = (rows: Value[][]): Tuple[] => rows.map((row) => new Tuple(row));

export const SET_FILTERS: PluginTable = {
  combinations: pure('iterable r', (items, size) =>
    selections(iterate(items), expectInt(size), (pool, index) => pool.slice(index + 1)),
  ),
  difference: setOperation((inA, inB) => inA && !inB),
  intersect: setOperation((inA, inB) => inA && inB),
  permutations: pure('iterable r?', (items, size) =>
    selections(iterate(items), optional(size, expectInt) ?? iterate(items).length, (pool, index) =>
      pool.toSpliced(index, 1),
    ),
  ),
  product: (_, args, keywords) => {
    allowKeywords(keywords, 'repeat');
    const repeat = expectInt(keywordOr(keywords, 'repeat', 1));
    checkLimit('items', repeat, 'The length of a product');
    return tuples(product(Array.from({ length: repeat }).flatMap(() => args.map(iterate))));
  },
  symmetric_difference: setOperation((inA, inB) => inA !== inB),
  union: setOperation(() => true),
  zip: (_, args, keywords) => {
    allowKeywords(keywords, 'strict');
    const lists = args.map(iterate);
    const length = Math.min(...lists.map((list) => list.length));
    if (truthy(keywords.get('strict')) && lists.some((list) => list.length > length))
      throw fault('zip() arguments differ in length');
    return tuples(transpose(lists, length));
  },
  zip_longest: (_, args, keywords) => {
    allowKeywords(keywords, 'fillvalue');
    const lists = args.map(iterate);
    return tuples(transpose(lists, Math.max(...lists.map((list) => list.length)), keywords.get('fillvalue')));
  },
};
