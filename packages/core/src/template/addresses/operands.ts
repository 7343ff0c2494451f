import { fault } from '../../values/fault.ts';
import type { Plugin, PluginTable } from '../context.ts';
import { settle } from '../runtime/values.ts';

/** The plugins of ansible.utils check their arguments as a module does, for which, up to 2.18, None is not given at all. */
export function requiringOperand(table: PluginTable): PluginTable {
  const checking =
    (name: string, plugin: Plugin): Plugin =>
    (context, args, keywords) => {
      const isMissing = settle(args[0] ?? null) === null && !context.environment.dialect.revisedPlugins;
      if (isMissing) throw fault(`${name}: the value is missing`);
      return plugin(context, args, keywords);
    };
  return Object.fromEntries(Object.entries(table).map(([name, plugin]) => [name, checking(name, plugin)]));
}
