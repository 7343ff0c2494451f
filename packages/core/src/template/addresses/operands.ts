import { DictView } from '../../values/dict-view.ts';
import { fault } from '../../values/fault.ts';
import type { Value } from '../../values/value.ts';
import type { Plugin, PluginTable } from '../context.ts';
import { settle } from '../runtime/values.ts';
import { expectPresent } from '../undefined.ts';

/** The plugins whose arguments may be of any type. */
const TAKE_NONE = /^(nthhost|slaac|network_in_network|network_in_usable)$/;

/** Up to 2.18, None is no text and a view of a dict is no list. */
function checkStrictly(name: string, given: readonly Value[]): void {
  const [value = null, argument] = given;
  if (value === null) throw fault(`${name}: the value is missing`);
  if (argument === null && !TAKE_NONE.test(name)) throw fault(`${name}: its argument cannot be None`);
  if (given.some((each) => each instanceof DictView)) throw fault(`${name} takes a list, and no view of a dict`);
  const texts = name === 'reduce_on_network' ? value : /^in_(any|one)_network$/.test(name) ? argument : undefined;
  if (Array.isArray(texts) && texts.includes(null)) throw fault(`${name}: its list cannot hold None`);
}

/** The plugins of ansible.utils check all their arguments as a module does. */
export function requiringOperand(table: PluginTable): PluginTable {
  const checking =
    (name: string, plugin: Plugin): Plugin =>
    (context, args, keywords) => {
      const given = [...args, ...keywords.values()].map((each) => settle(expectPresent(each)));
      if (!context.environment.dialect.revisedPlugins) checkStrictly(name, given);
      return plugin(context, args, keywords);
    };
  return Object.fromEntries(Object.entries(table).map(([name, plugin]) => [name, checking(name, plugin)]));
}
