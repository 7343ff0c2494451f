import { Float, Tuple, type Value } from './value.ts';

/** Python's `bool(value)`. */
export function truthy(value: Value | undefined): boolean {
  if (typeof value !== 'object' || value === null) return Boolean(value);
  if (Array.isArray(value)) return value.length > 0;
  if (value instanceof Map) return value.size > 0;
  if (value instanceof Float) return value.value !== 0;
  if (value instanceof Tuple) return value.items.length > 0;
  return value.truthy?.() ?? value.iterate?.().length !== 0;
}
