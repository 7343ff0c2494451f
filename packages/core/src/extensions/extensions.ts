import { readFileSync } from 'node:fs';
import { dirname, parse } from 'node:path';
import { UnderstudyError } from '../errors/error.ts';
import type { Module, ModuleCatalog } from '../module/define.ts';
import type { PythonCallbacks } from '../python/callbacks.ts';
import type { PythonPlugins } from '../python/plugins.ts';
import type { BridgeServices } from '../python/services.ts';
import type { Eventually, PluginKind, PluginSource, UserPlugin } from '../template/api.ts';
import { builtInNamed } from '../template/index.ts';
import { adaptModule, adaptPlugin } from './adapters.ts';
import { callbackFiles, missingCallbacks, ownCallbackNamed, PRINTS_THE_RUN, stdoutCallback } from './callback-files.ts';
import { memberOf, type Package } from './packages.ts';
import { type Candidate, candidatesFor, isScript, routeOfPlugin } from './plugin-files.ts';
import { Reporters } from './reporters.ts';
import type { Script } from './script.ts';
import { VarsPlugins } from './vars-plugins.ts';

export interface ExtensionServices extends BridgeServices {
  /** Gives what a user's script gets when it imports `understudy`. */
  readonly loadLibrary: (() => Promise<object>) | undefined;
  deprecate(message: string): void;
}

export interface FoundPlugin {
  readonly file: string;
  readonly plugin: UserPlugin;
}

/** The user's own modules and plugins. What runs them is loaded only when one is used. */
export class Extensions<Event> implements PluginSource {
  readonly varsPlugins: VarsPlugins;
  private readonly bridged = new Set<string>();
  private readonly scripts = new Map<string, Promise<Script>>();
  private readonly reporters = new Reporters<Event>((text) => this.services.warn(text));
  private readonly unmetImports = new Map<string, string | undefined>();
  private python: Promise<PythonPlugins> | undefined;
  private callbacks: PythonCallbacks | undefined;

  constructor(
    private readonly services: ExtensionServices,
    private readonly packages: readonly Package<Event>[],
    private readonly ownCallbacks: Readonly<Record<string, () => Promise<(event: Event) => void>>> = {},
  ) {
    this.varsPlugins = new VarsPlugins(services);
    for (const { plugins, author } of packages)
      for (const reporter of plugins.reporters ?? []) this.reporters.add(reporter, reporter, author);
  }

  get generation(): number {
    return this.services.pluginFolders.generation;
  }

  /** The modules that packages bring. */
  catalog(): ModuleCatalog {
    const modules = this.packages.flatMap(({ plugins, author }) =>
      (plugins.modules ?? []).map((module) => adaptModule(module, author)),
    );
    return Object.fromEntries(
      modules.flatMap((module) =>
        [module.name, ...(module.aliases ?? [])].map((name) => [name, async () => ({ default: module })]),
      ),
    );
  }

  async loadModule(file: string, name: string): Promise<Module> {
    if (isScript(file) && !isHostScript(file)) {
      const script = await this.script(file);
      return adaptModule(script.exported, script);
    }
    const { loadHostModule } = await import('../python/module.ts');
    return loadHostModule(file, name, this.services, (title) => this.bridged.add(`${title} (${file})`));
  }

  async loadAction(file: string, name: string): Promise<Module> {
    if (!file.endsWith('.py'))
      throw new UnderstudyError('bad-plugin', `The action plugin ${file} is not Python`, {
        hint: 'A module in library/ that is written for Understudy can do all that an action can.',
      });
    return (await this.pythonPlugins()).action(name, file, () => this.bridged.add(`the action '${name}' (${file})`));
  }

  /** What a Python module is sure to import from Ansible or a collection, and will not get. It is not run. */
  async unmetImport(file: string): Promise<string | undefined> {
    const { unmetImport } = await import('../python/module.ts');
    const key = `${this.generation} ${file}`;
    if (!this.unmetImports.has(key)) this.unmetImports.set(key, unmetImport(file, this.services));
    return this.unmetImports.get(key);
  }

  /** Imports a Python plugin, and rejects if that fails. */
  async tryImport(kind: string, file: string): Promise<void> {
    await (await this.pythonPlugins()).load(kind, file);
  }

  find(kind: PluginKind, name: string): Eventually<UserPlugin | undefined> {
    const found = this.locate(kind, name);
    return found instanceof Promise ? found.then((each) => each?.plugin) : found?.plugin;
  }

  /** A promise only if a file has to be loaded to find out. */
  locate(kind: PluginKind, name: string): Eventually<FoundPlugin | undefined> {
    for (const { plugins, author } of this.packages) {
      const body = memberOf(plugins[`${kind}s`], name);
      if (body) return { file: author.file, plugin: adaptPlugin(kind, name, body, author, this.services.templar) };
    }
    const route = routeOfPlugin(kind, name, this.services);
    const candidates = candidatesFor(kind, name, route.name, this.services);
    if (route.fault !== undefined && candidates.length === 0) throw new UnderstudyError('plugin-removed', route.fault);
    for (const message of route.deprecations) this.services.deprecate(message);
    const isBuiltIn = builtInNamed(kind, route.name) !== undefined;
    return candidates.length === 0 ? undefined : this.firstOf(kind, candidates, isBuiltIn);
  }

  routeOf(kind: PluginKind, written: string): { name: string; missingCollection: string | undefined } {
    const { name } = routeOfPlugin(kind, written, this.services);
    return { name, missingCollection: this.services.collections.missingFor(name) };
  }

  /** Whether a file spells out this plugin's name, which is found without running it. */
  seemsToHave(kind: PluginKind, name: string): boolean {
    const { name: target, fault } = routeOfPlugin(kind, name, this.services);
    return fault === undefined && candidatesFor(kind, name, target, this.services).some(({ isLikely }) => isLikely);
  }

  /** Call it when a playbook or a role has brought more folders: loads their vars plugins, and starts their reporters. */
  async loadNewFolders(): Promise<void> {
    await this.varsPlugins.loadNew(false);
    for (const { file } of callbackFiles(this.services, this.enabledPlugins())) {
      if (!isScript(file) || this.reporters.has(parse(file).name)) continue;
      const script = await this.script(file);
      this.reporters.add(parse(file).name, script.exported, script);
    }
    const missing = missingCallbacks(this.services, this.enabledPlugins());
    if (missing.length > 0)
      this.services.warn(`Skipping the callback plugins that were not found: ${missing.join(', ')}`);
  }

  /** Starts the callbacks, and gives those in Python, if there are any. The one that `stdout` names is to print the run. */
  async startCallbacks(stdout: string | undefined): Promise<PythonCallbacks | undefined> {
    for (const name of [stdout ?? [], this.services.settings.get('CALLBACKS_ENABLED')].flat()) {
      const own = this.ownCallbackNamed(name);
      // One that prints the run is of use only as the stdout callback.
      if (own && (name === stdout || !PRINTS_THE_RUN.test(own)))
        this.reporters.add(own, await this.ownCallbacks[own]?.(), { file: own, locate: () => undefined });
    }
    const isPlugin = stdout !== undefined && !this.ownCallbackNamed(stdout);
    const printer = isPlugin ? stdoutCallback(stdout, this.services) : undefined;
    const others = callbackFiles(this.services, this.enabledPlugins()).filter(
      ({ file }) => !isScript(file) && file !== printer?.file,
    );
    if (!printer && others.length === 0) return undefined;
    const { PythonCallbacks } = await import('../python/callbacks.ts');
    this.callbacks = new PythonCallbacks(this.services);
    for (const callback of printer ? [printer, ...others] : others)
      if (this.callbacks.start(callback)) this.bridged.add(`the callback '${callback.name}' (${callback.file})`);
    return this.callbacks;
  }

  report(event: Event): void {
    this.reporters.report(event);
  }

  /** Call it when the run ends. */
  async close(): Promise<void> {
    const used = [...this.bridged, ...this.varsPlugins.files.map((file) => `the vars plugin ${file}`)];
    if (used.length > 0) this.services.say(['These went through the Python bridge:', ...used].join('\n  '), 1);
    await this.reporters.finish(this.services.signal);
    this.varsPlugins.close();
    this.callbacks?.close();
    await (await this.python)?.close();
  }

  private ownCallbackNamed(name: string): string | undefined {
    return ownCallbackNamed(name, Object.keys(this.ownCallbacks), this.services);
  }

  private enabledPlugins(): string[] {
    return this.services.settings.get('CALLBACKS_ENABLED').filter((name) => !this.ownCallbackNamed(name));
  }

  /** A broken file is only a warning while another has the name, unless it may be the twin that was meant to win. */
  private async firstOf(
    kind: PluginKind,
    candidates: readonly Candidate[],
    isBuiltIn: boolean,
  ): Promise<FoundPlugin | undefined> {
    let firstError: UnderstudyError | undefined;
    for (const { name, file } of candidates) {
      try {
        const plugin = await (isScript(file) ? this.inScript(kind, name, file) : this.inPython(kind, name, file));
        if (firstError && plugin) this.services.warn(firstError.message);
        if (plugin) return { file, plugin };
      } catch (error) {
        if (!(error instanceof UnderstudyError) || isScript(file)) throw error;
        firstError ??= error;
      }
    }
    if (firstError && !isBuiltIn) throw firstError;
    if (firstError) this.services.warn(firstError.message);
    return undefined;
  }

  private async inScript(kind: PluginKind, name: string, file: string): Promise<UserPlugin | undefined> {
    const script = await this.script(file);
    const body = kind === 'lookup' ? script.exported : memberOf(script.exported, name);
    return body === undefined ? undefined : adaptPlugin(kind, name, body, script, this.services.templar);
  }

  private async inPython(kind: PluginKind, name: string, file: string): Promise<UserPlugin | undefined> {
    const plugin = await (await this.pythonPlugins()).plugin(kind, name, file);
    if (plugin) this.bridged.add(`the ${kind} '${name}' (${file})`);
    return plugin;
  }

  private pythonPlugins(): Promise<PythonPlugins> {
    this.python ??= import('../python/plugins.ts').then(({ PythonPlugins }) => new PythonPlugins(this.services));
    return this.python;
  }

  private script(file: string): Promise<Script> {
    const load = async (): Promise<Script> =>
      (await import('./script.ts')).loadScript(file, dirname(file), await this.services.loadLibrary?.());
    const script = this.scripts.get(file) ?? load();
    this.scripts.set(file, script);
    return script;
  }
}

/** With a `#!` line it is a program for the host, as Ansible would take it, and must not run on the controller. */
function isHostScript(file: string): boolean {
  return readFileSync(file, 'utf8').startsWith('#!');
}
