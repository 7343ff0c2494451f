import { readFileSync } from 'node:fs';
import { parse } from 'node:path';
import { splitFullName } from '../config/collections.ts';
import { UnderstudyError } from '../errors/error.ts';
import type { BridgeServices } from '../python/services.ts';
import type { PythonVarsPlugin, PythonVarsPlugins } from '../python/vars-plugins.ts';
import type { UserVarsPlugins, VarsPlugin, VarsStage } from '../variables/vars-plugins.ts';
import { findNamedPlugin } from './named-files.ts';
import { isScript, pluginFiles } from './plugin-files.ts';

const BUILT_IN = /^((ansible\.(builtin|legacy)\.)?host_group_vars|community\.sops\.sops)$/;
/** Saves starting Python for a plugin that will not run. */
const NEEDS_ENABLING = /^\s*REQUIRES_(ENABLED|WHITELIST)\s*=\s*True\s*$/m;

interface Loaded {
  readonly plugin: PythonVarsPlugin;
  /** A role's plugin comes too late for the inventory's stage. */
  readonly precedesInventory: boolean;
}

/** Finds the user's vars plugins, beside playbooks, in roles and by the names in `vars_plugins_enabled`. */
export class VarsPlugins implements UserVarsPlugins {
  generation = 0;
  private readonly loaded = new Map<string, Loaded>();
  private readonly byName = new Map<string, Loaded>();
  private unlisted: Loaded[] = [];
  private python: PythonVarsPlugins | undefined;
  private runningTasks = 0;

  constructor(private readonly services: BridgeServices) {}

  get files(): string[] {
    return [...this.loaded.keys()];
  }

  unnamed(stage: VarsStage): VarsPlugin[] {
    return this.unlisted.flatMap((each) => atStage(each, stage) ?? []);
  }

  named(name: string, stage: VarsStage): VarsPlugin | undefined {
    const loaded = this.byName.get(name);
    // As in Ansible, naming one that runs anyway does not move it.
    return loaded && !this.unlisted.includes(loaded) ? atStage(loaded, stage) : undefined;
  }

  /** Loads those that have come into reach. Before the inventory is read, a short name may yet be found in a role. */
  async loadNew(precedesInventory: boolean): Promise<void> {
    const { settings, pluginFolders } = this.services;
    for (const name of settings.get('VARIABLE_PLUGINS_ENABLED').filter((each) => each && !BUILT_IN.test(each))) {
      const file = findNamedPlugin('vars', name, this.services);
      if (file) this.byName.set(name, await this.load(name, file, precedesInventory));
      else if (!precedesInventory || splitFullName(name)) throw notFound(name);
    }
    const unlisted = [];
    for (const file of firstOfEachName(pluginFiles(pluginFolders.of('vars')))) {
      if (NEEDS_ENABLING.test(readFileSync(file, 'utf8'))) continue;
      const loaded = await this.load(parse(file).name, file, precedesInventory);
      if (!loaded.plugin.needsEnabling) unlisted.push(loaded);
    }
    this.unlisted = unlisted;
    if (this.loaded.size > 0) this.generation++;
  }

  /** A task may change what a plugin reads, so they are asked again when no task is running any more. */
  countTasks(change: 1 | -1): void {
    this.runningTasks += change;
    if (this.runningTasks <= 0 && this.loaded.size > 0) this.generation++;
  }

  close(): void {
    this.python?.close();
  }

  private async load(name: string, file: string, precedesInventory: boolean): Promise<Loaded> {
    const { PythonVarsPlugins } = await import('../python/vars-plugins.ts');
    this.python ??= new PythonVarsPlugins(this.services);
    const loaded = this.loaded.get(file) ?? { plugin: this.python.load(name, file), precedesInventory };
    this.loaded.set(file, loaded);
    return loaded;
  }
}

function atStage(loaded: Loaded, stage: VarsStage): VarsPlugin | undefined {
  return stage === 'task' || loaded.precedesInventory ? loaded.plugin : undefined;
}

function firstOfEachName(files: readonly string[]): string[] {
  const python = files.filter((file) => !isScript(file));
  return python.filter((file) => python.find((each) => parse(each).name === parse(file).name) === file);
}

function notFound(name: string): UnderstudyError {
  return new UnderstudyError(
    'unsupported',
    `The vars plugin ${name}, which vars_plugins_enabled names, was not found`,
    {
      hint: 'Going on without its variables could give other results than Ansible.',
    },
  );
}
