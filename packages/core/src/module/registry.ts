import { basename, extname, join } from 'node:path';
import { type Collections, splitFullName } from '../config/collections.ts';
import { isFile, isFolder, namesIn } from '../config/paths.ts';
import type { PluginFolders } from '../config/plugin-folders.ts';
import { UnderstudyError } from '../errors/error.ts';
import type { Module, ModuleCatalog } from './define.ts';
import { isKnownCollection, SHORT_NAMES } from './known-names.ts';

/** A module that a playbook may name. One that Understudy lacks still has a reference, and fails when it is loaded. */
export interface ModuleReference {
  /** The full name; for a module in a library/ folder, its file's. */
  readonly name: string;
  /** Where a user's own module is. */
  readonly file?: string;
  load(): Promise<Module>;
}

export interface ModuleSources {
  readonly catalog: ModuleCatalog;
  readonly collections: Collections;
  readonly folders: PluginFolders;
  /** Makes a module of a user's file. */
  loadFile(file: string, name: string): Promise<Module>;
}

/** Beside a Python twin, the first of these wins. */
const PREFERRED_EXTENSIONS = ['.ts', '.js', '.mjs', '.cjs', '.py', ''];
const NOT_A_MODULE = /(\.(pyc|pyo|swp|bak|rpm|md|txt|rst|ya?ml|ini|ps1)|\.(test|d)\.[jt]s|~)$/;
const MAX_REDIRECTS = 20;

/** Finds modules by the names that playbooks use, in Ansible's order. */
export class ModuleRegistry {
  private readonly references = new Map<string, ModuleReference>();
  private readonly listings = new Map<string, ReadonlyMap<string, string>>();

  constructor(private readonly sources: ModuleSources) {}

  /** `collections` is the keyword of that name: where a short name is tried first. */
  resolve(name: string, collections: readonly string[] = []): ModuleReference | undefined {
    const { collection, rest = name } = splitFullName(name) ?? {};
    if (collection === 'ansible.builtin') return this.byShortName(rest);
    if (collection !== undefined && collection !== 'ansible.legacy') {
      return this.inCollection(name) ?? (isKnownCollection(collection) ? this.absent(name) : undefined);
    }
    for (const each of collection === undefined ? collections : []) {
      const found = this.inCollection(`${each}.${name}`);
      if (found) return found;
    }
    // Only a package's module can be in the catalog under a short name.
    if (Object.hasOwn(this.sources.catalog, rest)) return this.inCollection(rest);
    return this.inLibrary(rest) ?? this.byShortName(rest);
  }

  /** For suggestions. */
  names(): string[] {
    const own = this.sources.folders.of('modules').flatMap((folder) => [...this.listing(folder).keys()]);
    return [...SHORT_NAMES.keys(), ...Object.keys(this.sources.catalog), ...own];
  }

  private byShortName(name: string): ModuleReference | undefined {
    const fullName = SHORT_NAMES.get(name);
    return fullName === undefined ? undefined : (this.inCollection(fullName) ?? this.absent(fullName));
  }

  private inLibrary(name: string): ModuleReference | undefined {
    for (const kind of ['action', 'modules'] as const) {
      const file = this.sources.folders
        .of(kind)
        .map((folder) => this.listing(folder).get(name))
        .find(Boolean);
      if (file) return kind === 'action' ? this.action(name, file) : this.own(name, file);
    }
    return undefined;
  }

  private inCollection(fullName: string, redirects = 0): ModuleReference | undefined {
    const { catalog, collections } = this.sources;
    const load = Object.hasOwn(catalog, fullName) ? catalog[fullName] : undefined;
    if (load) return this.reference(fullName, { name: fullName, load: async () => (await load()).default });

    const { collection = '', rest = '' } = splitFullName(fullName) ?? {};
    const folder = collections.folderOf(collection);
    if (folder === undefined || redirects > MAX_REDIRECTS) return undefined;
    const redirect = collections.runtime(collection, 'plugin_routing', 'modules', rest, 'redirect');
    if (typeof redirect === 'string') return this.inCollection(redirect, redirects + 1) ?? this.absent(redirect);

    const subfolders = rest.split('.');
    const short = subfolders.pop() ?? '';
    const find = (kind: string): string | undefined =>
      this.listing(join(folder, 'plugins', kind, ...subfolders)).get(short);
    const [action, file] = [find('action'), find('modules')];
    if (file && (!action || extname(file) !== '.py')) return this.own(fullName, file);
    return action === undefined ? undefined : this.action(fullName, action);
  }

  private own(name: string, file: string): ModuleReference {
    return this.reference(file, { name, file, load: () => this.sources.loadFile(file, name) });
  }

  private action(name: string, file: string): ModuleReference {
    return this.refusal(name, `'${name}' is an action plugin (${file}), which only Ansible itself can run`);
  }

  private absent(name: string): ModuleReference {
    return this.refusal(name, `Understudy has no module '${name}', and no installed collection has it either`);
  }

  private refusal(name: string, message: string): ModuleReference {
    return { name, load: () => Promise.reject(new UnderstudyError('unsupported', message)) };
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

/** The files in a folder and the folders just below it, by the module name that each answers to. */
function listModules(folder: string): Map<string, string> {
  const pathsIn = (each: string): string[] => namesIn(each).map((name) => join(each, name));
  const rank = (file: string): number => PREFERRED_EXTENSIONS.indexOf(extname(file)) + 1 || Infinity;
  const top = pathsIn(folder);
  const files = [...top, ...top.filter(isFolder).flatMap(pathsIn)].filter(
    (path) => !NOT_A_MODULE.test(path) && isFile(path),
  );
  const modules = new Map<string, string>();
  for (const file of files) {
    const name = basename(file, extname(file));
    const known = modules.get(name);
    if (known === undefined || rank(file) < rank(known)) modules.set(name, file);
  }
  return modules;
}
