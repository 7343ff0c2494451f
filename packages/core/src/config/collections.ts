import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { toStr } from '../values/repr.ts';
import { isDict, type Value } from '../values/value.ts';
import type { DataFiles } from './data-files.ts';
import { knownCollections } from './known-names.ts';
import { expandPath, findProgram, isFile, isFolder, namesIn } from './paths.ts';
import type { Settings } from './settings.ts';

/** `namespace.collection.rest`, taken apart. */
export function splitFullName(name: string): { collection: string; rest: string } | undefined {
  const [, collection, rest] = /^(\w+\.\w+)\.(\w[\w.-]*)$/.exec(name) ?? [];
  return collection === undefined || rest === undefined ? undefined : { collection, rest };
}

/** The collection that a file lies in, if any. */
export function collectionOfPath(path: string): string | undefined {
  const [, namespace, name] = /.*\/ansible_collections\/(\w+)\/(\w+)(?:\/|$)/.exec(path) ?? [];
  return namespace && `${namespace}.${name}`;
}

/** The collections on disk: beside playbooks, on the configured path, and in Python's site-packages. */
export class Collections {
  private readonly besidePlaybooks: string[] = [];
  private installed: string[] | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly files: DataFiles,
  ) {}

  addPlaybookFolder(folder: string): void {
    const root = join(folder, 'collections', 'ansible_collections');
    if (!this.besidePlaybooks.includes(root)) this.besidePlaybooks.push(root);
  }

  /** The `ansible_collections` folders, in the order that they are searched. */
  roots(): string[] {
    return this.places().filter(isFolder);
  }

  folderOf(collection: string): string | undefined {
    return this.places()
      .map((root) => join(root, ...collection.split('.')))
      .find(isFolder);
  }

  /**
   * Understudy's own modules and plugins stand in for those of a published collection. A folder that only has such a
   * collection's name holds the user's own code, which goes first.
   */
  isHandMade(collection: string): boolean {
    const folder = this.folderOf(collection);
    if (folder === undefined || ['MANIFEST.json', 'galaxy.yml'].some((name) => isFile(join(folder, name))))
      return false;
    return knownCollections().includes(collection);
  }

  /** The collection that a full name is in, unless that is installed or a part of ansible-core. */
  missingFor(fullName: string): string | undefined {
    const { collection } = splitFullName(fullName) ?? {};
    const isThere =
      collection === undefined || /^ansible\.(builtin|legacy)$/.test(collection) || this.folderOf(collection);
    return isThere ? undefined : collection;
  }

  /** Null if it does not say; undefined if it is not installed. */
  versionOf(collection: string): string | null | undefined {
    const folder = this.folderOf(collection);
    if (folder === undefined) return undefined;
    const version =
      this.memberOf(join(folder, 'MANIFEST.json'), ['collection_info', 'version']) ??
      this.memberOf(join(folder, 'galaxy.yml'), ['version']);
    return version ? toStr(version) : null;
  }

  /** A role or playbook by its full name, in which further dots stand for folders. */
  find(kind: 'roles' | 'playbooks', fullName: string): string | undefined {
    const { collection, rest } = splitFullName(fullName) ?? {};
    const folder = collection && this.folderOf(collection);
    if (!folder || rest === undefined) return undefined;
    const path = join(folder, kind, ...rest.replace(/\.ya?ml$/, '').split('.'));
    return kind === 'roles' ? [path].find(isFolder) : [`${path}.yml`, `${path}.yaml`].find(isFile);
  }

  /** A member of the collection's meta/runtime.yml, such as `plugin_routing`, `modules`, NAME, `redirect`. */
  runtime(collection: string, ...keys: string[]): Value | undefined {
    const folder = this.folderOf(collection);
    return folder === undefined ? undefined : this.memberOf(join(folder, 'meta', 'runtime.yml'), keys);
  }

  /** Where `pip install ansible` puts collections. No Python is started to find out. */
  sitePackages(): string[] {
    if (!this.settings.get('COLLECTIONS_SCAN_SYS_PATH')) return [];
    const { VIRTUAL_ENV, CONDA_PREFIX, PYTHONPATH = '' } = this.settings.environment;
    const ansible = findProgram('ansible-doc', this.settings);
    const own = [VIRTUAL_ENV, CONDA_PREFIX, ansible && dirname(dirname(realpathSync(ansible)))];
    const prefixes = [...own, expandPath('~/.local', this.settings), '/usr/local', '/usr'];
    const packages = prefixes.flatMap((prefix) => (prefix ? pythonFolders(join(prefix, 'lib')) : []));
    return [...PYTHONPATH.split(':').filter(Boolean), ...packages];
  }

  private memberOf(file: string, keys: readonly string[]): Value | undefined {
    const top = isFile(file) ? this.files.load(file) : undefined;
    return keys.reduce((value: Value | undefined, key) => (isDict(value) ? value.get(key) : undefined), top);
  }

  /** The roots, with those of them that a task may yet make by installing a collection. */
  private places(): string[] {
    this.installed ??= [
      ...this.settings.get('COLLECTIONS_PATHS').map(rootIn),
      ...this.sitePackages().map(rootIn).filter(isFolder),
    ];
    return [...new Set([...this.besidePlaybooks, ...this.installed])];
  }
}

/** The `ansible_collections` folder that a configured path stands for. */
export function rootIn(path: string): string {
  return basename(path) === 'ansible_collections' ? path : join(path, 'ansible_collections');
}

function pythonFolders(lib: string): string[] {
  const versions = namesIn(lib).filter((name) => name.startsWith('python3'));
  return versions.flatMap((name) => [join(lib, name, 'site-packages'), join(lib, name, 'dist-packages')]);
}
