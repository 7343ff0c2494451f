import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';

// Python's `os.path`, whose answers differ from `node:path` around trailing slashes and absolute parts.

type Variables = Readonly<Record<string, string | undefined>>;

export function basename(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function dirname(path: string): string {
  const head = path.slice(0, path.lastIndexOf('/') + 1);
  return head.replace(/(?<=[^/])\/+$/, '');
}

export function joinPath(...parts: readonly string[]): string {
  return parts.reduce((path, part) => {
    if (part.startsWith('/')) return part;
    return path === '' || path.endsWith('/') ? path + part : `${path}/${part}`;
  }, '');
}

export function splitExtension(path: string): [string, string] {
  const extension = /^\.*[^.].*(\.[^.]*)$/s.exec(basename(path))?.[1] ?? '';
  return [path.slice(0, path.length - extension.length), extension];
}

/** Expands `~` and `~user` on the controller. */
export function expandUser(path: string, variables: Variables): string {
  return path.replace(/^~([^/]*)/, (whole, user: string) => {
    const home = user === '' ? (variables.HOME ?? homedir()) : localUsers().find(({ name }) => name === user)?.home;
    return home === '/' && whole !== path ? '' : (home?.replace(/(?<=.)\/+$/, '') ?? whole);
  });
}

/** Expands `$NAME` and `${NAME}`, leaving those that are not set. */
export function expandVariables(path: string, variables: Variables): string {
  return path.replace(/\$(?:(\w+)|\{([^}]*)\})/g, (whole, bare?: string, braced?: string) => {
    const name = bare ?? braced ?? '';
    return (Object.hasOwn(variables, name) ? variables[name] : undefined) ?? whole;
  });
}

/** The users in the controller's `/etc/passwd`. */
export function localUsers(): { name: string; id: number; home: string }[] {
  return readFileSync('/etc/passwd', 'utf8')
    .split('\n')
    .map((line) => {
      const [name = '', , id, , , home = ''] = line.split(':');
      return { name, id: Number(id), home };
    });
}

/** The groups in the controller's `/etc/group`. */
export function localGroups(): { name: string; id: number }[] {
  return readFileSync('/etc/group', 'utf8')
    .split('\n')
    .map((line) => {
      const [name = '', , id] = line.split(':');
      return { name, id: Number(id) };
    });
}
