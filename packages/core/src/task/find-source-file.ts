import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import { expandPath, isFile, type Surroundings } from '../config/paths.ts';
import { sourceCandidates } from '../config/search-path.ts';
import { ModuleFailure } from '../module/result.ts';
import { isVaulted } from '../vault/vault.ts';

/** Finds what a task names in `src`, along its search path. */
export function findSourceFile(
  subfolder: string,
  name: string,
  folders: readonly string[],
  surroundings: Surroundings,
): string {
  const candidates = /^[~/]/.test(name)
    ? [expandPath(name, surroundings)]
    : sourceCandidates(name, { folders, subfolder });
  const found = candidates.find((path) => existsSync(path));
  if (found !== undefined) return found;
  const searched = candidates.length > 1 ? `\nSearched in:\n\t${candidates.join('\n\t')}` : '';
  throw new ModuleFailure(`Could not find or access '${name}'${searched} on the Ansible Controller.`);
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
