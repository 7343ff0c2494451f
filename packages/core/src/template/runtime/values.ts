import { iterate } from '../../values/collections.ts';
import { DictView } from '../../values/dict-view.ts';
import { repr } from '../../values/repr.ts';
import { type Dict, Mapping, PyObject, Range, sequenceItems, Tuple, unmarked, type Value } from '../../values/value.ts';
import { OMIT, OMITTED } from '../omit.ts';
import { Blank, Missing } from '../undefined.ts';

/** A container with `change` applied to each member. It is the same object when nothing changed. */
export function mapMembers(value: Value, change: (member: Value, key: Value) => Value): Value {
  if (value instanceof Map) {
    let copy: Dict | undefined;
    value.forEach((member, key) => {
      const changed = change(member, key);
      if (changed === member) return;
      copy ??= new Map(value);
      copy.set(key, changed);
    });
    return copy ?? value;
  }
  if (!Array.isArray(value) && !(value instanceof Tuple)) return value;
  const items = Array.isArray(value) ? value : value.items;
  const changed = items.map(change);
  if (changed.every((member, index) => member === items[index])) return value;
  return Array.isArray(value) ? changed : new Tuple(changed);
}

/** A tuple that was stored, as by a loop or set_fact, is a list when it is read again. */
export function untupled(value: Value): Value {
  return value instanceof Tuple ? [...value.items] : value;
}

export function withoutTuples(value: Value): Value {
  return mapMembers(value instanceof Range ? value : untupled(value), withoutTuples);
}

const strictly = (value: Value): Value => settle(value);
const leniently = (value: Value): Value => settle(value, true);

/** Plain data: views are read out, and a missing value anywhere inside throws, unless `keepMissing`. */
export function settle(value: Value, keepMissing = false): Value {
  if (typeof value !== 'object') return value;
  if (value instanceof Mapping) return settle(value.toData(), keepMissing);
  if (value instanceof PyObject && !keepMissing) value.assertDefined?.();
  return mapMembers(value, keepMissing ? leniently : strictly);
}

/** A value with `change` applied to all in it that is no container. */
export function mapLeaves(value: Value, change: (leaf: Value) => Value): Value {
  const visit = (each: Value): Value =>
    each instanceof Map || sequenceItems(each) ? mapMembers(each, visit) : change(each);
  return visit(value);
}

export function withoutBlanks(value: Value): Value {
  return mapLeaves(value, (leaf) => (leaf instanceof Blank ? '' : leaf));
}

export function withoutOmitted(value: Value): Value {
  const inner = mapMembers(value, withoutOmitted);
  if (Array.isArray(inner)) return inner.includes(OMITTED) ? inner.filter((each) => each !== OMITTED) : inner;
  if (!(inner instanceof Map && [...inner.values()].includes(OMITTED))) return inner;
  return new Map([...inner].filter(([, each]) => each !== OMITTED));
}

/** A range, or a view of a dict, as a list. */
export function unrolled(value: Value): Value {
  return value instanceof Range || value instanceof DictView ? [...iterate(value)] : value;
}

export function withoutViews(value: Value): Value {
  return mapMembers(unrolled(value), withoutViews);
}

/** For code that knows nothing of templates: settled, and with no view, no mark and no object for `omit`. */
export function plainData(value: Value, keepMissing = false): Value {
  return mapLeaves(withoutViews(settle(value, keepMissing)), (leaf) => (leaf === OMITTED ? OMIT : unmarked(leaf)));
}

/** A copy that shares no list or dict with the original, nor one part of itself with another. */
export function ownCopy(value: Value): Value {
  if (typeof value !== 'object' || value instanceof Missing) return value;
  if (Array.isArray(value)) return value.map(ownCopy);
  if (value instanceof Map) return new Map(Array.from(value, ([key, member]) => [key, ownCopy(member)]));
  if (!(value instanceof Mapping)) return mapMembers(value, ownCopy);
  const read = (key: Value): Value | undefined => {
    const member = value.item(key);
    return member === undefined ? undefined : ownCopy(member);
  };
  return new View(
    value.typeName,
    () => value.iterate(),
    (key) => value.has(key),
    read,
  );
}

/** A mapping that is defined by functions. */
export class View extends Mapping {
  constructor(
    readonly typeName: string,
    override readonly iterate: () => readonly Value[],
    override readonly has: (key: Value) => boolean,
    override readonly item: (key: Value) => Value | undefined,
  ) {
    super();
  }

  repr(): string {
    return repr(this.toData());
  }
}
