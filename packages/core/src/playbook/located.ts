import { UnderstudyError } from '../errors/error.ts';
import type { Origin } from '../errors/origin.ts';
import { toStr, typeName } from '../values/repr.ts';
import type { Dict, Value } from '../values/value.ts';
import { originOf } from '../yaml/origins.ts';

/** A value as the playbook has it: not yet rendered, and with its place. */
export interface Located {
  readonly value: Value;
  readonly origin: Origin | undefined;
}

/** A member of a dict with its place. A null counts as absent, as it does for Ansible's keywords. */
export function member(dict: Dict, key: Value): Located | undefined {
  const value = dict.get(key);
  return value === undefined || value === null ? undefined : { value, origin: originOf(dict, key) };
}

export function asList(value: Value | undefined): Value[] {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : [value];
}

export function spread({ value, origin }: Located): Located[] {
  if (!Array.isArray(value)) return [{ value, origin }];
  return value.map((entry, index) => ({ value: entry, origin: originOf(value, index) ?? origin }));
}

/** The members of a list such as `tasks` or `roles`. */
export function listIn(written: Located | undefined, what: string): Located[] {
  if (!written || written.value === null) return [];
  if (Array.isArray(written.value)) return spread(written);
  throw parseError(
    `A malformed block was encountered while loading ${what}: ${toStr(written.value)} should be a list or None, not a ${typeName(written.value)}`,
    written,
  );
}

export function parseError(message: string, at: Pick<Located, 'origin'> | undefined, hint?: string): UnderstudyError {
  return new UnderstudyError('parse', message, { origin: at?.origin, hint });
}
