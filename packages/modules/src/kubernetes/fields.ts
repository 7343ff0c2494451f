import { type Dict, isDict, toStr, type Value } from '@understudy/core';

/** What lies under these keys. Undefined where one is missing or null. */
export function dig(value: Value | undefined, ...keys: readonly string[]): Value | undefined {
  return keys.reduce((found, key) => (isDict(found) ? found.get(key) : undefined), value) ?? undefined;
}

export function textAt(value: Value | undefined, ...keys: readonly string[]): string | undefined {
  const found = dig(value, ...keys);
  return found === undefined || found === '' ? undefined : toStr(found);
}

export function dictAt(value: Value | undefined, ...keys: readonly string[]): Dict {
  const found = dig(value, ...keys);
  return isDict(found) ? found : new Map();
}

export function dictsAt(value: Value | undefined, ...keys: readonly string[]): Dict[] {
  const found = dig(value, ...keys);
  return Array.isArray(found) ? found.filter(isDict) : [];
}

/** A copy that has a value under these keys. */
export function withField(object: Dict, [key = '', ...rest]: readonly string[], value: Value): Dict {
  return new Map(object).set(key, rest.length === 0 ? value : withField(dictAt(object, key), rest, value));
}

/** A copy without the fields at paths such as `spec.containers[0].env` and `metadata.annotations[a.b/c]`. */
export function withoutFields(object: Dict, paths: readonly string[] = []): Dict {
  const keysOf = (path: string): string[] =>
    [...path.matchAll(/\[([^\]]*)\]|[^.[]+/g)].map(([whole, inner]) => inner ?? whole);
  return dictAt(paths.map(keysOf).reduce<Value>(without, object));
}

/** A container that loses its last member goes too. */
function without(value: Value, [key = '', ...rest]: readonly string[]): Value {
  const kept = (member: Value): Value[] => {
    const left = rest.length > 0 ? without(member, rest) : undefined;
    return left === undefined || (sizeOf(left) === 0 && sizeOf(member) !== 0) ? [] : [left];
  };
  if (Array.isArray(value)) return value.flatMap((member, index) => (String(index) === key ? kept(member) : [member]));
  if (!isDict(value)) return value;
  return new Map(
    [...value].flatMap(([name, member]) => (name === key ? kept(member) : [member]).map((left) => [name, left])),
  );
}

function sizeOf(value: Value): number | undefined {
  if (isDict(value)) return value.size;
  return Array.isArray(value) ? value.length : undefined;
}
