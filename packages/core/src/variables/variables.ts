import type { DataFiles } from '../config/data-files.ts';
import type { Settings } from '../config/settings.ts';
import { type Inventory, type InventoryHost, membersOf } from '../inventory/inventory.ts';
import type { LoadedInventory } from '../inventory/load.ts';
import { type Binding, type Scope, ScopeDirectory } from '../template/api.ts';
import { constant } from '../template/bindings.ts';
import type { Dict } from '../values/value.ts';
import type { FactCache } from './fact-cache.ts';
import { Facts } from './facts.ts';
import { InventoryVariables, type VarsFolders } from './inventory-layer.ts';
import { Computed, type HashBehaviour, type Layer, type Makers, merged, type Stack, untilChanged } from './layers.ts';
import { type NamedLayers, stackOf } from './precedence.ts';
import type { UserVarsPlugins } from './vars-plugins.ts';

/** What a run has learnt of one host. It outlives plays, and a refreshed inventory. */
interface HostState {
  readonly facts: Facts;
  readonly includeVars: Map<string, Binding>;
  readonly setFacts: Map<string, Binding>;
}

/** The variables that belong to the run and its hosts. Plays and tasks bring their own layers to `scope`. */
export class Variables {
  readonly behaviour: HashBehaviour;
  readonly inventoryVariables: InventoryVariables;
  private readonly states = new Map<string, HostState>();
  private readonly inventoryLayers = untilChanged(
    () => this.stamp() + (this.plugins?.generation ?? 0),
    () => new Map<InventoryHost, Layer>(),
  );
  private readonly hostScopes = untilChanged(
    () => this.stamp() + (this.plugins?.generation ?? 0),
    () => new Map<string, Scope>(),
  );
  private runLayers: NamedLayers = {};
  private loaded: LoadedInventory | undefined;
  private folder: string;
  private generation = 0;

  constructor(
    private readonly settings: Settings,
    files: DataFiles,
    private readonly cache: FactCache | undefined,
    private readonly plugins?: UserVarsPlugins,
  ) {
    this.behaviour = settings.get('DEFAULT_HASH_BEHAVIOUR') === 'merge' ? 'merge' : 'replace';
    this.inventoryVariables = new InventoryVariables(settings, files, this.behaviour, plugins);
    this.folder = settings.cwd;
  }

  /** Sets the extra variables, and the magic ones that hold for the whole run. */
  start(extraVars: Layer, magic: Makers): void {
    const hostvars = constant(
      new ScopeDirectory(
        () => this.inventory?.hosts.keys() ?? [],
        (name) => this.hostScope(name),
      ),
    );
    const makers: Makers = {
      ...magic,
      hostvars: () => hostvars,
      groups: untilChanged(
        () => this.stamp(),
        () => constant(this.groupMembers()),
      ),
      playbook_dir: untilChanged(
        () => this.folder,
        () => constant(this.folder),
      ),
      ansible_inventory_sources: untilChanged(
        () => this.loaded,
        () => constant([...(this.loaded?.sources ?? [])]),
      ),
    };
    // Were `hostvars` listed, a host's variables would contain themselves.
    this.runLayers = { extraVars, runMagic: new Computed(makers, ['hostvars']) };
  }

  useInventory(loaded: LoadedInventory): void {
    this.generation += (this.inventory?.version ?? 0) + 1;
    this.loaded = loaded;
  }

  usePlaybookFolder(folder: string): void {
    if (folder !== this.folder) this.generation++;
    this.folder = folder;
  }

  get varsFolders(): VarsFolders {
    return { inventory: this.loaded?.folders ?? [], playbook: [this.folder] };
  }

  /** What a template sees on this host, or before there is one. */
  scope(host: InventoryHost | undefined, ...layers: readonly NamedLayers[]): Stack {
    if (!host) return stackOf(this.behaviour, ...layers, this.runLayers);
    return stackOf(
      this.behaviour,
      ...layers,
      { inventory: this.inventoryLayer(host) },
      this.state(host.name),
      this.runLayers,
    );
  }

  /** Before the inventory is complete: a host's variables so far, and its cached facts. */
  earlyScope(inventory: Inventory, host: InventoryHost, folders: readonly string[]): Scope {
    const layer = this.inventoryVariables.ofHost(inventory, host, { inventory: folders, playbook: [] });
    return stackOf(this.behaviour, { inventory: layer, facts: this.state(host.name).facts });
  }

  facts(host: string): Dict {
    return this.state(host).facts.values;
  }

  factsLayer(host: string): Layer {
    return this.state(host).facts;
  }

  addFacts(host: string, facts: Dict): void {
    const known = this.state(host).facts;
    known.update(facts);
    this.cache?.write(host, known.values);
  }

  clearFacts(host: string): void {
    this.cache?.remove(host);
    this.state(host).facts.clear();
  }

  set(host: string, layer: 'includeVars' | 'setFacts', name: string, binding: Binding): void {
    const bindings = this.state(host)[layer];
    const earlier = layer === 'includeVars' && this.behaviour === 'merge' ? bindings.get(name) : undefined;
    bindings.set(name, earlier ? merged(earlier, binding) : binding);
  }

  private get inventory(): Inventory | undefined {
    return this.loaded?.inventory;
  }

  /** Grows whenever the inventory or the playbook's folder changes. */
  private stamp(): number {
    return this.generation + (this.inventory?.version ?? 0);
  }

  private state(host: string): HostState {
    let state = this.states.get(host);
    if (!state) {
      const facts = new Facts(this.cache?.read(host) ?? new Map(), this.settings.get('INJECT_FACTS_AS_VARS'));
      state = { facts, includeVars: new Map(), setFacts: new Map() };
      this.states.set(host, state);
    }
    return state;
  }

  private inventoryLayer(host: InventoryHost): Layer | undefined {
    const layers = this.inventoryLayers();
    if (this.inventory && !layers.has(host)) {
      layers.set(host, this.inventoryVariables.ofHost(this.inventory, host, this.varsFolders));
    }
    return layers.get(host);
  }

  private hostScope(name: string): Scope | undefined {
    const scopes = this.hostScopes();
    const host = scopes.has(name) ? undefined : this.inventory?.find(name);
    if (host) scopes.set(name, this.scope(host));
    return scopes.get(name);
  }

  private groupMembers(): Dict {
    const groups = [...(this.inventory?.groups.values() ?? [])];
    return new Map(groups.map((group) => [group.name, membersOf(group).map((host) => host.name)]));
  }
}
