import type { Host, RunOptions } from '@understudy/core';

/** The methods that change a host, each with the positions of the paths that it changes. */
const CHANGES: Readonly<Partial<Record<keyof Host, readonly number[]>>> = {
  writeFile: [0],
  makeDirectory: [0],
  remove: [0],
  rename: [0, 1],
  copyFile: [1],
  link: [2],
  setAttributes: [0],
  touch: [0],
};

/** The same host, which tells of each call that may change it. Work in its own temporary files does not count. */
export function watchChanges(host: Host, onChange: (call: string) => void): Host {
  const temporary: string[] = [];
  const isTemporary = (path: unknown): boolean => temporary.some((each) => `${path}/`.startsWith(`${each}/`));
  const watch = (name: keyof Host, args: readonly unknown[]): unknown => {
    const paths = (CHANGES[name] ?? []).map((index) => args[index]).filter((path) => !isTemporary(path));
    if (paths.length > 0) onChange(`host.${name}(${paths.join(', ')})`);
    if (name === 'run' && !(args[1] as RunOptions | undefined)?.readOnly)
      onChange(`host.run(${JSON.stringify(args[0])}) without readOnly`);
    const result: unknown = Reflect.apply(host[name], host, args);
    if (name !== 'scratch' && name !== 'makeTemporary') return result;
    return Promise.resolve(result).then((path) => {
      temporary.push(String(path));
      return path;
    });
  };
  return new Proxy(host, {
    get:
      (_, name: keyof Host) =>
      (...args: unknown[]) =>
        watch(name, args),
  });
}
