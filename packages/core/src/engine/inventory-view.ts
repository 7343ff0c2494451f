import type { Group, InventoryHost } from '../inventory/inventory.ts';
import type { Dict } from '../values/value.ts';
import { type Layer, Stack } from '../variables/layers.ts';
import { openProject } from './adhoc.ts';
import type { ProjectOptions } from './options.ts';

export interface GroupView {
  readonly name: string;
  /** Only those that it names itself, within the limit. */
  readonly hosts: readonly string[];
  readonly children: readonly string[];
  readonly vars: Dict;
}

/** The inventory as data, with variables as they are written. */
export interface InventoryView {
  readonly groups: ReadonlyMap<string, GroupView>;
  /** The names that a pattern matches, within the limit. */
  select(pattern: string): string[];
  /** With `ownOnly`, without what the host has from its groups, its facts and the extra variables. */
  hostVars(name: string, ownOnly: boolean): Dict;
}

const MAGIC = [
  'inventory_hostname',
  'inventory_hostname_short',
  'inventory_file',
  'inventory_dir',
  'group_names',
  'ansible_facts',
];

export async function readInventory(options: ProjectOptions): Promise<InventoryView> {
  const project = await openProject(options);
  const { inventory, variables, extraVars } = project;
  const { inventoryVariables, varsFolders } = variables;
  const allowed = new Set(project.hosts.matching(['all']));
  const viewOf = (group: Group): GroupView => ({
    name: group.name,
    hosts: [...group.hosts].filter((host) => allowed.has(host)).map((host) => host.name),
    children: [...group.children].map((child) => child.name),
    vars: new Map([
      ...valuesOf(inventoryVariables.ownOf(group, varsFolders)),
      ...(group.priority === 1 ? [] : [['ansible_group_priority', group.priority] as const]),
    ]),
  });
  const everything = (host: InventoryHost): Layer =>
    new Stack(
      [inventoryVariables.ofHost(inventory, host, varsFolders), variables.factsLayer(host.name), extraVars],
      variables.behaviour,
    );
  return {
    groups: new Map([...inventory.groups].map(([name, group]) => [name, viewOf(group)])),
    select: (pattern) => project.hosts.matching([pattern]).map((host) => host.name),
    hostVars(name, ownOnly) {
      const host = inventory.findOrOutsider(name);
      return valuesOf(ownOnly ? inventoryVariables.ownOf(host, varsFolders) : everything(host));
    },
  };
}

function valuesOf(layer: Layer): Dict {
  return new Map(
    [...layer.keys()].filter((name) => !MAGIC.includes(name)).map((name) => [name, layer.get(name)?.value ?? null]),
  );
}
