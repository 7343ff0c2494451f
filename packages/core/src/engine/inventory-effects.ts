import { UnderstudyError } from '../errors/error.ts';
import type { Inventory, InventoryHost } from '../inventory/inventory.ts';
import type { InventoryEffect } from '../task/effects.ts';
import type { Binding } from '../template/api.ts';
import { equals } from '../values/compare.ts';

type AddHost = Extract<InventoryEffect, { kind: 'addHost' }>;
type AddToGroup = Extract<InventoryEffect, { kind: 'addToGroup' }>;

export function changeInventory(inventory: Inventory, effect: InventoryEffect): void {
  if (!wouldChangeInventory(inventory, effect, [])) return;
  refuseEmptyNames(effect);
  if (effect.kind === 'addHost') {
    const host = inventory.hosts.get(effect.host) ?? inventory.addHost(effect.host, inventory.all);
    inventory.define(host, effect.variables);
    for (const group of effect.groups) inventory.join(host, inventory.addGroup(group));
  } else {
    const [host, group] = [inventory.find(effect.host), inventory.addGroup(effect.group)];
    for (const parent of effect.parents) inventory.addChild(inventory.addGroup(parent), group);
    if (host) inventory.join(host, group);
  }
  inventory.reconcile();
}

/** As in Ansible, this ends the run: such a name comes from a variable that was meant to have a value. */
function refuseEmptyNames(effect: InventoryEffect): void {
  const groups = effect.kind === 'addHost' ? effect.groups : [effect.group, ...effect.parents];
  if (effect.host === '') throw new UnderstudyError('bad-task', 'A task adds a host whose name is empty');
  if (groups.includes('')) throw new UnderstudyError('bad-task', 'A task adds a group whose name is empty');
}

/** Whether an effect adds anything that neither the inventory nor one of the `earlier` effects has. */
export function wouldChangeInventory(
  inventory: Inventory,
  effect: InventoryEffect,
  earlier: readonly InventoryEffect[],
): boolean {
  const ofHost = earlier.filter(({ host }) => host === effect.host);
  return effect.kind === 'addHost'
    ? addsToHost(
        inventory,
        effect,
        ofHost.filter((each) => each.kind === 'addHost'),
      )
    : addsToGroup(
        inventory,
        effect,
        ofHost.filter((each) => each.kind === 'addToGroup'),
      );
}

function addsToHost(inventory: Inventory, effect: AddHost, earlier: readonly AddHost[]): boolean {
  const host = inventory.hosts.get(effect.host);
  if (!host && earlier.length === 0) return true;
  const definitions = [...(host?.variables ?? []), ...earlier.map(({ variables }) => variables)];
  const isDefined = ([name, { value }]: [string, Binding]): boolean => {
    const known = definitions.findLast((each) => each.has(name))?.get(name);
    return known !== undefined && equals(known.value, value);
  };
  const isJoined = (group: string): boolean =>
    isMember(inventory, host, group) || earlier.some(({ groups }) => groups.includes(group));
  return !([...effect.variables].every(isDefined) && effect.groups.every(isJoined));
}

function addsToGroup(inventory: Inventory, effect: AddToGroup, earlier: readonly AddToGroup[]): boolean {
  const asked = earlier.filter(({ group }) => group === effect.group);
  const parents = [
    ...[...(inventory.groups.get(effect.group)?.parents ?? [])].map(({ name }) => name),
    ...asked.flatMap((each) => each.parents),
  ];
  const isJoined = asked.length > 0 || isMember(inventory, inventory.find(effect.host), effect.group);
  return !isJoined || effect.parents.some((parent) => !parents.includes(parent));
}

function isMember(inventory: Inventory, host: InventoryHost | undefined, group: string): boolean {
  return host !== undefined && (inventory.groups.get(group)?.hosts.has(host) ?? false);
}
