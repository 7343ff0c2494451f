import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { isFile, isFolder } from '../config/paths.ts';
import { decodeText } from '../values/text.ts';
import { ansibleImports, type PythonImport, packagesAbove } from './imports.ts';
import { OWN_MODULE_UTILS, ownSource, type Source } from './own-sources.ts';
import { type BridgeServices, collectionModuleName, findAnsibleCore } from './services.ts';

const UTILS = 'ansible.module_utils';
/** Ours has only the common arguments, so ansible-core's is better where there is one. */
const PARTIAL = `${UTILS}.urls`;

/** Sources in a form that can stand between quotes in a script. The packages above them are added. */
export function packSources(sources: ReadonlyMap<string, Source>, { withPackages = true } = {}): string {
  const above = withPackages ? [...sources.keys()].flatMap(packagesAbove) : [];
  const all = [...above.map((name) => [name, ownSource(name, '', true)] as const), ...sources];
  return deflateSync(JSON.stringify(Object.fromEntries(all))).toString('base64');
}

/**
 * A module with all that it imports from Ansible, collections and module_utils folders. It gets Understudy's own
 * module_utils, unless ansible-core is installed and the module is a collection's or imports more than they have.
 */
export function bundleModule(file: string, text: string, services: BridgeServices): { main: string; packed: string } {
  const inCollection = collectionModuleName(file);
  const main = inCollection ?? `ansible.modules.${basename(file).replace(/\..*/, '')}`;
  const gather = (core: string | undefined): Gatherer => new Gatherer(services, core).start(main, [file, text, false]);
  const own = gather(undefined);
  const core = inCollection || own.lacksSomething ? findAnsibleCore(services) : undefined;
  return { main, packed: packSources((core ? gather(core) : own).sources) };
}

class Gatherer {
  readonly sources = new Map<string, Source>();
  lacksSomething = false;
  private readonly tried = new Set<string>();

  constructor(
    private readonly services: BridgeServices,
    private readonly core: string | undefined,
  ) {}

  start(name: string, source: Source): this {
    this.add(name, source);
    for (const each of [`${UTILS}.basic`, ...this.importedByName()]) this.want(each);
    return this;
  }

  private add(name: string, source: Source): void {
    const [, text, isPackage] = source;
    this.sources.set(name, source);
    for (const each of ansibleImports(text, isPackage ? name : name.replace(/\.[^.]*$/, ''))) {
      for (const wanted of [each.module, ...each.names.map((member) => `${each.module}.${member}`)]) this.want(wanted);
      if (!this.provides(each) || each.module === PARTIAL) this.lacksSomething = true;
    }
  }

  private want(name: string): void {
    for (const each of [...packagesAbove(name), name]) {
      if (this.tried.has(each) || this.sources.has(each)) continue;
      this.tried.add(each);
      const source = this.find(each);
      if (source) this.add(each, source);
    }
  }

  /** A member is taken to be there if the source has its name as a word. */
  private provides({ module, names }: PythonImport): boolean {
    const isMove = module.startsWith(`${UTILS}.six.moves`);
    const [, text] = this.sources.get(isMove ? `${UTILS}.six` : module) ?? [];
    const words = new Set(text?.split(/\W+/));
    if (isMove) return /moves(\.urllib(\.parse|\.error)?)?$/.test(module) && names.every((name) => words.has(name));
    if (names.length === 0) return text !== undefined;
    return names.every((name) => words.has(name) || this.sources.has(`${module}.${name}`));
  }

  private find(name: string): Source | undefined {
    const [top, second, third, ...rest] = name.split('.');
    if (top === 'ansible_collections') {
      const folder = rest.length > 1 ? this.services.collections.folderOf(`${second}.${third}`) : undefined;
      return folder === undefined ? undefined : readSource(join(folder, ...rest));
    }
    if (second !== 'module_utils' || third === undefined) return undefined;
    const folders = [...this.services.pluginFolders.of('module_utils'), ...(this.core ? [this.coreUtils()] : [])];
    const onDisk = folders.map((folder) => readSource(join(folder, third, ...rest))).find(Boolean);
    return onDisk ?? (this.core ? undefined : OWN_MODULE_UTILS.get(name));
  }

  private coreUtils(): string {
    return join(this.core ?? '', 'ansible', 'module_utils');
  }

  /** From 2.19 on, ansible-core imports parts of `_internal` by names that it computes. */
  private importedByName(): string[] {
    const folder = join(this.coreUtils(), '_internal');
    if (!this.core || !isFolder(folder)) return [];
    return readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.py') && !file.endsWith('__init__.py'))
      .map((file) => `${UTILS}._internal.${file.slice(0, -'.py'.length).replaceAll('/', '.')}`);
  }
}

function readSource(path: string): Source | undefined {
  const file = [join(path, '__init__.py'), `${path}.py`].find(isFile);
  return file === undefined ? undefined : [file, decodeText(readFileSync(file)), file !== `${path}.py`];
}
