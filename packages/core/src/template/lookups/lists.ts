import { asDict, iterate } from '../../values/collections.ts';
import { parseBoolean } from '../../values/convert.ts';
import { fault } from '../../values/fault.ts';
import { toStr } from '../../values/repr.ts';
import { truthy } from '../../values/truth.ts';
import { isDict, sequenceItems, Tuple, type Value } from '../../values/value.ts';
import type { Plugin, PluginTable } from '../context.ts';
import { dictToItems, sublist } from '../filters/dicts.ts';
import { generator } from '../filters/random.ts';
import { flatten } from '../filters/sequences.ts';
import { product, transpose } from '../filters/sets.ts';

const spread = (terms: readonly Value[]): Value[] => flatten(terms, 1, false);

function listsOf(terms: readonly Value[], problem: string): (readonly Value[])[] {
  if (terms.length === 0) throw fault(problem);
  return terms.map((term) => sequenceItems(term) ?? (isDict(term) ? iterate(term) : [term]));
}

export const nested: Plugin = (_, terms) =>
  product(listsOf(terms, 'with_nested requires at least one element in the nested list')).map(spread);
export const flattened: Plugin = (_, terms) => flatten(terms);

const together: Plugin = (_, terms) => {
  const lists = listsOf(terms, 'with_together requires at least one element in each list');
  return transpose(lists, Math.max(...lists.map((list) => list.length))).map(spread);
};

const dict: Plugin = (_, terms) =>
  terms.flatMap((term) => {
    const mapping = asDict(term);
    if (!mapping) throw fault('with_dict expects a dict');
    return dictToItems(mapping);
  });

const isSkipped = (result: Value): boolean => isDict(result) && truthy(result.get('skipped'));

const subelements: Plugin = (_, [source = null, path, flags = new Map(), ...extra]) => {
  const elements = isDict(source) ? [...source.values()] : source;
  if (!Array.isArray(elements) || typeof path !== 'string' || !isDict(flags) || extra.length > 0) {
    throw fault(
      'subelements lookup expects a list of two or three items: a dict or a list, a string pointing to the subkey, and a dict of flags',
    );
  }
  const [keys, skipMissing] = [path.split('.'), parseBoolean(flags.get('skip_missing')) ?? false];
  return (isSkipped(source) ? [] : elements)
    .filter((element) => !isSkipped(element))
    .flatMap((element) => {
      if (!isDict(element)) throw fault(`subelements lookup expects a dictionary, got '${toStr(element)}'`);
      return sublist(element, keys, skipMissing).map((item) => new Tuple([element, item]));
    });
};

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
