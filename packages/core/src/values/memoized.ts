/** For a function of something that never changes. The result is kept for as long as that thing is. */
export function memoized<Key extends object, Rest extends unknown[], Result>(
  compute: (key: Key, ...rest: Rest) => Result,
): (key: Key, ...rest: Rest) => Result {
  const known = new WeakMap<Key, Result>();
  return (key, ...rest) => {
    const result = known.get(key) ?? compute(key, ...rest);
    known.set(key, result);
    return result;
  };
}
