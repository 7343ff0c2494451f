import { parse } from 'node:path';
import { UnderstudyError } from '../errors/error.ts';
import type { CallbackFile } from '../python/callbacks.ts';
import type { BridgeServices } from '../python/services.ts';
import { findNamedPlugin } from './named-files.ts';
import { isScript, pluginFiles } from './plugin-files.ts';

/** The command itself does the work of these. */
const BUILT_IN = /^((ansible\.(builtin|legacy)\.)?(default|minimal|oneline)|awx_display)$/;

export const PRINTS_THE_RUN = /\.(debug|jsonl?)$/;

/** Which of the full names of Understudy's own callbacks a setting means. A user's file of that name goes first. */
export function ownCallbackNamed(
  name: string,
  own: readonly string[],
  { pluginFolders }: BridgeServices,
): string | undefined {
  const short = name.replace(/^ansible\.(builtin|legacy)\./, '');
  const isUsers =
    !name.startsWith('ansible.builtin.') &&
    pluginFiles(pluginFolders.of('callback')).some((file) => parse(file).name === short);
  return isUsers ? undefined : own.find((each) => each === name || each.endsWith(`.${short}`));
}

/** The callbacks that may run, Python and scripts alike, in Ansible's order. A script hides its Python twin. */
export function callbackFiles(services: BridgeServices, names: readonly string[]): CallbackFile[] {
  const { pluginFolders } = services;
  const chosen = new Map<string, CallbackFile>();
  const add = (callback: CallbackFile): void => {
    const stem = parse(callback.file).name;
    if (!chosen.has(stem) && !BUILT_IN.test(callback.name)) chosen.set(stem, callback);
  };
  for (const name of names.filter((each) => !BUILT_IN.test(each))) {
    const file = findNamedPlugin('callback', name, services);
    if (file) add({ name, file, chosenAs: 'enabled' });
  }
  const enabled = [...chosen.values()];
  for (const file of pluginFiles(pluginFolders.of('callback')))
    add({ name: parse(file).name, file, chosenAs: 'beside' });
  return [...[...chosen.values()].slice(enabled.length), ...enabled];
}

/** The names in `callbacks_enabled` that lead to no file. */
export function missingCallbacks(services: BridgeServices, names: readonly string[]): string[] {
  return names.filter((name) => !BUILT_IN.test(name) && !findNamedPlugin('callback', name, services));
}

/** The Python callback that is to print the run. A run that would print nothing does not start. */
export function stdoutCallback(name: string, services: BridgeServices): CallbackFile {
  const file = findNamedPlugin('callback', name, services);
  if (file && !isScript(file)) return { name, file, chosenAs: 'stdout' };
  throw new UnderstudyError('bad-plugin', `Invalid callback for stdout specified: ${name}`, {
    hint: 'Install the collection that has it, or set ANSIBLE_STDOUT_CALLBACK=default.',
  });
}
