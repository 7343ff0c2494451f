import { isAbsolute, join, resolve } from 'node:path';
import { sequenceItems } from '../values/value.ts';
import type { Context } from './context.ts';

/** The folders in which a task looks for files: its roles', its own file's, then the playbook's. */
export function searchFolders(context: Context): string[] {
  const folders = [...(sequenceItems(context.variable('ansible_search_path')) ?? []), baseFolder(context)];
  return [...new Set(folders.filter((folder) => typeof folder === 'string'))];
}

export function baseFolder(context: Context): string {
  const folder = context.variable('playbook_dir');
  return typeof folder === 'string' ? folder : context.environment.cwd;
}

/** Each folder, preceded by its `subfolder` such as `files` or `templates`. */
export function withSubfolder(folders: readonly string[], subfolder: string): string[] {
  return folders.flatMap((folder) => [join(folder, subfolder), folder]);
}

/** The first of the places that Ansible tries for a file that exists. */
export function findFile(context: Context, subfolder: string, name: string): string | undefined {
  const path = context.outside.expandUser(name);
  const folders = isAbsolute(path) ? ['/'] : withSubfolder(searchFolders(context), subfolder);
  return folders.map((folder) => resolve(folder, path)).find((candidate) => context.outside.stat(candidate));
}
