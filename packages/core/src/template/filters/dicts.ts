import { asDict, isMapping, itemOf, iterate, pairsOf, sorted } from '../../values/collections.ts';
import { expectHashable, storedKey } from '../../values/compare.ts';
import { fault } from '../../values/fault.ts';
import { toJson } from '../../values/json.ts';
import { isListMerge, mergeDicts } from '../../values/merge.ts';
import { repr, toStr, typeName } from '../../values/repr.ts';
import { truthy } from '../../values/truth.ts';
import { type Dict, isDict, sequenceItems, Tuple, type Value } from '../../values/value.ts';
import { type Plugin, type PluginTable, pure } from '../context.ts';
import { getItem } from '../members.ts';
import { isUndefined } from '../undefined.ts';
import { flatten, folding } from './sequences.ts';

/** How Python's messages name a value's type. */
export const classOf = (value: Value): string => `<class '${typeName(value)}'>`;

export function expectDict(value: Value, problem: string): Dict {
  const dict = asDict(value);
  if (!dict) throw fault(problem, value);
  return dict;
}

const combine: Plugin = (_, args, keywords) => {
  if ([...keywords.keys()].some((key) => key !== 'recursive' && key !== 'list_merge')) {
    throw fault("'recursive' and 'list_merge' are the only valid keyword arguments");
  }
  const listMerge = keywords.has('list_merge') ? toStr(keywords.get('list_merge') ?? null) : 'replace';
  if (!isListMerge(listMerge)) {
    throw fault(
      "merge_hash: 'list_merge' argument can only be equal to 'replace', 'keep', 'append', 'prepend', 'append_rp' or 'prepend_rp'",
    );
  }
  const options = { recursive: truthy(keywords.get('recursive')), listMerge };
  // From the right, which matters when lists are merged.
  const [last = new Map(), ...earlier] = flatten(args, 1).reverse();
  return earlier.reduce((later, each) => {
    const [a, b] = [asDict(each), asDict(later)];
    if (a && b) return mergeDicts(a, b, options);
    throw fault(
      `failed to combine variables, expected dicts but got a '${typeName(each)}' and a '${typeName(later)}': \n${toJson(each)}\n${toJson(later)}`,
    );
  }, last);
};

function dictSort(value: Value, caseSensitive?: Value, by: Value = 'key', reverse?: Value): Value[] {
  if (by !== 'key' && by !== 'value') throw fault('You can only sort by either "key" or "value"');
  const pairs = pairsOf(expectDict(value, `'${typeName(value)}' object has no attribute 'items'`));
  const fold = folding(caseSensitive);
  return sorted(pairs, ({ items }) => fold(items[by === 'key' ? 0 : 1] ?? null), truthy(reverse));
}

export function dictToItems(dict: Dict, keyName: Value = 'key', valueName: Value = 'value'): Value[] {
  return Array.from(dict, ([key, member]) => {
    const item: Dict = new Map();
    return item.set(storedKey(item, keyName), key).set(storedKey(item, valueName), member);
  });
}

function itemsToDict(value: Value, keyName: Value = 'key', valueName: Value = 'value'): Dict {
  const items = sequenceItems(value);
  if (!items) throw fault(`items2dict requires a list, got ${classOf(value)} instead.`, value);
  const dict: Dict = new Map();
  for (const item of items) {
    if (!isMapping(item)) throw fault(`items2dict requires a list of dictionaries, got ${repr(value)} instead.`);
    const [key, member] = [itemOf(item, keyName), itemOf(item, valueName)];
    if (key === undefined || member === undefined) {
      throw fault(
        `items2dict requires each dictionary in the list to contain the keys '${toStr(keyName)}' and '${toStr(valueName)}', got ${repr(value)} instead.`,
      );
    }
    dict.set(storedKey(dict, key), member);
  }
  return dict;
}

function rekey(value: Value, name: Value, duplicates: Value = 'error'): Dict {
  if (duplicates !== 'error' && duplicates !== 'overwrite')
    throw fault(`duplicates parameter to rekey_on_member has unknown value: ${toStr(duplicates)}`);
  const items = asDict(value)?.values() ?? sequenceItems(value);
  if (!items) throw fault('Type is not a valid list, set, or dict', value);
  const dict: Dict = new Map();
  for (const item of items) {
    const key = itemOf(expectDict(item, 'List item is not a valid dict'), name);
    if (key === undefined) throw fault(`Key ${toStr(name)} was not found`);
    if (duplicates === 'error' && dict.has(storedKey(dict, key)))
      throw fault(`Key ${toStr(key)} is not unique, cannot correctly turn into dict`);
    dict.set(storedKey(dict, key), item);
  }
  return dict;
}

/** The list at a path of keys in `element`; an empty one when it is missing and that is allowed. */
export function sublist(element: Value, path: readonly Value[], skipMissing: boolean): Value[] {
  let [value, key]: [Value, Value] = [element, null];
  for (key of path) {
    if (!isDict(value)) throw fault(`the key ${toStr(key)} should point to a dictionary, got '${toStr(value)}'`);
    const next = itemOf(value, expectHashable(key));
    if (next === undefined && skipMissing) return [];
    if (next === undefined) throw fault(`could not find ${repr(key)} key in iterated item ${repr(value)}`);
    value = next;
  }
  if (!Array.isArray(value)) throw fault(`the key ${repr(key)} should point to a list, got ${repr(value)}`);
  return value;
}

function subelements(value: Value, keys: Value, skipMissing?: Value): Value[] {
  const elements = isDict(value) ? [...value.values()] : value;
  if (!Array.isArray(elements)) throw fault('obj must be a list of dicts or a nested dict', value);
  const path = typeof keys === 'string' ? keys.split('.') : keys;
  if (!Array.isArray(path)) throw fault('subelements must be a list or a string', keys);
  return elements.flatMap((element) =>
    sublist(element, path, truthy(skipMissing)).map((item) => new Tuple([element, item])),
  );
}

export const DICT_FILTERS: PluginTable = {
  combine,
  dict2items: pure('mydict key_name? value_name?', (value, keyName, valueName) =>
    dictToItems(
      expectDict(value, `dict2items requires a dictionary, got ${classOf(value)} instead.`),
      keyName,
      valueName,
    ),
  ),
  dictsort: pure('value case_sensitive? by? reverse?', dictSort),
  extract: pure('item container morekeys?', (key, container, more = null) =>
    [key, ...(more === null ? [] : Array.isArray(more) ? iterate(more) : [more])].reduce(getItem, container),
  ),
  items: pure('value', (value) =>
    isUndefined(value) ? [] : pairsOf(expectDict(value, 'Can only get item pairs from a mapping.')),
  ),
  items2dict: pure('mylist key_name? value_name?', itemsToDict),
  rekey_on_member: pure('data key duplicates?', rekey),
  subelements: pure('obj subelements skip_missing?', subelements),
};
