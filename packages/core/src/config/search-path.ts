import { basename, dirname, join } from 'node:path';

export interface SourceSearch {
  /** As in `ansible_search_path`: the task's roles from the inside out, its own folder, and the playbook's. */
  readonly folders: readonly string[];
  /** Such as `files`, `templates` or `vars`. */
  readonly subfolder: string;
  /** A lookup in a role also tries a `tasks` folder that lies just above one of them. A module does not. */
  readonly isLookupInRole?: boolean;
}

/** The paths at which a relative name is tried, in their order. */
export function sourceCandidates(name: string, { folders, subfolder, isLookupInRole }: SourceSearch): string[] {
  const candidates = folders.flatMap((folder) => {
    const above = dirname(folder);
    const isBelowTasks = isLookupInRole && basename(above) === 'tasks';
    return [
      ...(isBelowTasks ? [join(dirname(above), subfolder, name), join(above, name)] : []),
      join(folder, subfolder, name),
      join(folder, name),
    ];
  });
  return [...new Set(candidates)];
}
