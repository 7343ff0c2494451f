import { closeSync, openSync, readSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { expandPath, isExecutable, isFolder, namesIn, statOf } from '../config/paths.ts';
import { hasCode, UnderstudyError } from '../errors/error.ts';
import { withoutBuiltinPrefix } from '../values/builtin-prefix.ts';
import { compilePattern } from '../values/regex/pattern.ts';
import { toStr } from '../values/repr.ts';
import { type Dict, isDict } from '../values/value.ts';
import { Inventory } from './inventory.ts';
import { readConstructed } from './sources/constructed.ts';
import { readHostList } from './sources/host-list.ts';
import { readIni } from './sources/ini.ts';
import { readScript, readThroughAnsible } from './sources/script.ts';
import { type InventoryServices, Source } from './sources/source.ts';
import { readYaml } from './sources/yaml.ts';

const STARTS_WITH_SECTION = /^(#.*\n|\n)*\[[\w:]+\]\r?\n/;

export interface LoadedInventory {
  readonly inventory: Inventory;
  /** The sources, with paths made absolute. */
  readonly sources: readonly string[];
  /** The folders whose group_vars and host_vars apply. */
  readonly folders: readonly string[];
}

const NEVER_A_SOURCE = /^\.|^(host_vars|group_vars|vars_plugins)$/;

/** Reads the sources in order. Each is a file, a script, a folder of those, or host names with commas. */
export async function loadInventory(given: readonly string[], services: InventoryServices): Promise<LoadedInventory> {
  const { settings } = services;
  const loader = new Loader(services);
  const sources = given.map((source) => {
    const path = expandPath(source, settings);
    return source.includes(',') && !statOf(path) ? source : path;
  });
  for (const source of sources) await loader.read(source);
  loader.inventory.reconcile();

  if (loader.parsed === 0) {
    if (settings.get('INVENTORY_UNPARSED_IS_FAILED')) {
      throw new UnderstudyError(
        'bad-inventory',
        'No inventory was parsed, please check your configuration and options.',
      );
    }
    if (settings.get('INVENTORY_UNPARSED_WARNING'))
      services.warn('No inventory was parsed, only implicit localhost is available');
  }
  return { inventory: loader.inventory, sources, folders: loader.folders };
}

class Loader {
  readonly inventory = new Inventory();
  readonly folders: string[] = [];
  parsed = 0;

  constructor(private readonly services: InventoryServices) {}

  async read(source: string): Promise<void> {
    if (statOf(source)) {
      this.folders.push(isFolder(source) ? source : dirname(source));
      await this.readPath(source);
    } else if (source.includes(',')) {
      await this.readList(source);
    } else if (source !== '/etc/ansible/hosts') {
      this.giveUp(source);
    }
  }

  private async readList(list: string): Promise<void> {
    const source = new Source(undefined, this.inventory, this.services);
    await this.attempt(list, async () => void readHostList(list, source), ' with advanced_host_list plugin');
  }

  private async readPath(path: string): Promise<void> {
    if (isFolder(path)) {
      for (const name of namesIn(path)) if (!this.isIgnored(name)) await this.readPath(join(path, name));
      return;
    }
    const config = await this.attempt(path, () => this.readFile(path));
    if (config) await this.readPlugin(path, config);
  }

  /** As in Ansible, a broken source is a warning. A broken plugin source is not: see `readPlugin`. */
  private async attempt(path: string, read: () => Promise<Dict | undefined>, how = ''): Promise<Dict | undefined> {
    try {
      const result = await read();
      this.parsed++;
      return result;
    } catch (error) {
      if (!hasCode(error, 'parse') && !hasCode(error, 'vault')) throw error;
      const line = error.origin?.line === undefined ? '' : `:${error.origin.line}`;
      this.services.warn(` * Failed to parse ${path}${line}${how}: ${error.message}`);
      this.giveUp(path);
      return undefined;
    }
  }

  /** Returns the file's content if it turns out to configure a plugin. */
  private async readFile(file: string): Promise<Dict | undefined> {
    const { files, settings } = this.services;
    const source = new Source(file, this.inventory, this.services);
    if (isExecutable(file) && isProgram(file)) return void (await readScript(file, source));
    const extension = extname(file);
    if (extension === '.toml') return new Map([['plugin', 'toml']]);

    const isYaml = settings.get('YAML_FILENAME_EXTENSIONS').includes(extension);
    const data = isYaml || extension === '' ? this.loadYaml(file, isYaml) : undefined;
    if (data?.get('plugin')) return data;
    if (data) readYaml(data, source);
    else readIni(files.text(file), file, source);
    return undefined;
  }

  /** Whatever its name, a file that is no YAML dictionary may still be INI. */
  private loadYaml(file: string, namedSo: boolean): Dict | undefined {
    try {
      // The YAML library takes longer to refuse such a file than the INI reader takes to read it.
      if (!namedSo && STARTS_WITH_SECTION.test(this.services.files.text(file))) return undefined;
      const data = this.services.files.load(file);
      return isDict(data) ? data : undefined;
    } catch (error) {
      const looksLikeYaml = (): boolean => /^(---|[\w-]+:)\s*$/m.test(this.services.files.text(file));
      if (!hasCode(error, 'parse') || (namedSo && looksLikeYaml())) throw error;
      return undefined;
    }
  }

  /** A failure here stops the run, since going on would be a run on no hosts that looks like a success. */
  private async readPlugin(file: string, config: Dict): Promise<void> {
    const source = new Source(file, this.inventory, this.services);
    const plugin = withoutBuiltinPrefix(toStr(config.get('plugin') ?? ''));
    this.inventory.reconcile();
    if (plugin === 'constructed') await readConstructed(config, source, this.folders);
    else await readThroughAnsible(file, plugin, source);
  }

  private isIgnored(name: string): boolean {
    const { settings } = this.services;
    return (
      NEVER_A_SOURCE.test(name) ||
      settings.get('INVENTORY_IGNORE_EXTS').some((ending) => name.endsWith(ending)) ||
      settings.get('INVENTORY_IGNORE_PATTERNS').some((pattern) => compilePattern(pattern).search(name))
    );
  }

  private giveUp(source: string): void {
    if (this.services.settings.get('INVENTORY_ANY_UNPARSED_IS_FAILED')) {
      throw new UnderstudyError('bad-inventory', `Completely failed to parse inventory source ${source}`);
    }
    this.services.warn(`Unable to parse ${source} as an inventory source`);
  }
}

/** Static inventories are often executable by accident, as on a Windows share. */
function isProgram(file: string): boolean {
  const start = Buffer.alloc(512);
  const descriptor = openSync(file, 'r');
  const length = readSync(descriptor, start);
  closeSync(descriptor);
  return start.toString('latin1', 0, 2) === '#!' || start.subarray(0, length).includes(0);
}
