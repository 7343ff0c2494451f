import { realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { NotInstalled } from '../config/absent.ts';
import { collectionOfPath, splitFullName } from '../config/collections.ts';
import { findDataFiles } from '../config/data-files.ts';
import { expandPath, isFolder, namesIn } from '../config/paths.ts';
import { UnderstudyError } from '../errors/error.ts';
import type { Origin } from '../errors/origin.ts';
import { suggest } from '../errors/suggest.ts';
import type { LoadContext } from './context.ts';
import { parseError } from './located.ts';
import type { Role } from './model.ts';

export type RoleLocation = Pick<Role, 'name' | 'fullName' | 'collection' | 'path'>;
export type RolePart = 'tasks' | 'handlers' | 'vars' | 'defaults' | 'meta';

export interface RoleSearch {
  readonly collections: readonly string[];
  /** The role that depends on it or includes it, whose siblings are searched too. */
  readonly beside: RoleLocation | undefined;
  readonly origin: Origin | undefined;
}

export function findRole(name: string, search: RoleSearch, { services, folder }: LoadContext): RoleLocation {
  for (const fullName of splitFullName(name) ? [name] : search.collections.map((each) => `${each}.${name}`)) {
    const path = services.collections.find('roles', fullName);
    if (path)
      return { name: splitFullName(fullName)?.rest ?? name, fullName, collection: collectionOfPath(path), path };
  }
  const siblings = search.beside ? [dirname(search.beside.path)] : [];
  const folders = [join(folder, 'roles'), ...services.settings.get('DEFAULT_ROLES_PATH'), ...siblings, folder];
  const path = folders.map((each) => resolve(each, name)).find(isFolder);
  if (path) return { name, fullName: name, collection: undefined, path: realpathSync(path) };

  const direct = expandPath(name, services.settings);
  if (isFolder(direct))
    return { name: basename(direct), fullName: basename(direct), collection: undefined, path: realpathSync(direct) };
  const message = `the role '${name}' was not found in ${[...search.collections, ...folders].join(':')}`;
  const missing = services.collections.missingFor(name);
  if (missing) throw new NotInstalled('role-not-found', message, missing, search.origin);
  const hint = suggest(name, folders.flatMap(namesIn));
  throw new UnderstudyError('role-not-found', message, { origin: search.origin, hint });
}

/** The files of one part of a role: `main`, or what `tasks_from` and its kin name. Variables may fill a folder. */
export function roleFiles(
  role: RoleLocation,
  part: RolePart,
  from: string | undefined,
  origin: Origin | undefined,
): string[] {
  const folder = join(role.path, part);
  if (from !== undefined && !resolve(folder, from).startsWith(`${role.path}/`)) {
    throw parseError(
      `Failed loading '${from}' for role (${role.name}) as it is not inside the expected role path: '${folder}'`,
      { origin },
    );
  }
  const extensions = from === undefined ? ['.yml', '.yaml', '.json', ''] : ['', '.yml', '.yaml', '.json'];
  const takesFolder = part === 'vars' || part === 'defaults';
  const name = from ?? 'main';
  const files = findDataFiles(
    folder,
    name,
    takesFolder || !isFolder(join(folder, name)) ? extensions : extensions.filter(Boolean),
  );
  if (files.length === 0 && from !== undefined && isFolder(folder)) {
    throw parseError(`Could not find specified file in role: ${part}/${from}`, { origin });
  }
  return files;
}
