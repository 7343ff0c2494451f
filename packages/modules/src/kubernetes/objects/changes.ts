import { type DataObject, type Dict, equals, isDict, type Value } from '@understudy/core';
import { withoutFields } from '../fields.ts';

/** The server may count a write that changed nothing. */
const COUNTERS = ['metadata.generation', 'metadata.resourceVersion'];

/** The fields of one object that the other lacks, or has with another value. */
function fieldsApart(object: Dict, other: Dict): Dict {
  const apart: Dict = new Map();
  for (const [key, value] of object) {
    const theirs = other.get(key);
    if (theirs !== undefined && equals(value, theirs)) continue;
    apart.set(key, isDict(value) && isDict(theirs) ? fieldsApart(value, theirs) : value);
  }
  return apart;
}

/** `changed`, `result` and, if it is wanted, `diff`, for an object that was written. Hidden fields do not count. */
export function describeChange(
  before: Dict,
  after: Dict,
  showsDiff: boolean,
  hidden: readonly string[] = [],
): DataObject {
  const [old, result] = [withoutFields(before, hidden), withoutFields(after, hidden)];
  const diff = equals(old, result) ? {} : { before: fieldsApart(old, result), after: fieldsApart(result, old) };
  const changed = !equals(withoutFields(old, COUNTERS), withoutFields(result, COUNTERS));
  return { changed, result, diff: showsDiff ? diff : undefined };
}

/** The JSON merge patch that turns one object into the other. */
export function mergePatch(from: Dict, to: Dict): Dict {
  const patch: Dict = new Map([...from.keys()].filter((key) => !to.has(key)).map((key): [Value, Value] => [key, null]));
  for (const [key, value] of to) {
    const old = from.get(key);
    if (old === undefined || !equals(old, value))
      patch.set(key, isDict(old) && isDict(value) ? mergePatch(old, value) : value);
  }
  return patch;
}
