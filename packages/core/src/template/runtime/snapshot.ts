import { type Binding, type Scope, ScopeDirectory } from '../api.ts';

/**
 * A scope that keeps to its first answers, though other hosts' tasks change the variables behind it. The scopes
 * that it leads to through `hostvars` do the same.
 */
export function snapshotOf(scope: Scope): Scope {
  const ofScope: (each: Scope) => Scope = remembering((each) => ({
    names: rememberingNames(() => each.names()),
    lookup: remembering((name: string) => ofBinding(each.lookup(name))),
  }));
  const ofBinding = remembering((binding: Binding | undefined) => {
    if (!(binding?.value instanceof ScopeDirectory)) return binding;
    const { names, scopeOf } = binding.value;
    const ofHost = remembering((host: string) => {
      const found = scopeOf(host);
      return found && ofScope(found);
    });
    return { ...binding, value: new ScopeDirectory(rememberingNames(names), ofHost) };
  });
  return ofScope(scope);
}

function remembering<Key, Result>(find: (key: Key) => Result): (key: Key) => Result {
  const known = new Map<Key, { result: Result }>();
  return (key) => {
    const entry = known.get(key) ?? { result: find(key) };
    known.set(key, entry);
    return entry.result;
  };
}

function rememberingNames(list: () => Iterable<string>): () => Iterable<string> {
  return remembering<void, string[]>(() => [...list()]);
}
