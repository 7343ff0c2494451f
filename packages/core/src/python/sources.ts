import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { isFile, isFolder } from '../config/paths.ts';
import { decodeText } from '../values/text.ts';
import { ansibleImports, openingImports, type PythonImport, packagesAbove } from './imports.ts';
import { OWN_MODULE_UTILS, ownSource, type Source } from './own-sources.ts';
import { type BridgeServices, collectionModuleName, findAnsibleCore } from './services.ts';

const UTILS = 'ansible.module_utils';
const BASIC = `${UTILS}.basic`;
const SIX = `${UTILS}.six`;
/** Ours are as good as ansible-core's for a module that imports only these, and far smaller. */
const BASICS =
  /^ansible\.module_utils(\.(basic|_text|six(\..*)?|parsing.*|common(\.(text(\.converters)?|_?collections(_compat)?|json|process|validation))?))?$/;
/** ansible-core's would look for the archive that Ansible sends a module in. */
const RESPAWN = `${UTILS}.common.respawn`;

/** Sources in a form that can stand between quotes in a script. */
export function packSources(sources: ReadonlyMap<string, Source>): string {
  return deflateSync(JSON.stringify(Object.fromEntries(sources))).toString('base64');
}

/** With an empty source for each package above them that has none. */
export function withPackages(sources: ReadonlyMap<string, Source>): Map<string, Source> {
  const above = [...sources.keys()].flatMap(packagesAbove);
  return new Map([...above.map((name) => [name, ownSource(name, '', true)] as const), ...sources]);
}

export interface Bundle {
  /** The name that the module is run by. */
  readonly main: string;
  readonly sources: ReadonlyMap<string, Source>;
  /** The first thing that it is sure to import and will not get, by its dotted name. */
  readonly unmet: string | undefined;
  /** The libraries of Ansible's that are imported before any code of an author's acts, in that order. */
  readonly firstImports: readonly string[];
}

/**
 * A module with all that it imports from Ansible, collections and module_utils folders. It gets Understudy's own
 * module_utils, unless ansible-core is installed and the module is a collection's or imports more than the basics.
 */
export function bundleModule(file: string, text: string, services: BridgeServices): Bundle {
  const inCollection = collectionModuleName(file);
  const main = inCollection ?? `ansible.modules.${basename(file).replace(/\..*/, '')}`;
  const gather = (core: string | undefined): Gatherer => new Gatherer(services, core).start(main, [file, text, false]);
  const own = gather(undefined);
  const core = inCollection || own.wantsMoreThanBasics() ? findAnsibleCore(services) : undefined;
  const chosen = core ? gather(core) : own;
  return { main, sources: chosen.sources, unmet: chosen.unmetBelow(main), firstImports: chosen.firstImportsOf(main) };
}

class Gatherer {
  readonly sources = new Map<string, Source>();
  private readonly imports = new Map<string, PythonImport[]>();
  private readonly tried = new Set<string>();
  private readonly ofAuthors = new Set<string>();

  constructor(
    private readonly services: BridgeServices,
    private readonly core: string | undefined,
  ) {}

  start(name: string, source: Source): this {
    this.add(name, source);
    for (const each of [BASIC, ...this.importedByName()]) this.want(each);
    return this;
  }

  wantsMoreThanBasics(): boolean {
    const isOurs = (name: string): boolean =>
      OWN_MODULE_UTILS.has(name) && OWN_MODULE_UTILS.get(name) === this.sources.get(name);
    return [...this.imports]
      .flatMap(([name, imports]) => (isOurs(name) ? [] : imports))
      .some((each) => this.unmetOf(each) || namesIn(each).some((name) => isOurs(name) && !BASICS.test(name)));
  }

  unmetBelow(main: string): string | undefined {
    // The loop comes to what is added on the way.
    const reached = new Set([main]);
    for (const name of reached) {
      for (const each of this.imports.get(name)?.filter(({ isUnconditional }) => isUnconditional) ?? []) {
        const unmet = this.unmetOf(each);
        if (unmet) return unmet;
        for (const imported of [...packagesAbove(each.module), ...namesIn(each)]) reached.add(imported);
      }
    }
    return undefined;
  }

  firstImportsOf(main: string): string[] {
    const [, text = ''] = this.sources.get(main) ?? [];
    const opening = openingImports(text, parentOf(main)).flatMap(namesIn);
    const names = [...new Set([BASIC, ...opening])].filter((name) => this.sources.has(name));
    const firstOfAuthors = names.findIndex((name) => !this.isWhollyAnsibles(name));
    return firstOfAuthors < 0 ? names : names.slice(0, firstOfAuthors);
  }

  /** Whether neither a library nor anything that it may import is from a collection or a module_utils folder. */
  private isWhollyAnsibles(library: string): boolean {
    // The loop comes to what is added on the way.
    const reached = new Set([library]);
    for (const name of reached) {
      if (this.ofAuthors.has(name)) return false;
      for (const next of [...packagesAbove(name), ...(this.imports.get(name)?.flatMap(namesIn) ?? [])])
        reached.add(next);
    }
    return true;
  }

  private add(name: string, source: Source): void {
    const [, text, isPackage] = source;
    const imports = ansibleImports(text, isPackage ? name : parentOf(name));
    this.sources.set(name, source);
    this.imports.set(name, imports);
    for (const wanted of imports.flatMap(namesIn)) this.want(wanted);
  }

  private want(name: string): void {
    for (const each of [...packagesAbove(name), name]) {
      if (this.tried.has(each) || this.sources.has(each)) continue;
      this.tried.add(each);
      const authors = each === RESPAWN ? undefined : this.findAuthors(each);
      if (authors) this.ofAuthors.add(each);
      const source = authors ?? this.findAnsibles(each);
      if (source) this.add(each, source);
    }
  }

  /** A member is taken to be there if the source has its name as a word, or gets members in a way that hides them. */
  private unmetOf({ module, names }: PythonImport): string | undefined {
    const moved = module.startsWith(`${SIX}.moves`) ? module.slice(SIX.length + 1).split('.') : undefined;
    const [, text = ''] = this.sources.get(moved ? SIX : module) ?? [];
    const isThere = (name: string): boolean => new RegExp(`\\b${name}\\b`).test(text);
    if (moved) {
      const isStandardModule = !/moves(\.urllib)?$/.test(module);
      return [...moved, ...(isStandardModule ? [] : names)].every(isThere) ? undefined : module;
    }
    if (!this.has(module)) return module;
    if (/^\s*from \S+ import \*|^def __getattr__/m.test(text)) return undefined;
    const absent = names.find((name) => !isThere(name) && !this.has(`${module}.${name}`));
    return absent && `${module}.${absent}`;
  }

  /** A package needs no source of its own. */
  private has(name: string): boolean {
    return this.sources.has(name) || [...this.sources.keys()].some((each) => each.startsWith(`${name}.`));
  }

  /** In a collection, or in a module_utils folder, where it may stand in for one of Ansible's. */
  private findAuthors(name: string): Source | undefined {
    const [top, second, third, ...rest] = name.split('.');
    if (top === 'ansible_collections') {
      const folder = rest.length > 1 ? this.services.collections.folderOf(`${second}.${third}`) : undefined;
      return folder === undefined ? undefined : readSource(join(folder, ...rest));
    }
    const folders = this.services.pluginFolders.of('module_utils');
    return folders.map((folder) => readUtility(folder, name)).find(Boolean);
  }

  private findAnsibles(name: string): Source | undefined {
    if (name === RESPAWN) return OWN_MODULE_UTILS.get(name);
    if (this.core) return readUtility(this.coreUtils(), name);
    if (name === 'ansible.release') return ownSource(name, `__version__ = '${this.services.era.version}'`);
    return name.startsWith(`${UTILS}.`) ? OWN_MODULE_UTILS.get(name) : undefined;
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

function parentOf(name: string): string {
  return name.replace(/\.[^.]*$/, '');
}

/** The modules that an import may be of. */
function namesIn({ module, names }: PythonImport): string[] {
  return [module, ...names.map((member) => `${module}.${member}`)];
}

function readUtility(folder: string, name: string): Source | undefined {
  return name.startsWith(`${UTILS}.`) ? readSource(join(folder, ...name.split('.').slice(2))) : undefined;
}

function readSource(path: string): Source | undefined {
  const file = [join(path, '__init__.py'), `${path}.py`].find(isFile);
  return file === undefined ? undefined : [file, decodeText(readFileSync(file)), file !== `${path}.py`];
}
