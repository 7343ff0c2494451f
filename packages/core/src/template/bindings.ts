import type { Origin } from '../errors/origin.ts';
import { memoized } from '../values/memoized.ts';
import { toStr } from '../values/repr.ts';
import type { Dict, Value } from '../values/value.ts';
import { originOf } from '../yaml/origins.ts';
import type { Binding, Scope } from './api.ts';

export type Bindings = ReadonlyMap<string, Binding>;

export const NO_BINDINGS: Bindings = new Map();

/**
 * The variables of a dict that the user wrote. A dict that was loaded once gives the same bindings every time, so what was
 * rendered from them can be reused.
 */
export const bindingsOf = memoized((dict: Dict, fallback?: Origin): Bindings => {
  const entries = [...dict].map(([key, value]): [string, Binding] => [
    toStr(key),
    { value, trusted: true, origin: originOf(dict, key) ?? fallback },
  ]);
  return new Map(entries);
});

/** A value that the engine made, such as a magic variable. */
export function constant(value: Value): Binding {
  return { value, trusted: true, literal: true };
}

/** A value that came from a host. */
export function untrusted(value: Value, origin?: Origin): Binding {
  return { value, trusted: false, origin };
}

/** A scope with more variables, which are already rendered. */
export function withValues(scope: Scope, values: ReadonlyMap<string, Value>): Scope {
  const bindings = new Map(Array.from(values, ([name, value]) => [name, constant(value)]));
  return {
    names: () => new Set([...bindings.keys(), ...scope.names()]),
    lookup: (name) => bindings.get(name) ?? scope.lookup(name),
  };
}
