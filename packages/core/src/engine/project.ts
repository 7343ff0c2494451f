import { Collections } from '../config/collections.ts';
import { DataFiles } from '../config/data-files.ts';
import { chooseEra, type Era, NEWEST_COMPARED_SERIES, versionFacts } from '../config/era.ts';
import { findProgram } from '../config/paths.ts';
import { PluginFolders } from '../config/plugin-folders.ts';
import { refuseUnsupportedSettings } from '../config/refusals.ts';
import { BUILTIN } from '../config/routing.ts';
import { readVaultSecrets } from '../config/secrets.ts';
import type { Settings } from '../config/settings.ts';
import { UnderstudyError } from '../errors/error.ts';
import { Extensions } from '../extensions/extensions.ts';
import { loadPackages, type Package } from '../extensions/packages.ts';
import { Inventory } from '../inventory/inventory.ts';
import { loadInventory } from '../inventory/load.ts';
import { matchHosts, splitPattern } from '../inventory/patterns.ts';
import { ModuleRegistry } from '../module/registry.ts';
import { isOwnAction } from '../playbook/action.ts';
import type { PlaybookServices } from '../playbook/context.ts';
import { parseArguments } from '../playbook/split-arguments.ts';
import type { TagSelection } from '../playbook/tags.ts';
import type { Templar, TemplateEnvironment } from '../template/api.ts';
import { constant } from '../template/bindings.ts';
import { OMIT } from '../template/index.ts';
import { createTemplar } from '../template/templar.ts';
import { type DataObject, toValue } from '../values/data.ts';
import type { Dict } from '../values/value.ts';
import { FactCache } from '../variables/fact-cache.ts';
import { FixedStack, type Layer, type Makers } from '../variables/layers.ts';
import { Variables } from '../variables/variables.ts';
import { Vault } from '../vault/vault.ts';
import type { CallbackFeed, EventSource } from './callback-feed.ts';
import type { RunEvent } from './events.ts';
import { readExtraVars } from './extra-vars.ts';
import { HostSelection } from './host-selection.ts';
import type { ProjectOptions } from './options.ts';

/** All that is known before a playbook is: settings, secrets, the inventory, variables and modules. */
export class Project implements PlaybookServices {
  readonly settings: Settings;
  readonly era: Era;
  readonly files: DataFiles;
  readonly collections: Collections;
  readonly pluginFolders: PluginFolders;
  readonly modules: ModuleRegistry;
  readonly extensions: Extensions<RunEvent>;
  readonly signal: AbortSignal | undefined;
  readonly loadLibrary: ProjectOptions['loadLibrary'];
  readonly templar: Templar;
  readonly variables: Variables;
  readonly extraVars: Layer;
  readonly tags: TagSelection;
  inventory = new Inventory();
  hosts: HostSelection;
  readonly parseArguments = (text: string, isFreeForm: boolean): Dict => parseArguments(text, isFreeForm, undefined);
  private callbacks: CallbackFeed | undefined;
  private readonly said = new Set<string>();

  /** `folder` is the first playbook's, or what stands in for it. */
  static async open(options: ProjectOptions, folder: string): Promise<Project> {
    const { settings, askSecret = refuseToAsk } = options;
    refuseUnsupportedSettings(settings);
    const secrets = await readVaultSecrets(options, settings, askSecret);
    const project = new Project(
      options,
      folder,
      new Vault(secrets, { matchIds: settings.get('DEFAULT_VAULT_ID_MATCH') }),
      await loadPackages(settings, options.plugins, options.loadLibrary),
    );
    if (project.era.minor > NEWEST_COMPARED_SERIES)
      project.warn(
        `Understudy stands in for Ansible ${project.era.version}, but has been compared with none after 2.${NEWEST_COMPARED_SERIES}`,
      );
    await project.extensions.varsPlugins.loadNew(true);
    await project.readInventory();
    if (options.flushCache)
      for (const name of ['localhost', ...project.inventory.hosts.keys()]) project.variables.clearFacts(name);
    return project;
  }

  private constructor(
    readonly options: ProjectOptions,
    folder: string,
    readonly vault: Vault,
    packages: readonly Package<RunEvent>[],
  ) {
    const { settings } = options;
    this.settings = settings;
    this.signal = options.signal;
    this.loadLibrary = options.loadLibrary;
    this.extensions = new Extensions(this, packages, options.callbacks);
    this.era = chooseEra(settings, folder);
    this.hosts = new HostSelection(this.inventory, { settings }, this.warn);
    this.tags = tagSelection(options);
    this.files = new DataFiles(vault, (message) => this.duplicateKey(message));
    this.collections = new Collections(settings, this.files);
    this.collections.addPlaybookFolder(folder);
    this.pluginFolders = new PluginFolders(settings);
    this.pluginFolders.add(folder);
    this.modules = new ModuleRegistry({
      catalog: { ...options.modules, ...this.extensions.catalog() },
      collections: this.collections,
      folders: this.pluginFolders,
      loadFile: (file, name) => this.extensions.loadModule(file, name),
      loadAction: (file, name) => this.extensions.loadAction(file, name),
      deprecate: this.deprecate,
    });
    this.templar = this.createTemplar();
    const cache = FactCache.open(settings, this.warn, options.isTraceless);
    this.variables = new Variables(settings, this.files, cache, this.extensions.varsPlugins);
    this.variables.usePlaybookFolder(folder);
    const extraVars = (options.extraVars ?? [])
      .filter(Boolean)
      .map((each) => readExtraVars(each, this.files, settings));
    this.extraVars = new FixedStack(extraVars, this.variables.behaviour);
    this.variables.start(this.extraVars, this.magicVariables());
  }

  readonly emit = (event: RunEvent, source?: EventSource): void => {
    if (event.type === 'host-start' || event.type === 'host-end')
      this.extensions.varsPlugins.countTasks(event.type === 'host-start' ? 1 : -1);
    this.options.onEvent?.(event);
    if (this.options.isTraceless) return;
    this.extensions.report(event);
    this.callbacks?.onEvent(event, source);
  };
  readonly print = (text: string, stream: 'stdout' | 'stderr'): void =>
    this.emit({ type: 'message', text, verbosity: 0, stream });
  readonly warn = (text: string): void => this.sayOnce('warning', text);
  readonly deprecate = (text: string): void => this.sayOnce('deprecation', text);

  say(text: string, verbosity = 0): void {
    this.emit({ type: 'message', text, verbosity });
  }

  /** Call it once, when the first playbook has brought its folders. */
  async startCallbacks(): Promise<void> {
    const { options, tags, extraVars } = this;
    const started = options.isTraceless ? undefined : await this.extensions.startCallbacks(options.stdoutCallback);
    if (!started) return;
    const { CallbackFeed } = await import('./callback-feed.ts');
    this.callbacks = new CallbackFeed(started, { isCheckRun: options.check ?? false, tags, extraVars });
  }

  async readInventory(): Promise<void> {
    const { settings, files, templar, warn, variables, options } = this;
    const sources = options.inventory?.length ? options.inventory : settings.get('DEFAULT_HOST_LIST');
    const loaded = await loadInventory(sources, {
      settings,
      files,
      templar,
      warn,
      say: (text, verbosity) => this.say(text, verbosity),
      scopeOf: (...early) => variables.earlyScope(...early),
    });
    this.inventory = loaded.inventory;
    this.hosts = new HostSelection(loaded.inventory, options, warn);
    variables.useInventory(loaded);
  }

  createTemplar(overrides: Partial<TemplateEnvironment> = {}): Templar {
    const { settings, vault, warn, deprecate } = this;
    return createTemplar({
      dialect: this.era.dialect,
      vault,
      environment: settings.environment,
      cwd: settings.cwd,
      signal: this.signal,
      plugins: this.extensions,
      gate: this.options.gate,
      installed: {
        hasModule: (name) => isOwnAction(name) || this.modules.has(name),
        versionOf: (collection) => (collection === BUILTIN ? null : this.collections.versionOf(collection)),
      },
      setting: (name) => settings.lookup(name),
      matchHosts: (pattern) => matchHosts(this.inventory, splitPattern(pattern)).map((host) => host.name),
      warn,
      deprecate,
      ...overrides,
    });
  }

  private duplicateKey(message: string): void {
    const policy = this.settings.get('DUPLICATE_YAML_DICT_KEY');
    if (policy === 'error') throw new UnderstudyError('parse', message.replace(/ Using last.*/, ''));
    if (policy !== 'ignore') this.warn(message);
  }

  private sayOnce(type: 'warning' | 'deprecation', text: string): void {
    if (this.said.has(text)) return;
    this.said.add(text);
    this.emit({ type, text });
  }

  private magicVariables(): Makers {
    const { settings, era, options, tags } = this;
    const magic: DataObject = {
      omit: OMIT,
      ansible_version: versionFacts(era),
      ansible_playbook_python: findProgram('python3', settings) ?? 'python3',
      ansible_config_file: settings.file ?? null,
      ansible_check_mode: options.check ?? false,
      ansible_diff_mode: settings.get('DIFF_ALWAYS'),
      ansible_forks: settings.get('DEFAULT_FORKS'),
      ansible_verbosity: settings.get('DEFAULT_VERBOSITY'),
      ansible_run_tags: tags.only,
      ansible_skip_tags: tags.skip,
      ansible_limit: options.limit,
    };
    return Object.fromEntries(
      Object.entries(magic).map(([name, value]) => {
        const binding = value === undefined ? undefined : constant(toValue(value));
        return [name, () => binding];
      }),
    );
  }
}

function tagSelection({ tags = [], skipTags = [], settings }: ProjectOptions): TagSelection {
  const split = (lists: readonly string[]): string[] => [
    ...new Set(lists.flatMap((list) => list.split(',')).map((tag) => tag.trim())),
  ];
  const only = split([...settings.get('TAGS_RUN'), ...tags]);
  return { only: only.length > 0 ? only : ['all'], skip: split([...settings.get('TAGS_SKIP'), ...skipTags]) };
}

function refuseToAsk(question: string): Promise<string> {
  return Promise.reject(new UnderstudyError('usage', `There is no way to ask for "${question.trim()}"`));
}
