import type { Origin } from '../errors/origin.ts';
import { toStr } from '../values/repr.ts';
import type { Dict, Value } from '../values/value.ts';
import { originOf } from '../yaml/origins.ts';
import type { Binding, Scope } from './api.ts';

export type Bindings = ReadonlyMap<string, Binding>;

export const NO_BINDINGS: Bindings = new Map();

/** A dict that was loaded once gives the same bindings every time, so what was rendered from them can be reused. */
const bound = new WeakMap<Dict, Bindings>();

/** The variables of a dict that the user wrote. */
export function bindingsOf(dict: Dict, fallback?: Origin): Bindings {
  let bindings = bound.get(dict);
  if (!bindings) {
    const entries = [...dict].map(([key, value]): [string, Binding] => [
      toStr(key),
      { value, trusted: true, origin: originOf(dict, key) ?? fallback },
    ]);
    bindings = new Map(entries);
    bound.set(dict, bindings);
  }
  return bindings;
}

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
