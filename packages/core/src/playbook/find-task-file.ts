import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { expandPath } from '../config/paths.ts';
import type { LoadContext } from './context.ts';
import type { Inclusion, Inherited } from './model.ts';

export interface TaskFileSearch {
  readonly name: string;
  readonly inherited: Inherited;
  /** It is for include_tasks, and not for import_tasks. */
  readonly isDynamic: boolean;
  readonly forHandlers: boolean;
}

/**
 * Where a file of tasks is. The folders of the includes that led here are tried from the inside out, as they were
 * written. In a role, include_tasks tries the role's tasks/ first, while import_tasks tries it last.
 * If the file is nowhere, this gives where it would be beside the playbook.
 */
export function findTaskFile(
  { name, inherited, isDynamic, forHandlers }: TaskFileSearch,
  context: LoadContext,
): string {
  const { settings } = context.services;
  if (/^[/~]/.test(name)) return expandPath(name, settings);
  const around = (root: string, subfolder: string, isRole = false): string[] =>
    candidatesAround(root, subfolder, name, { isRole, cwd: settings.cwd, playbookFolder: context.folder });

  const role = inherited.roles.at(-1)?.path;
  const part = forHandlers ? 'handlers' : 'tasks';
  const inRole = role === undefined ? [] : around(role, part, isDynamic);
  const byIncludes = includeFolders(isDynamic ? inherited.includes : withinRole(inherited.includes)).flatMap(
    (folder) =>
      role === undefined ? around(context.folder, folder) : around(below(resolve(role, part), folder), part, isDynamic),
  );
  const candidates = isDynamic ? [...inRole, ...byIncludes] : [...byIncludes, ...inRole];
  return candidates.find((path) => existsSync(path)) ?? resolve(context.folder, name);
}

/** A role's imports are followed before anything is known of what brought the role in. */
function withinRole(includes: readonly Inclusion[]): readonly Inclusion[] {
  return includes.slice(includes.findLastIndex(({ isRole }) => isRole) + 1);
}

/** The innermost include's folder; then that, taken from the folder of the one around it; and so on. */
function includeFolders(includes: readonly Inclusion[]): string[] {
  const folders: string[] = [];
  for (const { name, isRole } of includes.toReversed()) {
    const [own, inner] = [isRole ? name : dirname(name), folders.at(-1) ?? '.'];
    folders.push(isAbsolute(inner) ? own : join(own, inner === '.' && folders.length > 0 ? './' : inner));
  }
  return folders;
}

/** Where the innermost include names no folder, Ansible's path ends in a slash, and so has itself for its parent. */
function below(root: string, folder: string): string {
  return resolve(root, folder) + (folder === '.' || folder.endsWith('/') ? '/' : '');
}

function parentOf(folder: string): string {
  return folder.endsWith('/') ? folder : dirname(folder);
}

/** Below a root, then in the working folder, then beside the playbook. */
function candidatesAround(
  root: string,
  subfolder: string,
  name: string,
  { isRole, cwd, playbookFolder }: { readonly isRole: boolean; readonly cwd: string; readonly playbookFolder: string },
): string[] {
  const countsAsRole = isRole || looksLikeRole(root);
  const top = countsAsRole && basename(root) === 'tasks' ? parentOf(root) : root;
  return [
    resolve(root, subfolder, name),
    resolve(top, subfolder, name),
    ...(countsAsRole && !name.endsWith(subfolder === '.' ? '' : subfolder) ? [resolve(top, 'tasks', name)] : []),
    resolve(cwd, subfolder, name),
    resolve(top, name),
    resolve(playbookFolder, subfolder, name),
    resolve(playbookFolder, name),
  ];
}

/** Ansible's guess at whether a folder is a role or lies just inside one. Any tasks/main.yml will do for it. */
function looksLikeRole(folder: string): boolean {
  const parts = [folder, parentOf(folder)].flatMap((each) => [join(each, 'tasks'), join(each, 'meta')]);
  return parts.some((part) => ['main.yml', 'main.yaml', 'main'].some((name) => existsSync(join(part, name))));
}
