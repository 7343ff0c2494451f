import { isAbsolute, join, resolve } from 'node:path';
import { sourceCandidates } from '../config/search-path.ts';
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
  const exists = (candidate: string): boolean => context.outside.stat(candidate) !== undefined;
  const search = {
    folders: searchFolders(context),
    subfolder,
    isLookupInRole: context.scope.lookup('role_path') !== undefined,
  };
  return (isAbsolute(path) ? [path] : sourceCandidates(path, search)).map((each) => resolve(each)).find(exists);
}
