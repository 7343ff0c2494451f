import type { PluginsOf } from '../extensions/define.ts';
import type { Reporter, RunEvent } from './events.ts';

/** Modules, filters, tests, lookups and reporters, together. */
export type Plugins = PluginsOf<RunEvent>;

/** The default export of a file in callback_plugins/. */
export function defineReporter(reporter: Reporter): Reporter {
  return reporter;
}

/** The default export of an npm package that the setting `plugins` names. */
export function definePlugins(plugins: Plugins): Plugins {
  return plugins;
}
