import { equals, storedKey } from './compare.ts';
import type { Dict, Value } from './value.ts';

const without = (list: Value[], others: Value[]): Value[] => list.filter((a) => !others.some((b) => equals(a, b)));

/** Ways to merge two lists. `_rp` first removes from the old list what the new one has. */
const LIST_MERGES = {
  replace: (_: Value[], b: Value[]) => b,
  keep: (a: Value[]) => a,
  append: (a: Value[], b: Value[]) => [...a, ...b],
  prepend: (a: Value[], b: Value[]) => [...b, ...a],
  append_rp: (a: Value[], b: Value[]) => [...without(a, b), ...b],
  prepend_rp: (a: Value[], b: Value[]) => [...b, ...without(a, b)],
};

export type ListMerge = keyof typeof LIST_MERGES;

export interface MergeOptions {
  /** Merge dicts found under the same key. False unless set. */
  readonly recursive?: boolean;
  readonly listMerge?: ListMerge;
}

export function isListMerge(name: string): name is ListMerge {
  return Object.hasOwn(LIST_MERGES, name);
}

/** A new dict in which `b` overrides `a`. Neither is changed. */
export function mergeDicts(a: Dict, b: Dict, options: MergeOptions = {}): Dict {
  // Ansible does not merge a dict with its equal, so appending does not double its lists.
  if (a.size === 0 || equals(a, b)) return new Map(b);
  const merged = new Map(a);
  for (const [name, member] of b) {
    const key = storedKey(merged, name);
    merged.set(key, mergeMembers(merged.get(key), member, options));
  }
  return merged;
}

function mergeMembers(a: Value | undefined, b: Value, options: MergeOptions): Value {
  if (options.recursive && a instanceof Map && b instanceof Map) return mergeDicts(a, b, options);
  return Array.isArray(a) && Array.isArray(b) ? LIST_MERGES[options.listMerge ?? 'replace'](a, b) : b;
}
