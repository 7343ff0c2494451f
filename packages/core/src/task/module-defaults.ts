import { splitFullName } from '../config/collections.ts';
import { knownNames } from '../config/known-names.ts';
import { BUILTIN, inFull } from '../config/routing.ts';
import { UnderstudyError } from '../errors/error.ts';
import type { Module } from '../module/define.ts';
import { collectionsOf, entriesOf } from '../playbook/inherited.ts';
import type { Located } from '../playbook/located.ts';
import { asList } from '../playbook/located.ts';
import { toStr } from '../values/repr.ts';
import { isDict, type Value } from '../values/value.ts';
import { originOf } from '../yaml/origins.ts';
import type { TaskInputs, TaskServices } from './inputs.ts';

/** Groups whose modules Understudy has without the collection being installed. */
const KNOWN_GROUPS: ReadonlyMap<string, RegExp> = new Map([
  ['kubernetes.core.k8s', /^kubernetes\.core\.k8s/],
  ['kubernetes.core.helm', /^kubernetes\.core\.helm/],
]);

/** The `module_defaults` that apply: groups' first, then the module's own. An inner level's entry replaces an outer's. */
export function moduleDefaults({ task, services }: TaskInputs, module: Module): Located[] {
  const names = [module.name, ...(module.aliases ?? [])];
  const collections = collectionsOf(task.inherited);
  const ofGroups = new Map<string, Located>();
  let own: Located[] = [];
  for (const { value: table, origin } of entriesOf(task.inherited.keywords, 'module_defaults')) {
    if (!isDict(table)) {
      throw new UnderstudyError(
        'parse',
        'The field "module_defaults" is supposed to be a dictionary or list of dictionaries',
        { origin },
      );
    }
    for (const [key, value] of table) {
      const [name, written] = [toStr(key), { value: value ?? new Map(), origin: originOf(table, key) }];
      if (name.startsWith('group/')) {
        if (isInGroup(services, inFull(name.slice('group/'.length)), names)) ofGroups.set(name, written);
      } else if (modulesNamed(services, name, collections).some((each) => names.includes(each))) own = [written];
    }
  }
  return [...ofGroups.values(), ...own];
}

/** Defaults for a user's module also go to the built-in one that it hides. */
function modulesNamed(services: TaskServices, name: string, collections: readonly string[]): string[] {
  const found = services.modules.resolve(name, collections)?.name;
  return found === undefined ? [] : [found, ...(splitFullName(found) ? [] : [`${BUILTIN}.${found}`])];
}

function isInGroup(
  services: TaskServices,
  group: string,
  names: readonly string[],
  seen: readonly string[] = [],
): boolean {
  if (names.some((name) => KNOWN_GROUPS.get(group)?.test(name))) return true;
  const { collection, rest = '' } = splitFullName(group) ?? {};
  if (collection === undefined || seen.includes(group)) return false;
  const extendsTo = (other: string): boolean => isInGroup(services, other, names, [...seen, group]);
  if (collection === BUILTIN) return knownNames('group', BUILTIN).get(rest)?.some(extendsTo) ?? false;
  const qualified = (name: Value): string =>
    splitFullName(toStr(name)) ? toStr(name) : `${collection}.${toStr(name)}`;
  return asList(services.collections.runtime(collection, 'action_groups', rest)).some((entry) => {
    if (!isDict(entry)) return names.includes(services.modules.finalName(qualified(entry)));
    const metadata = entry.get('metadata');
    return isDict(metadata) && asList(metadata.get('extend_group')).map(qualified).some(extendsTo);
  });
}
