import { operate } from '../../values/arithmetic.ts';
import { iterate, missingKey, sorted, ValueSet } from '../../values/collections.ts';
import { storedKey } from '../../values/compare.ts';
import { fault } from '../../values/fault.ts';
import { isListMerge, type MergeOptions, mergeDicts } from '../../values/merge.ts';
import { repr, toStr, typeName } from '../../values/repr.ts';
import { allowKeywords, expectText } from '../../values/signature.ts';
import { truthy } from '../../values/truth.ts';
import { type Dict, sequenceItems, type Value } from '../../values/value.ts';
import { compareLoose } from '../../values/version.ts';
import { type Plugin, type PluginTable, pure } from '../context.ts';
import { expectDicts, expectSequence, membersOf } from './operands.ts';

function accumulate(sequence: Value): Value[] {
  const totals: Value[] = [];
  for (const item of expectSequence(sequence, 'The input of accumulate'))
    totals.push(totals.length === 0 ? item : operate('+', totals.at(-1) ?? null, item));
  return totals;
}

function counter(sequence: Value): Dict {
  const counts: Dict = new Map();
  for (const item of expectSequence(sequence, 'The input of counter')) {
    const key = storedKey(counts, item);
    counts.set(key, Number(counts.get(key) ?? 0) + 1);
  }
  return counts;
}

function groupByAsDict(sequence: Value, attribute: Value): Dict {
  const groups: Dict = new Map();
  for (const entry of expectDicts(sequence, 'The input of groupby_as_dict')) {
    const value = entry.get(storedKey(entry, attribute));
    if (value === undefined) throw missingKey(attribute);
    const key = storedKey(groups, value);
    if (groups.has(key)) throw fault(`More than one entry has ${repr(key)} as its ${repr(attribute)}`);
    groups.set(key, entry);
  }
  return groups;
}

function versionSort(versions: Value, reverse: Value = false): Value[] {
  const direction = truthy(reverse) ? -1 : 1;
  const texts = iterate(versions).map(expectText);
  if (texts.length > 1 && texts.includes('')) throw fault('version_sort cannot compare an empty version');
  return texts.sort((a, b) => direction * compareLoose(a, b));
}

/** Each argument is one list, or a list of them. Empty ones are dropped. */
function listsAmong(args: readonly Value[], itemsOf: (value: Value) => readonly Value[] | undefined): Value[] {
  return args.flatMap((arg) => {
    const items = itemsOf(arg);
    if (!items) throw fault(`Expected a list, not ${typeName(arg)}`, arg);
    return items.every((item) => itemsOf(item)) ? items : [arg];
  });
}

function distinct(list: Value): Value[] {
  const seen = new ValueSet();
  return iterate(list).filter((item) => seen.add(item));
}

function isIn(list: Value): (item: Value) => boolean {
  const members = new ValueSet(iterate(list));
  return (item) => members.has(item);
}

function isNotIn(list: Value): (item: Value) => boolean {
  const has = isIn(list);
  return (item) => !has(item);
}

const concatenate = (a: Value, b: Value): Value => operate('+', a, b);

function symmetricDifference(a: Value, b: Value): Value[] {
  const [inA, inB] = [isIn(a), isIn(b)];
  return iterate(concatenate(a, b)).filter((item) => inA(item) !== inB(item));
}

/** A set operation on any number of lists, which keeps their order. A lone list comes back as it is. */
function setOperation(combine: (a: Value, b: Value) => Value): Plugin {
  return (_, args, keywords) => {
    allowKeywords(keywords, 'flatten');
    const lists = truthy(keywords.get('flatten')) ? listsAmong(args, sequenceItems) : args;
    const [first = [], ...others] = lists;
    return others.length === 0 ? first : distinct(others.reduce(combine, first));
  };
}

/** Entries without the index are dropped. */
function mergeBy(index: string, lists: readonly Value[], options: MergeOptions): Value[] {
  const merged = new Map<Value, Dict>();
  for (const entry of lists.flatMap((list) => expectDicts(list, 'A list of lists_mergeby'))) {
    const value = entry.get(index);
    if (value === undefined) continue;
    const key = storedKey(merged, value);
    merged.set(key, mergeDicts(merged.get(key) ?? new Map(), entry, options));
  }
  return sorted([...merged.values()], (entry) => entry.get(index) ?? null);
}

const listsMergeBy: Plugin = (_, args, keywords) => {
  allowKeywords(keywords, 'recursive', 'list_merge');
  if (args.length < 2) throw fault('lists_mergeby needs a list and the name of the index');
  const lists = listsAmong(args.slice(0, -1), membersOf);
  if (lists.length < 2) return lists[0] ?? [];
  const index = expectText(args.at(-1) ?? null);
  const listMerge = toStr(keywords.get('list_merge') ?? 'replace');
  if (!isListMerge(listMerge)) throw fault(`'${listMerge}' is not a way to merge lists`);
  const options = { recursive: truthy(keywords.get('recursive')), listMerge };
  // Later lists win, and are merged first, which shows where members are appended.
  return lists.reduceRight((later, earlier) => mergeBy(index, [earlier, later], options));
};

export const LIST_FILTERS: PluginTable = {
  accumulate: pure('sequence', accumulate),
  counter: pure('sequence', counter),
  dict_kv: pure('value key', (value, key) => new Map([[storedKey(new Map(), key), value]])),
  groupby_as_dict: pure('sequence attribute', groupByAsDict),
  lists_difference: setOperation((a, b) => iterate(a).filter(isNotIn(b))),
  lists_intersect: setOperation((a, b) => iterate(a).filter(isIn(b))),
  lists_mergeby: listsMergeBy,
  lists_symmetric_difference: setOperation(symmetricDifference),
  lists_union: setOperation(concatenate),
  version_sort: pure('value reverse?', versionSort),
};
