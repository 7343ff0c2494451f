import { extname, join } from 'node:path';
import { howToInstall, isPlausibleModule, knownModulesNear } from '../config/absent.ts';
import { type Collections, splitFullName } from '../config/collections.ts';
import { knownNames } from '../config/known-names.ts';
import type { PluginFolders } from '../config/plugin-folders.ts';
import { BUILTIN, followRoute, inFull, type Route, useRoute } from '../config/routing.ts';
import { UnderstudyError } from '../errors/error.ts';
import { withoutBuiltinPrefix } from '../values/builtin-prefix.ts';
import type { Module, ModuleCatalog } from './define.ts';
import { listModules } from './module-files.ts';

/** A module that a playbook may name. One that Understudy lacks still has a reference, and fails when it is loaded. */
export interface ModuleReference {
  /** The full name; for a module in a library/ folder, its file's. */
  readonly name: string;
  /** Where a user's own module is. */
  readonly file?: string;
  /** That file is an action plugin, which runs on the controller. */
  readonly isAction?: boolean;
  /** The collection that would have it, if that is not installed. */
  readonly missingCollection?: string;
  load(): Promise<Module>;
}

export interface ModuleSources {
  readonly catalog: ModuleCatalog;
  readonly collections: Collections;
  readonly folders: PluginFolders;
  /** Makes a module of a user's file. */
  loadFile(file: string, name: string): Promise<Module>;
  /** The same for an action plugin. Without it they are passed over. */
  readonly loadAction?: ((file: string, name: string) => Promise<Module>) | undefined;
  deprecate(message: string): void;
}

/** Ansible lacks these short names. Understudy has released them, so playbooks may rely on them. */
const OWN_SHORT_NAMES = new Map(
  ['helm', 'helm_repository', 'k8s_drain', 'k8s_json_patch', 'k8s_taint'].map((name) => [
    name,
    `kubernetes.core.${name}`,
  ]),
);

type FileKind = 'modules' | 'action';

function isKnownModule(fullName: string): boolean {
  const { collection = '', rest = '' } = splitFullName(fullName) ?? {};
  return knownNames('modules', collection).has(rest);
}

/** Finds modules by the names that playbooks use, in Ansible's order. */
export class ModuleRegistry {
  private readonly references = new Map<string, ModuleReference>();
  private readonly listings = new Map<string, ReadonlyMap<string, string>>();
  private modulesOnly: ModuleRegistry | undefined;

  constructor(private readonly sources: ModuleSources) {}

  /** `collections` is the keyword of that name: where a short name is tried first. */
  resolve(name: string, collections: readonly string[] = []): ModuleReference | undefined {
    const { collection, rest = name } = splitFullName(name) ?? {};
    if (collection === 'ansible.legacy') return this.byShortName(rest);
    if (collection !== undefined) return this.inCollection(name) ?? this.ifPlausible(name);
    const candidates = collections.map((each) => `${each}.${name}`);
    for (const candidate of candidates) {
      const found = this.inCollection(candidate);
      if (found) return found;
    }
    return this.byShortName(name) ?? candidates.map((each) => this.ifKnown(each)).find(Boolean);
  }

  /** Whether a task could run it. */
  has(name: string): boolean {
    if (this.route('modules', inFull(name)).fault !== undefined) return false;
    const reference = this.resolve(name);
    return reference !== undefined && reference.missingCollection === undefined;
  }

  missingCollectionOf(name: string): string | undefined {
    return this.sources.collections.missingFor(name);
  }

  /** The registry as an action plugin sees it, whose module often has the same name. */
  withoutActions(): ModuleRegistry {
    this.modulesOnly ??= new ModuleRegistry({ ...this.sources, loadAction: undefined });
    return this.modulesOnly;
  }

  /** The name at the end of a full name's redirects. Nothing is said of those that are deprecated or removed. */
  finalName(fullName: string): string {
    return this.route('modules', fullName).name;
  }

  /** What a misspelt name may have been meant for, the likeliest first. */
  namesLike(name: string): string[] {
    const { catalog, folders } = this.sources;
    const builtIn = Object.keys(catalog);
    const own = folders.of('modules').flatMap((folder) => [...this.listing(folder).keys()]);
    const { collection } = splitFullName(name) ?? {};
    const installed = [...(this.filesBeside('modules', name)?.keys() ?? [])].map((each) => `${collection}.${each}`);
    return [...builtIn.map(withoutBuiltinPrefix), ...builtIn, ...own, ...installed, ...knownModulesNear(name)];
  }

  private byShortName(name: string): ModuleReference | undefined {
    // Only a package's module can be in the catalog under a short name.
    return this.inCatalog(name) ?? this.inLibrary(name) ?? this.inCollection(OWN_SHORT_NAMES.get(name) ?? inFull(name));
  }

  private inLibrary(name: string): ModuleReference | undefined {
    for (const kind of ['action', 'modules'] as const) {
      const file = this.sources.folders
        .of(kind)
        .map((folder) => this.listing(folder).get(name))
        .find(Boolean);
      const found = file && (kind === 'action' ? this.action(name, file) : this.own(name, file));
      if (found) return found;
    }
    return undefined;
  }

  /** An action runs in its module's place, unless the module is Understudy's own or a twin written for it. */
  private inCollection(fullName: string): ModuleReference | undefined {
    const { deprecate } = this.sources;
    const { name, actionPlugin } = useRoute(this.route('modules', fullName), deprecate);
    if (this.isBuiltIn(name)) return this.inCatalog(name);
    const file = this.fileOf('modules', name);
    if (file && (extname(file) !== '.py' || !this.sources.loadAction)) return this.own(name, file);

    // As in Ansible, a module's redirect does not lead to the action of its new name.
    const action = useRoute(this.route('action', inFull(actionPlugin ?? fullName)), deprecate).name;
    if (this.isBuiltIn(action)) return this.inCatalog(action);
    const actionFile = this.fileOf('action', action);
    if (actionFile) return this.action(name, actionFile);
    const isActionRouted = action !== fullName && action !== `${BUILTIN}.normal`;
    if (isActionRouted && (file || name === fullName)) return this.ifNotInstalled(action);
    if (file) return this.own(name, file);
    return name === fullName ? undefined : this.ifNotInstalled(name);
  }

  private route(kind: FileKind, fullName: string): Route {
    return followRoute(kind, fullName, (name) => this.isBuiltIn(name), this.sources.collections);
  }

  private isBuiltIn(fullName: string): boolean {
    const { catalog, collections } = this.sources;
    if (!Object.hasOwn(catalog, fullName)) return false;
    const { collection = BUILTIN } = splitFullName(fullName) ?? {};
    return collection === BUILTIN || !collections.isHandMade(collection) || !this.fileOf('modules', fullName);
  }

  private inCatalog(name: string): ModuleReference | undefined {
    const { catalog } = this.sources;
    const load = Object.hasOwn(catalog, name) ? catalog[name] : undefined;
    return load && this.reference(name, { name, load: async () => (await load()).default });
  }

  private fileOf(kind: FileKind, fullName: string): string | undefined {
    return this.filesBeside(kind, fullName)?.get(fullName.slice(fullName.lastIndexOf('.') + 1));
  }

  /** The folder that a full name points into. Further dots in it stand for folders. */
  private filesBeside(kind: FileKind, fullName: string): ReadonlyMap<string, string> | undefined {
    const { collection, rest = '' } = splitFullName(fullName) ?? {};
    const folder = collection && collection !== BUILTIN && this.sources.collections.folderOf(collection);
    return folder ? this.listing(join(folder, 'plugins', kind, ...rest.split('.').slice(0, -1))) : undefined;
  }

  private own(name: string, file: string): ModuleReference {
    return this.reference(file, { name, file, load: () => this.sources.loadFile(file, name) });
  }

  private action(name: string, file: string): ModuleReference | undefined {
    const { loadAction } = this.sources;
    // Several modules may be routed to one action.
    return (
      loadAction &&
      this.reference(`${name} ${file}`, { name, file, isAction: true, load: () => loadAction(file, name) })
    );
  }

  private ifPlausible(fullName: string): ModuleReference | undefined {
    return isPlausibleModule(fullName) ? this.ifNotInstalled(fullName) : undefined;
  }

  private ifKnown(fullName: string): ModuleReference | undefined {
    return isKnownModule(fullName) ? this.ifNotInstalled(fullName) : undefined;
  }

  /** A collection that is installed and lacks a module shows that there is none, unless a later release is known to. */
  private ifNotInstalled(name: string): ModuleReference | undefined {
    const { collections } = this.sources;
    const { collection: owner = BUILTIN } = splitFullName(name) ?? {};
    const missing = this.missingCollectionOf(name);
    const isOutdated = !missing && owner !== BUILTIN && isKnownModule(name) && !collections.isHandMade(owner);
    const collection = isOutdated ? owner : missing;
    if (collection === undefined) return undefined;
    const message = `Understudy has no module '${name}', and no installed collection has it either`;
    return {
      name,
      missingCollection: collection,
      // An earlier task may have installed it since the playbook was loaded.
      load: async () => {
        const installed = this.inCollection(name);
        if (installed) return installed.load();
        throw new UnderstudyError('unsupported', message, { hint: howToInstall(collection, isOutdated) });
      },
    };
  }

  /** One reference for each module, which loads it once. */
  private reference(key: string, fresh: ModuleReference): ModuleReference {
    let loading: Promise<Module> | undefined;
    const reference = this.references.get(key) ?? { ...fresh, load: () => (loading ??= fresh.load()) };
    this.references.set(key, reference);
    return reference;
  }

  private listing(folder: string): ReadonlyMap<string, string> {
    const listing = this.listings.get(folder) ?? listModules(folder);
    this.listings.set(folder, listing);
    return listing;
  }
}
