import { type DataObject, type Dict, equals, isDict, type Value } from '@understudy/core';
import { withoutFields } from '../fields.ts';

/** The server may count a write that changed nothing. */
const COUNTERS = ['generation', 'resourceVersion'];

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

function isOnlyCounters(difference: Dict): boolean {
  const metadata = difference.get('metadata');
  return difference.size === 1 && isDict(metadata) && withoutFields(metadata, COUNTERS).size === 0;
}

/**
 * `changed`, `result` and, if it is wanted, `diff`, for an object that was written. As in kubernetes.core, a write
 * counts as no change if the counters are all that shows of it; one that is hidden whole is a change.
 */
export function describeChange(
  before: Dict,
  after: Dict,
  showsDiff: boolean,
  hidden: readonly string[] = [],
): DataObject {
  const [old, result] = [withoutFields(before, hidden), withoutFields(after, hidden)];
  const diff = equals(old, result) ? {} : { before: fieldsApart(old, result), after: fieldsApart(result, old) };
  const shown = [fieldsApart(before, after), fieldsApart(after, before)].map((side) => withoutFields(side, hidden));
  const changed = !equals(before, after) && !shown.every(isOnlyCounters);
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
