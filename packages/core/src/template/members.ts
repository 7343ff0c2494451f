import { isMapping, itemOf } from '../values/collections.ts';
import { attributeOf } from '../values/methods/attribute.ts';
import type { Value } from '../values/value.ts';
import { Blank, Missing, undefinedMember } from './undefined.ts';

/** `owner.name`: an attribute, or else an item. So `d.items` is the method even if `d` has that key. */
export function getAttribute(owner: Value, name: string): Value {
  const attribute = attributeOf(owner, name);
  return orUndefined(attribute === undefined ? itemOf(owner, name) : attribute, owner, name);
}

/** `owner[key]`: an item, or else an attribute. */
export function getItem(owner: Value, key: Value): Value {
  if (key instanceof Missing && isMapping(owner)) key.assertDefined();
  if (key instanceof Missing && !(key instanceof Blank)) return key;
  const item = itemOf(owner, key);
  return orUndefined(item === undefined && typeof key === 'string' ? attributeOf(owner, key) : item, owner, key);
}

function orUndefined(found: Value | undefined, owner: Value, key: Value): Value {
  if (found !== undefined) return found;
  // Undefined values chain, so that `a.b.c | default(1)` works when `a` is missing.
  return owner instanceof Missing ? owner : undefinedMember(owner, key);
}

/** A reader for a path such as `a.b.0`, as `map` and `sort` take one. */
export function pathReader(path: Value): (owner: Value) => Value {
  const keys =
    typeof path === 'string' ? path.split('.').map((part) => (/^\d+$/.test(part) ? Number(part) : part)) : [path];
  return (owner) => keys.reduce(getItem, owner);
}
