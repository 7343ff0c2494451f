import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import { expandVariables } from '../values/paths.ts';
import type { FileInfo, FileType, Host, TemporaryOptions } from './host.ts';

/** Where system programs live, whether or not the user's PATH says so. */
export const SBIN_FOLDERS = ['/sbin', '/usr/sbin', '/usr/local/sbin'];

/** The longest chain of links that Linux follows. */
const MOST_LINKS = 40;

const FILE_TYPES: Readonly<Record<number, FileType>> = {
  1: 'fifo',
  2: 'character',
  4: 'directory',
  6: 'block',
  10: 'link',
  12: 'socket',
};

/** A file's mode once its owner or group has changed: the kernel then takes away what would run it as either. */
export function modeAfterChown({ type, mode }: Pick<FileInfo, 'type' | 'mode'>): number {
  return type === 'directory' ? mode : mode & ~(mode & 0o010 ? 0o6000 : 0o4000);
}

/** The type and the permissions in a `st_mode`. */
export function splitMode(mode: number): { readonly type: FileType; readonly mode: number } {
  return { type: FILE_TYPES[mode >> 12] ?? 'file', mode: mode & 0o7777 };
}

/** Up to 30 hexadecimal digits that nobody can guess. */
export function randomWord(length = 12): string {
  const uuid = randomUUID();
  return (uuid.slice(24) + uuid.slice(0, 8) + uuid.slice(9, 13) + uuid.slice(15, 18) + uuid.slice(20, 23)).slice(
    0,
    length,
  );
}

/** A name beside `path`, under which its new content is written. */
export function partialName(path: string): string {
  return `${posix.dirname(path)}/.understudy-${randomWord()}`;
}

export function temporaryName({ prefix = 'understudy-', suffix = '' }: TemporaryOptions): string {
  return `${prefix}${randomWord(8)}${suffix}`;
}

/** Resolves the links in an absolute path, whose end need not exist. `targetOf` gives undefined for what is no link. */
export async function resolveLinks(
  path: string,
  targetOf: (path: string) => Promise<string | undefined>,
): Promise<string> {
  const rest = path.split('/');
  const resolved: string[] = [];
  let links = 0;
  for (let part = rest.shift(); part !== undefined; part = rest.shift()) {
    if (part === '..') resolved.pop();
    if (part === '' || part === '.' || part === '..') continue;
    const target = await targetOf(['', ...resolved, part].join('/'));
    if (target === undefined || ++links > MOST_LINKS) resolved.push(part);
    else {
      if (target.startsWith('/')) resolved.length = 0;
      rest.unshift(...target.split('/'));
    }
  }
  return `/${resolved.join('/')}`;
}

/** `expanduser(expandvars(path))`. A path with nothing to expand asks the host nothing. */
export async function expandPath(
  host: Pick<Host, 'identity' | 'run'>,
  path: string,
  findHome = homeOf,
): Promise<string> {
  if (!path.startsWith('~') && !path.includes('$')) return path;
  const { environment, user } = await host.identity();
  const expanded = expandVariables(path, environment);
  const [, name, rest] = /^~([^/]*)(.*)$/s.exec(expanded) ?? [];
  if (name === undefined) return expanded;
  const home = name === '' ? (environment.HOME ?? (await findHome(host, user))) : await findHome(host, name);
  return home === undefined ? expanded : home.replace(/\/+$/, '') + rest || '/';
}

/** The shell asks the system's user database, wherever that is kept. */
export async function homeOf(host: Pick<Host, 'run'>, user: string): Promise<string | undefined> {
  if (!/^[\w.@][\w.@-]*$/.test(user)) return undefined;
  const { stdout } = await host.run(['/bin/sh', '-c', `printf %s ~${user}`], { readOnly: true });
  return stdout.startsWith('/') ? stdout : undefined;
}
