import type { Group, Inventory } from '../inventory/inventory.ts';
import type { Bindings } from '../template/bindings.ts';
import { equals } from '../values/compare.ts';
import type { Dict } from '../values/value.ts';
import type { Batch } from './batch.ts';

/** What a module does to the run itself. It is data, so that a refreshed inventory and a resumed run can have it again. */
export type Effect =
  | {
      readonly kind: 'addHost';
      readonly host: string;
      readonly groups: readonly string[];
      readonly variables: Bindings;
    }
  | { readonly kind: 'addToGroup'; readonly host: string; readonly group: string; readonly parents: readonly string[] }
  | { readonly kind: 'setStats'; readonly owner: string; readonly data: Dict; readonly aggregate: boolean };

/** Returns whether the inventory changed. */
export function applyEffect(batch: Batch, effect: Effect): boolean {
  if (effect.kind === 'setStats') {
    batch.run.stats.setCustom(effect.owner, effect.data, effect.aggregate);
    return false;
  }
  const change = (): boolean =>
    effect.kind === 'addHost'
      ? addHost(batch.project.inventory, effect.host, effect.groups, effect.variables)
      : addToGroup(batch.project.inventory, effect.host, effect.group, effect.parents);
  batch.run.inventoryChanges.push(change);
  const changed = change();
  if (changed && effect.kind === 'addHost') batch.noteAddedHost(effect.host);
  return changed;
}

/** What add_host does. Returns whether anything was new. */
function addHost(inventory: Inventory, name: string, groups: readonly string[], variables: Bindings): boolean {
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
function addToGroup(inventory: Inventory, hostName: string, name: string, parents: readonly string[]): boolean {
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
