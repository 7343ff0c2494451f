import { readdirSync, type Stats, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { hasWildcard, wildcardRegExp } from '../values/fnmatch.ts';
import { joinPath } from '../values/paths.ts';

/** What a path leads to; undefined when it cannot be reached, for whatever reason. */
export function inspect(path: string, stat: (path: string) => Stats = statSync): Stats | undefined {
  try {
    return stat(path);
  } catch {
    return undefined;
  }
}

/** The regular files that Python's `glob` finds on the controller, sorted. A wildcard does not match a leading dot. */
export function globFiles(pattern: string, cwd: string): string[] {
  let paths = [pattern.startsWith('/') ? '/' : ''];
  for (const part of pattern.split('/').filter(Boolean)) {
    paths = paths.flatMap((path) =>
      (hasWildcard(part) ? namesIn(resolve(cwd, path), part) : [part]).map((name) => joinPath([path, name])),
    );
  }
  return paths.filter((path) => inspect(resolve(cwd, path))?.isFile());
}

function namesIn(folder: string, pattern: string): string[] {
  const wildcard = wildcardRegExp(pattern);
  try {
    return readdirSync(folder)
      .filter((name) => wildcard.test(name) && (pattern.startsWith('.') || !name.startsWith('.')))
      .sort();
  } catch {
    return [];
  }
}
