import { asDict, isIterable, isList, iterate } from '../../values/collections.ts';
import { parseBoolean } from '../../values/convert.ts';
import { fault } from '../../values/fault.ts';
import { isString } from '../../values/marked.ts';
import { toStr } from '../../values/repr.ts';
import { strip } from '../../values/strings.ts';
import { truthy } from '../../values/truth.ts';
import { type Dict, isDict, Range, sequenceItems, Tuple, type Value } from '../../values/value.ts';
import type { Plugin, PluginTable } from '../context.ts';
import { dictToItems, sublist } from '../filters/dicts.ts';
import { generator } from '../filters/random.ts';
import { product, transpose } from '../filters/sets.ts';

/** Takes away one level of lists and tuples. */
const spread = (terms: readonly Value[]): Value[] =>
  terms.flatMap((term) => (term instanceof Range ? [term] : (sequenceItems(term) ?? [term])));

const stripped = (term: Value): Value => (typeof term === 'string' ? strip(term) : term);

/** Up to 2.18, a vaulted value is taken for a list of its characters. */
const isScalar = (term: Value): boolean => isString(term) || !isIterable(term);

/** Each term as a list. With `wrapsScalars`, a text or a number is a list of one. */
function listsOf(terms: readonly Value[], wrapsScalars: boolean, problem: string): (readonly Value[])[] {
  if (terms.length === 0) throw fault(problem);
  return terms.map((term) => (wrapsScalars && isScalar(term) ? [stripped(term)] : iterate(term)));
}

/** A row loses a level of nesting with each list that is joined to it, and one more at the end. */
const nested: Plugin = ({ environment: { dialect } }, terms) =>
  listsOf(terms, !dialect.revisedPlugins, 'with_nested requires at least one element in the nested list')
    .reduce((rows, list) => product([rows, list]).map(spread))
    .map((row) => spread(iterate(row)));

export const cartesian: Plugin = (_, terms) =>
  product(listsOf(terms, true, 'with_cartesian requires at least one element in each list')).map(spread);

const isNullWord = (item: Value): boolean => item === 'None' || item === 'null';

/** The text `None` or `null` ends the list that it is in. Other text loses the space around it. */
function flattenedLists(items: readonly Value[]): Value[] {
  const end = items.findIndex(isNullWord);
  return items
    .slice(0, end < 0 ? undefined : end)
    .flatMap((item) => (Array.isArray(item) ? flattenedLists(item) : [stripped(item)]))
    .filter((item) => !isNullWord(item));
}

export const flattened: Plugin = (_, terms) => flattenedLists(terms);

const together: Plugin = ({ environment: { dialect } }, terms) => {
  const lists = listsOf(terms, !dialect.revisedPlugins, 'with_together requires at least one element in each list');
  return transpose(lists, Math.max(...lists.map((list) => list.length))).map(spread);
};

const dict: Plugin = (_, terms) =>
  terms.flatMap((term) => {
    const mapping = asDict(term);
    if (!mapping) throw fault('with_dict expects a dict');
    return dictToItems(mapping);
  });

const isSkipped = (result: Value): boolean => isDict(result) && truthy(result.get('skipped'));

const wrongTerms = (problem: string): Error =>
  fault(`subelements lookup expects a list of two or three items, ${problem}`);

const subelements: Plugin = (_, terms) => {
  const [source = null, path, flags = new Map()] = terms;
  if (terms.length < 2 || terms.length > 3) throw wrongTerms('but got another number');
  const elements = isDict(source) ? [...source.values()] : isList(source) ? source : [source];
  if (!Array.isArray(elements) || typeof path !== 'string')
    throw wrongTerms('first a dict or a list, second a string pointing to the subkey');
  if (!isDict(flags)) throw wrongTerms("the optional third item must be a dict with flags ['skip_missing']");
  const skipMissing = parseBoolean(flags.get('skip_missing')) ?? false;
  return (isSkipped(source) ? [] : elements)
    .filter((element) => !isSkipped(element))
    .flatMap((element) => {
      if (!isDict(element)) throw fault(`subelements lookup expects a dictionary, got '${toStr(element)}'`);
      const keys = path.split('.');
      const [items, rest] = [listBelow(element, keys, skipMissing), withoutMember(element, keys)];
      return items.map((item) => new Tuple([rest, item]));
    });
};

/** Unlike the filter, the lookup takes the list out of its element. */
function withoutMember(owner: Value, [key = '', ...deeper]: readonly string[]): Value {
  if (!isDict(owner)) return owner;
  const copy = new Map(owner);
  if (deeper.length > 0) return copy.set(key, withoutMember(owner.get(key) ?? null, deeper));
  copy.delete(key);
  return copy;
}

/** It also takes anything but a dict on the way to the list for a missing key. */
function listBelow(element: Dict, keys: readonly string[], skipMissing: boolean): Value[] {
  const parent = keys.slice(0, -1).reduce<Value | undefined>((each, key) => asDict(each)?.get(key), element);
  return skipMissing && !isDict(parent) ? [] : sublist(element, keys, skipMissing);
}

/** Lookups that only reshape their terms. */
export const LIST_LOOKUPS: PluginTable = {
  dict,
  indexed_items: (_, terms) => spread(terms).map((item, index) => new Tuple([index, item])),
  items: (_, terms) => spread(terms),
  list: (_, terms) => [...terms],
  nested,
  random_choice: (context, terms) => (terms.length === 0 ? [] : [generator(context).choice(terms)]),
  subelements,
  together,
};
