import type { Value } from '../../values/value.ts';
import type { Scope, ScopeDirectory } from '../api.ts';
import type { Context } from '../context.ts';
import { View } from './values.ts';

// A view can show any variable of any host, which no list of bindings could describe. So a render that makes one
// is not reused, though the variables that it reads through the view are.

const NOT_LISTED = new Set(['hostvars', 'vars']);

/** The variables of a scope as a mapping. */
export function scopeView(
  typeName: string,
  scope: Scope,
  context: Context,
  read: (name: string) => Value | undefined,
): View {
  context.markVolatile();
  return new View(
    typeName,
    () => [...new Set(scope.names())].filter((name) => !NOT_LISTED.has(name)),
    (key) => typeof key === 'string' && scope.lookup(key) !== undefined,
    (key) => (typeof key === 'string' ? read(key) : undefined),
  );
}

/** `hostvars`. */
export function directoryView(
  directory: ScopeDirectory,
  context: Context,
  read: (scope: Scope, name: string) => Value | undefined,
): View {
  context.markVolatile();
  const scopeOf = (host: Value): Scope | undefined => (typeof host === 'string' ? directory.scopeOf(host) : undefined);
  return new View(
    directory.typeName,
    () => [...directory.names()],
    (host) => scopeOf(host) !== undefined,
    (host) => {
      const scope = scopeOf(host);
      return scope && scopeView('HostVarsVars', scope, context, (name) => read(scope, name));
    },
  );
}
