import type { Fields } from '@understudy/core';
import type { Action } from './entry.ts';

interface Change {
  readonly before: unknown;
  readonly after: unknown;
}

/**
 * A plan's changes in the order of their keys, each measured from where the `base` plan would leave the thing. Without a
 * base, that is what the machine has now.
 */
export function netChanges<Each extends Change>(
  own: ReadonlyMap<string, Each>,
  base: ReadonlyMap<string, Each>,
): Map<string, Each> {
  const all = [...new Map([...base, ...own])].sort(([a], [b]) => (a < b ? -1 : 1));
  return new Map(
    all.map(([key, change]) => {
      const leftBy = (plan: Each | undefined): unknown => (plan ? plan.after : change.before);
      return [key, { ...change, before: leftBy(base.get(key)), after: leftBy(own.get(key)) }];
    }),
  );
}

export function actionOf({ before, after }: Change): Action {
  if (before === undefined) return 'create';
  return after === undefined ? 'remove' : 'update';
}

/** Such as `mode 0644 → 0600`. A secret field is only named: a hash has a new salt each time, and would not even compare. */
export function fieldChanges(
  before: Fields | undefined,
  after: Fields = {},
  secretFields: readonly string[] = [],
): string[] {
  return Object.entries(after).flatMap(([field, value]) => {
    if (value === (before?.[field] ?? '')) return [];
    // A new account's password is `!`, which is none.
    if (secretFields.includes(field)) return before || value.length > 1 ? `a new ${field}` : [];
    return before ? `${field} ${before[field] || 'none'} → ${value || 'none'}` : `${field} ${value}`;
  });
}
