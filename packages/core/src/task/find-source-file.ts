import { closeSync, openSync, readSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expandPath, isFile, type Surroundings, statOf } from '../config/paths.ts';
import { ModuleFailure } from '../module/result.ts';
import { isVaulted } from '../vault/vault.ts';

/** Finds what a task names in `src`: in each place of its search path, first in `folder` and then beside it. */
export function findSourceFile(
  folder: string,
  name: string,
  searchPath: readonly string[],
  surroundings: Surroundings,
): string {
  const candidates = /^[~/]/.test(name)
    ? [expandPath(name, surroundings)]
    : searchPath.flatMap((place) => candidatesIn(place, folder, name));
  const found = candidates.find((path) => statOf(path));
  if (found !== undefined) return found;
  const searched = candidates.length > 1 ? `\nSearched in:\n\t${candidates.join('\n\t')}` : '';
  throw new ModuleFailure(`Could not find or access '${name}'${searched} on the Ansible Controller.`);
}

function candidatesIn(place: string, folder: string, name: string): string[] {
  const inRole = basename(dirname(place)) === 'tasks' ? [join(dirname(dirname(place)), folder, name)] : [];
  return [...inRole, ...(name.startsWith(`${folder}/`) ? [] : [join(place, folder, name)]), join(place, name)];
}

/** Reads only the start, since the file may be of any size. */
export function isVaultFile(path: string): boolean {
  if (!isFile(path)) return false;
  const start = Buffer.alloc(16);
  const descriptor = openSync(path, 'r');
  try {
    return isVaulted(start.subarray(0, readSync(descriptor, start)));
  } finally {
    closeSync(descriptor);
  }
}
