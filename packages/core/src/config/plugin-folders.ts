import { join } from 'node:path';
import { isFolder, namesIn } from './paths.ts';
import type { Settings } from './settings.ts';

/** For each kind of plugin, its folder beside a playbook or in a role, and the setting that lists more. */
const KINDS = {
  modules: ['library', 'DEFAULT_MODULE_PATH'],
  module_utils: ['module_utils', 'DEFAULT_MODULE_UTILS_PATH'],
  action: ['action_plugins', 'DEFAULT_ACTION_PLUGIN_PATH'],
  callback: ['callback_plugins', 'DEFAULT_CALLBACK_PLUGIN_PATH'],
  filter: ['filter_plugins', 'DEFAULT_FILTER_PLUGIN_PATH'],
  lookup: ['lookup_plugins', 'DEFAULT_LOOKUP_PLUGIN_PATH'],
  test: ['test_plugins', 'DEFAULT_TEST_PLUGIN_PATH'],
  vars: ['vars_plugins', 'DEFAULT_VARS_PLUGIN_PATH'],
} as const;

/** Also the name of the folder below a collection's plugins/. */
export type PluginKind = keyof typeof KINDS;

/** Where users' own plugins are looked for. Each playbook and role adds to it as it is loaded. */
export class PluginFolders {
  private readonly owners = new Set<string>();
  private readonly found = new Map<PluginKind, readonly string[]>();
  private changes = 0;

  constructor(private readonly settings: Settings) {}

  /** Grows with each `add` that may have brought plugins. */
  get generation(): number {
    return this.changes;
  }

  /** Adds the folder of a playbook or a role. */
  add(owner: string): void {
    if (this.owners.has(owner)) return;
    this.owners.add(owner);
    this.changes++;
    for (const kind of this.found.keys()) if (isFolder(join(owner, KINDS[kind][0]))) this.found.delete(kind);
  }

  /** Takes back what `work` adds, so that a role which was only looked at brings no plugins. */
  async provisionally<T>(work: () => Promise<T>): Promise<T> {
    const kept = this.owners.size;
    try {
      return await work();
    } finally {
      for (const owner of [...this.owners].slice(kept)) this.owners.delete(owner);
      this.changes++;
      this.found.clear();
    }
  }

  /** The folders that exist, in the order that they are searched. The same array is returned until an `add`. */
  of(kind: PluginKind): readonly string[] {
    const [name, setting] = KINDS[kind];
    const fromFlag = kind === 'modules' ? this.settings.get('UNDERSTUDY_MODULE_PATH') : [];
    const configured = (): string[] =>
      this.settings.get(setting).flatMap((folder) => (kind.startsWith('module') ? [folder] : withSubfolders(folder)));
    const folders =
      this.found.get(kind) ??
      [...fromFlag, ...[...this.owners].map((owner) => join(owner, name)), ...configured()].filter(isFolder);
    this.found.set(kind, folders);
    return folders;
  }
}

/** As in Ansible, the two levels below a configured folder are searched too, and before it. */
function withSubfolders(folder: string): string[] {
  const below = (parent: string): string[] =>
    namesIn(parent)
      .filter((name) => !name.startsWith('.'))
      .map((name) => join(parent, name))
      .filter(isFolder);
  const children = below(folder);
  return [...children, ...children.flatMap(below), folder];
}
