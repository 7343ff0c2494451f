import type { Host, RunOptions } from '../connection/host.ts';
import { UnderstudyError } from '../errors/error.ts';

/** The methods that change a host, each with the positions of the paths that it changes. */
const CHANGES: Readonly<Partial<Record<keyof Host, readonly number[]>>> = {
  writeFile: [0],
  createFiles: [0],
  copyTree: [1],
  makeDirectory: [0],
  remove: [0],
  rename: [0, 1],
  copyFile: [1],
  link: [2],
  setAttributes: [0],
  setAttributesOfAll: [0],
  touch: [0],
};

const unwatched = new WeakMap<Host, Host>();

/**
 * The host, for a change or a command that belongs in check mode: one that Ansible makes there too, or a tool's own dry
 * run. Any other is refused in check mode.
 */
export function evenInCheckMode(host: Host): Host {
  return unwatched.get(host) ?? host;
}

/** For a wrapper around a host, so that `evenInCheckMode` sees through it. */
export function wrapHost(host: Host, call: (name: keyof Host, args: readonly unknown[]) => unknown): Host {
  const wrapper = new Proxy(host, {
    get: (_, name: keyof Host) => host[name] && ((...args: unknown[]) => call(name, args)),
  });
  unwatched.set(wrapper, evenInCheckMode(host));
  return wrapper;
}

/** A wrapper passes on only calls of methods that the host has. */
export function callHost(host: Host, name: keyof Host, args: readonly unknown[]): unknown {
  const method = host[name];
  return method && Reflect.apply(method, host, args);
}

/** The same host, but it refuses whatever may change it. */
export function inCheckMode(host: Host, module: string): Host {
  return watchChanges(host, (call) => {
    throw new UnderstudyError('task-aborted', `In check mode the module ${module} called ${call}, which was refused`, {
      hint: 'Give a command that only looks `readOnly: true`, and skip changes if `checkMode` is set.',
    });
  });
}

/** Without its arguments, which may hold secrets. */
function programIn(argv: unknown): string {
  const [program, ...rest] = [argv].flat();
  return `[${JSON.stringify(program)}${rest.length > 0 ? ', ...' : ''}]`;
}

/** The same host, which tells of each call that may change it. Work in its own temporary files does not count. */
export function watchChanges(host: Host, onChange: (call: string) => void): Host {
  const temporary: string[] = [];
  const isTemporary = (path: unknown): boolean => temporary.some((each) => `${path}/`.startsWith(`${each}/`));
  const watch = (name: keyof Host, args: readonly unknown[]): unknown => {
    const paths = (CHANGES[name] ?? []).flatMap((index) => args[index]).filter((path) => !isTemporary(path));
    if (paths.length > 0) onChange(`host.${name}(${paths.join(', ')})`);
    if (name === 'run' && !(args[1] as RunOptions | undefined)?.readOnly)
      onChange(`host.run(${programIn(args[0])}) without readOnly`);
    const result: unknown = callHost(host, name, args);
    if (name !== 'scratch' && name !== 'makeTemporary') return result;
    return Promise.resolve(result).then((path) => {
      temporary.push(String(path));
      return path;
    });
  };
  return wrapHost(host, watch);
}
