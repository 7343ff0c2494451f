import { readdirSync, type Stats, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';

/** The process as a run sees it. It is passed around, so that one program can hold several runs. */
export interface Surroundings {
  readonly cwd: string;
  readonly environment: Readonly<Record<string, string | undefined>>;
}

/** An absolute path on the controller, with `~` and `$NAME` expanded. An unset name stays as it is. */
export function expandPath(path: string, { cwd, environment }: Surroundings, base = cwd): string {
  const expanded = path
    .replace(/\$(?:(\w+)|\{(\w+)\})/g, (whole, bare, braced) => environment[bare ?? braced] ?? whole)
    .replace(/^~(?=\/|$)/, () => environment.HOME ?? homedir());
  return resolve(base, expanded);
}

/** Follows links. Undefined for whatever cannot be looked at. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function isFile(path: string): boolean {
  return statOf(path)?.isFile() ?? false;
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() ?? false;
}

export function isExecutable(path: string): boolean {
  return isFile(path) && ((statOf(path)?.mode ?? 0) & 0o111) !== 0;
}

/** The names in a folder, sorted; none if it is not a folder. */
export function namesIn(folder: string): string[] {
  return isFolder(folder) ? readdirSync(folder).sort() : [];
}

export function findProgram(name: string, { environment }: Surroundings): string | undefined {
  return (environment.PATH ?? '')
    .split(':')
    .map((folder) => resolve(folder, name))
    .find(isExecutable);
}
