import { UnderstudyError } from '../../errors/error.ts';
import { bindingsOf } from '../../template/bindings.ts';
import { toStr, typeName } from '../../values/repr.ts';
import { type Dict, isDict, type Value } from '../../values/value.ts';
import { originOf } from '../../yaml/origins.ts';
import type { Group } from '../inventory.ts';
import type { Source } from './source.ts';

/** Reads a YAML inventory: groups, each with any of `hosts`, `vars` and `children`. */
export function readYaml(groups: Dict, source: Source): void {
  for (const [name, definition] of groups) readGroup(toStr(name), definition, source);
}

function readGroup(name: string, definition: Value, source: Source): Group | undefined {
  const { inventory, services } = source;
  if (definition !== null && !isDict(definition)) {
    services.warn(`Skipping '${name}' as this is not a valid group definition`);
    return undefined;
  }
  const group = source.group(name);
  for (const key of definition?.keys() ?? []) {
    if (definition === null) break;
    if (key === 'vars') inventory.define(group, bindingsOf(section(definition, key, name)));
    else if (key === 'hosts') readHosts(section(definition, key, name), group, source);
    else if (key === 'children') readChildren(section(definition, key, name), group, source);
    else
      services.warn(
        `Skipping unexpected key (${toStr(key)}) in group (${name}), only "vars", "children" and "hosts" are valid`,
      );
  }
  return group;
}

function readHosts(hosts: Dict, group: Group, source: Source): void {
  for (const [entry, written] of hosts) {
    const variables = written || new Map();
    const origin = originOf(hosts, entry);
    if (typeof entry !== 'string') {
      throw new UnderstudyError(
        'parse',
        `Host pattern ${toStr(entry)} must be a string. Enclose integers/floats in quotation marks.`,
        { origin },
      );
    }
    if (!isDict(variables)) {
      throw new UnderstudyError('parse', `Invalid data from file, expected dictionary and got: ${toStr(variables)}`, {
        origin,
      });
    }
    for (const host of source.hosts(entry, group)) source.inventory.define(host, bindingsOf(variables));
  }
}

function readChildren(children: Dict, group: Group, source: Source): void {
  for (const [name, definition] of children) {
    const child = readGroup(toStr(name), definition, source);
    if (child) source.inventory.addChild(group, child);
  }
}

/** A lone name stands for a dict with that one key. */
function section(definition: Dict, key: string, group: string): Dict {
  const value = definition.get(key) ?? new Map();
  if (typeof value === 'string') return new Map([[value, null]]);
  if (isDict(value)) return value;
  const message = `Invalid "${key}" entry for "${group}" group, requires a dictionary, found "${typeName(value)}" instead.`;
  throw new UnderstudyError('parse', message, { origin: originOf(definition, key) });
}
