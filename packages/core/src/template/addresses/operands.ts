import { DictView } from '../../values/dict-view.ts';
import { fault } from '../../values/fault.ts';
import type { Plugin, PluginTable } from '../context.ts';
import { settle } from '../runtime/values.ts';

/**
 * The plugins of ansible.utils check all their arguments as a module does. Up to 2.18, None is then not given at all,
 * and a view of a dict cannot be.
 */
export function requiringOperand(table: PluginTable): PluginTable {
  const checking =
    (name: string, plugin: Plugin): Plugin =>
    (context, args, keywords) => {
      const given = [...args, ...keywords.values()].map((each) => settle(each));
      if (!context.environment.dialect.revisedPlugins) {
        if ((given[0] ?? null) === null) throw fault(`${name}: the value is missing`);
        if (given.some((each) => each instanceof DictView)) throw fault(`${name} takes a list, and no view of a dict`);
      }
      return plugin(context, args, keywords);
    };
  return Object.fromEntries(Object.entries(table).map(([name, plugin]) => [name, checking(name, plugin)]));
}
