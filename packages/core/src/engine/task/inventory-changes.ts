import type { Group, Inventory } from '../../inventory/inventory.ts';
import type { Binding } from '../../template/api.ts';
import { equals } from '../../values/compare.ts';

/** What add_host does. Returns whether anything was new. */
export function addHost(
  inventory: Inventory,
  name: string,
  groups: readonly string[],
  variables: ReadonlyMap<string, Binding>,
): boolean {
  const known = inventory.hosts.get(name);
  const host = known ?? inventory.addHost(name, inventory.all);
  const differing = [...variables].filter(([key, { value }]) => {
    const earlier = host.variables.findLast((each) => each.has(key))?.get(key);
    return !earlier || !equals(earlier.value, value);
  });
  const joined = groups.map((group) => inventory.addGroup(group)).filter((group) => !group.hosts.has(host));
  if (known && differing.length + joined.length === 0) return false;
  inventory.define(host, differing);
  for (const group of joined) inventory.addHost(name, group);
  inventory.reconcile();
  return true;
}

/** What group_by does. Returns whether anything was new. */
export function addToGroup(inventory: Inventory, hostName: string, name: string, parents: readonly string[]): boolean {
  const group = inventory.addGroup(name);
  const host = inventory.find(hostName);
  const newParents = parents
    .map((parent): Group => inventory.addGroup(parent))
    .filter((parent) => !parent.children.has(group));
  if (newParents.length === 0 && (!host || group.hosts.has(host))) return false;
  for (const parent of newParents) inventory.addChild(parent, group);
  if (host) inventory.join(host, group);
  inventory.reconcile();
  return true;
}
