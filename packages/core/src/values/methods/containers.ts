import { asDict, dictFrom, itemOf, iterate, missingKey, pairsOf, sorted, update } from '../collections.ts';
import { equals, storedKey } from '../compare.ts';
import { DictView } from '../dict-view.ts';
import { fault, uncaught } from '../fault.ts';
import { checkLimit } from '../limits.ts';
import { repr } from '../repr.ts';
import { type Callable, expectInt, signed } from '../signature.ts';
import { truthy } from '../truth.ts';
import { type Dict, Mapping, Tuple, type Value } from '../value.ts';

/** A method that works by its effect, and returns None. */
function effect<Self>(signature: string, body: (self: Self, ...args: Value[]) => unknown): Callable<Self> {
  return signed(signature, (self, ...args) => {
    body(self, ...args);
    return null;
  });
}

function indexIn(items: readonly Value[], value: Value, start = 0, end = items.length): number {
  const found = items.slice(start, end).findIndex((item) => equals(item, value));
  if (found < 0) throw fault(`${repr(value)} is not in list`, value);
  return found + items.slice(0, start).length;
}

function position(list: Value[], index: Value): number {
  if (list.at(expectInt(index)) === undefined) throw uncaught('list index out of range');
  return (expectInt(index) + list.length) % list.length;
}

function extend(list: Value[], items: readonly Value[]): void {
  checkLimit('items', list.length + items.length, 'The length of a list');
  for (const item of [...items]) list.push(item);
}

export const SEQUENCE_METHODS: Readonly<Record<string, Callable<readonly Value[]>>> = {
  count: signed('value', (items, value) => items.filter((item) => equals(item, value)).length),
  index: signed('value start? stop?', (items, value, start = 0, stop = items.length) =>
    indexIn(items, value, expectInt(start), expectInt(stop)),
  ),
};

export const LIST_MUTATORS: Readonly<Record<string, Callable<Value[]>>> = {
  __setitem__: effect('index value', (list, index, value) => list.splice(position(list, index), 1, value)),
  append: effect('object', (list, item) => extend(list, [item])),
  clear: effect('', (list) => list.splice(0)),
  extend: effect('iterable', (list, items) => extend(list, iterate(items))),
  insert: effect('index object', (list, index, item) => list.splice(expectInt(index), 0, item)),
  pop: signed('index?', (list, index = -1) => list.splice(position(list, index), 1)[0] ?? null),
  remove: effect('value', (list, value) => list.splice(indexIn(list, value), 1)),
  reverse: effect('', (list) => list.reverse()),
  sort: effect('reverse?', (list, reverse) => extend(list, sorted(list.splice(0), undefined, truthy(reverse)))),
};

export const LIST_METHODS: Readonly<Record<string, Callable<Value[]>>> = {
  ...SEQUENCE_METHODS,
  ...LIST_MUTATORS,
  copy: signed('', (list) => [...list]),
};

const dictOf = (mapping: Dict | Mapping): Dict => asDict(mapping) ?? new Map();

export const MAPPING_METHODS: Readonly<Record<string, Callable<Dict | Mapping>>> = {
  get: signed('key default?', (mapping, key, fallback = null) => {
    const found = itemOf(mapping, mapping instanceof Mapping ? key : storedKey(mapping, key));
    return found === undefined ? fallback : found;
  }),
  items: signed('', (mapping) => new DictView('dict_items', pairsOf(dictOf(mapping)))),
  keys: signed('', (mapping) => new DictView('dict_keys', iterate(mapping))),
  values: signed('', (mapping) => new DictView('dict_values', [...dictOf(mapping).values()])),
};

function take(dict: Dict, key: Value, fallback?: Value): Value {
  const stored = storedKey(dict, key);
  const value = dict.has(stored) ? dict.get(stored) : fallback;
  if (value === undefined) throw missingKey(key);
  dict.delete(stored);
  return value;
}

export const DICT_MUTATORS: Readonly<Record<string, Callable<Dict>>> = {
  __delitem__: effect('key', take),
  __setitem__: effect('key value', (dict, key, value) => dict.set(storedKey(dict, key), value)),
  clear: effect('', (dict) => dict.clear()),
  pop: signed('key default?', take),
  popitem: signed('', (dict) => {
    const key = [...dict.keys()].at(-1);
    if (key === undefined) throw fault('popitem(): dictionary is empty');
    return new Tuple([key, take(dict, key)]);
  }),
  setdefault: signed('key default?', (dict, key, fallback = null) => {
    const stored = storedKey(dict, key);
    if (!dict.has(stored)) dict.set(stored, fallback);
    return dict.get(stored) ?? null;
  }),
  update: (dict, args, keywords) => {
    for (const source of args) update(dict, source);
    for (const [key, value] of keywords) dict.set(key, value);
    return null;
  },
};

export const DICT_METHODS: Readonly<Record<string, Callable<Dict>>> = {
  ...MAPPING_METHODS,
  ...DICT_MUTATORS,
  copy: signed('', (dict) => new Map(dict)),
  fromkeys: signed('iterable value?', (_, keys, value = null) => dictFrom(iterate(keys).map((key) => [key, value]))),
};
