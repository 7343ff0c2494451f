import { iterate } from '../../values/collections.ts';
import { fault } from '../../values/fault.ts';
import { allowKeywords, expectText } from '../../values/signature.ts';
import { truthy } from '../../values/truth.ts';
import type { Value } from '../../values/value.ts';
import type { Plugin, PluginTable } from '../context.ts';
import { memberReader } from './sequences.ts';

/** These filters take any false value, None included, for an empty list. */
const itemsOf = (value: Value): readonly Value[] => (truthy(value) ? iterate(value) : []);

const map: Plugin = (context, [value = null, name, ...args], keywords) => {
  if (name === undefined) {
    if (!keywords.has('attribute')) throw fault('map requires a filter argument');
    allowKeywords(keywords, 'attribute', 'default');
    return itemsOf(value).map(memberReader(keywords.get('attribute'), keywords.get('default')));
  }
  return itemsOf(value).map((item) => context.plugin('filter', expectText(name))(context, [item, ...args], keywords));
};

function selecting(wanted: boolean, byAttribute: boolean): Plugin {
  return (context, [value = null, ...given], keywords) => {
    if (byAttribute && given.length === 0) throw fault('Missing parameter for attribute name');
    const read = memberReader(byAttribute ? given[0] : null);
    const [name, ...args] = given.slice(Number(byAttribute));
    const test = (member: Value): Value =>
      name === undefined ? member : context.plugin('test', expectText(name))(context, [member, ...args], keywords);
    return itemsOf(value).filter((item) => truthy(test(read(item))) === wanted);
  };
}

/** Filters that apply another filter or a test to each item. */
export const SELECTION_FILTERS: PluginTable = {
  map,
  reject: selecting(false, false),
  rejectattr: selecting(false, true),
  select: selecting(true, false),
  selectattr: selecting(true, true),
};
