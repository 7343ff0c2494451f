import { basename, join } from 'node:path';
import type { Host } from '../../connection/host.ts';
import { UnderstudyError } from '../../errors/error.ts';
import { namesOf } from '../../module/check.ts';
import type { Module, ModuleContext } from '../../module/define.ts';
import type { ModuleRegistry } from '../../module/registry.ts';
import { taskAccessOf } from '../../module/task-access.ts';
import { toDict } from '../../values/data.ts';
import { toStr } from '../../values/repr.ts';
import { truthy } from '../../values/truth.ts';
import type { Dict, Value } from '../../values/value.ts';
import type { Answers } from '../exchange.ts';
import { sealed, unsealed } from '../wire.ts';
import { dictOf } from './arguments.ts';
import { changedVariables } from './templates.ts';

/** In Ansible these are an action, which sends `src`, and a module, which finds it on the host. Here each is both. */
const SENDS_SOURCE = /^(ansible\.builtin\.(copy|unarchive|assemble|uri)|ansible\.posix\.patch)$/;

/** How an action runs modules, and finds other actions. */
export function moduleAnswers({ host, controller }: ModuleContext, registry: ModuleRegistry): Answers {
  const task = taskAccessOf(controller);
  const find = (kind: Value, name: Value) =>
    (kind === 'action' ? registry : registry.withoutActions()).resolve(toStr(name), task.collections);
  const load = (name: Value): Promise<Module> => {
    const reference = find('module', name);
    if (reference) return reference.load();
    throw new UnderstudyError('module-not-found', `The module ${toStr(name)} was not found in configured module paths`);
  };
  const invoke = async (module: Module, name: Value, args: Dict, checkMode: Value, scope: Value): Promise<Value> => {
    const how = { checkMode: truthy(checkMode), variables: changedVariables(scope) };
    return sealed(await task.invoke(module, toStr(name), args, how));
  };
  return {
    find(kind, name) {
      const reference = find(kind, name);
      return reference && toDict({ name: reference.name, file: reference.isAction ? reference.file : null });
    },
    action: async (name, args, checkMode, scope) => invoke(await load(name), name, argumentsOf(args), checkMode, scope),
    async module(name, given, checkMode, scope, ignoresUnknown) {
      const module = await load(name);
      const args = argumentsOf(given);
      if (SENDS_SOURCE.test(module.name)) await takeSourceFromHost(module, args, host);
      if (module.name === 'ansible.builtin.file') await putInFolder(args, ['path', 'dest'], host);
      if (truthy(ignoresUnknown)) dropUnknown(module, args);
      return invoke(module, name, args, checkMode, scope);
    },
  };
}

function argumentsOf(given: Value): Dict {
  return new Map(dictOf(unsealed(given)));
}

async function takeSourceFromHost(module: Module, args: Dict, host: Host): Promise<void> {
  if (!truthy(args.get('src'))) return;
  args.set('remote_src', true);
  if (module.name !== 'ansible.builtin.copy') return;
  // These are for the action, and its module passes them over.
  for (const name of ['content', 'decrypt']) args.delete(name);
  await putInFolder(args, ['dest'], host);
}

/** `_original_basename` is the name that a file is to have if its destination turns out to be a folder. */
async function putInFolder(args: Dict, keys: readonly string[], host: Host): Promise<void> {
  const name = args.get('_original_basename');
  const key = keys.find((each) => args.has(each));
  args.delete('_original_basename');
  if (key === undefined || !name) return;
  const path = await host.expandPath(toStr(args.get(key) ?? ''));
  const isCopy = args.has('remote_src');
  const isFolder = (await host.stat(path, { follow: true }))?.type === 'directory';
  if (isFolder && (isCopy || !['directory', 'absent', 'link'].includes(toStr(args.get('state') ?? ''))))
    args.set(key, join(path, toStr(name)));
  else if (isCopy && path.endsWith('/')) await renameSource(args, toStr(name), host);
}

/** `copy` makes a missing folder only for a file that keeps its name. */
async function renameSource(args: Dict, name: string, host: Host): Promise<void> {
  const folder = await host.makeTemporary('directory', { directory: await host.scratch() });
  const renamed = join(folder, basename(name));
  await host.copyFile(toStr(args.get('src') ?? ''), renamed);
  args.set('src', renamed);
}

function dropUnknown({ parameters }: Module, args: Dict): void {
  if (parameters.additionalProperties) {
    args.set('_ansible_ignore_unknown_opts', true);
    return;
  }
  const known = namesOf(parameters);
  for (const name of args.keys()) if (!known.has(toStr(name))) args.delete(name);
}
