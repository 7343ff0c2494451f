import { type Stats, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { glob } from '../values/glob.ts';

/** What a path leads to; undefined when it cannot be reached, for whatever reason. */
export function inspect(path: string, stat: (path: string) => Stats = statSync): Stats | undefined {
  try {
    return stat(path);
  } catch {
    return undefined;
  }
}

/** The regular files that a pattern finds on the controller, sorted. */
export function globFiles(pattern: string, cwd: string): string[] {
  return glob(pattern, cwd).filter((path) => inspect(resolve(cwd, path))?.isFile());
}
