import { join } from 'node:path';
import { type DataFiles, findDataFiles } from '../config/data-files.ts';
import type { Settings } from '../config/settings.ts';
import { type Group, groupsOf, type Inventory, type InventoryHost } from '../inventory/inventory.ts';
import { bindingsOf, constant } from '../template/bindings.ts';
import { withoutBuiltinPrefix } from '../values/builtin-prefix.ts';
import { FixedStack, type HashBehaviour, type Layer } from './layers.ts';
import { sopsLayers } from './sops-files.ts';
import type { UserVarsPlugins, VarsOwner, VarsPlugin, VarsStage } from './vars-plugins.ts';

/** The folders that may hold group_vars and host_vars. */
export interface VarsFolders {
  readonly inventory: readonly string[];
  readonly playbook: readonly string[];
}

/** What the inventory and the vars plugins, such as that of the group_vars and host_vars folders, say of hosts. */
export class InventoryVariables {
  private readonly builtIn: ReadonlyMap<string, VarsPlugin>;
  private readonly fromInventoryStage = new WeakMap<VarsOwner, Layer[]>();

  constructor(
    private readonly settings: Settings,
    private readonly files: DataFiles,
    private readonly behaviour: HashBehaviour,
    private readonly userPlugins: UserVarsPlugins | undefined,
  ) {
    const sopsStage = (['all', 'task'] as const).find((stage) => stage === settings.get('SOPS_VARS_STAGE'));
    this.builtIn = new Map([
      ['host_group_vars', readingFiles(undefined, (folder, name) => this.plainLayers(folder, name))],
      ['community.sops.sops', readingFiles(sopsStage, (folder, name) => sopsLayers(folder, name, settings))],
    ]);
  }

  ofHost(inventory: Inventory, host: InventoryHost, folders: VarsFolders): Layer {
    const groups = groupsOf(host);
    // The names are those of Ansible's `precedence` setting.
    const steps: Record<string, () => Layer[]> = {
      all_inventory: () => this.inInventory(inventory.all, folders),
      groups_inventory: () => groups.flatMap((group) => this.inInventory(group, folders)),
      all_plugins_inventory: () => this.fromPlugins('task', folders.inventory, 'group', [inventory.all]),
      all_plugins_play: () => this.fromPlugins('task', folders.playbook, 'group', [inventory.all]),
      groups_plugins_inventory: () => this.fromPlugins('task', folders.inventory, 'group', groups),
      groups_plugins_play: () => this.fromPlugins('task', folders.playbook, 'group', groups),
    };
    const ofGroups = this.settings.get('VARIABLE_PRECEDENCE').flatMap((step) => steps[step]?.() ?? []);
    const own = [...this.inInventory(host, folders), hostMagic(host, groups), ...this.inFolders(host, folders)];
    return new FixedStack([...ofGroups, ...own], this.behaviour);
  }

  /** Only what is defined for this very group or host, as an export shows it. */
  ownOf(owner: VarsOwner, folders: VarsFolders): Layer {
    return new FixedStack([...this.inInventory(owner, folders), ...this.inFolders(owner, folders)], this.behaviour);
  }

  private inInventory(owner: VarsOwner, folders: VarsFolders): Layer[] {
    // Without a playbook's folder the inventory is still being read, and that stage is yet to come.
    if (folders.playbook.length === 0) return owner.variables;
    const layers =
      this.fromInventoryStage.get(owner) ?? this.fromPlugins('inventory', folders.inventory, kindOf(owner), [owner]);
    this.fromInventoryStage.set(owner, layers);
    return [...owner.variables, ...layers];
  }

  private inFolders(owner: VarsOwner, folders: VarsFolders): Layer[] {
    return this.fromPlugins('task', [...folders.inventory, ...folders.playbook], kindOf(owner), [owner]);
  }

  /** Each folder in turn, and within it each vars plugin. */
  private fromPlugins(
    stage: VarsStage,
    folders: readonly string[],
    kind: 'group' | 'host',
    owners: readonly VarsOwner[],
  ): Layer[] {
    const { settings, userPlugins } = this;
    const named = settings
      .get('VARIABLE_PLUGINS_ENABLED')
      .flatMap((name) => userPlugins?.named(name, stage) ?? this.builtIn.get(withoutBuiltinPrefix(name)) ?? []);
    const usualStage = settings.get('RUN_VARS_PLUGINS') === 'start' ? 'inventory' : 'task';
    const plugins = [...(userPlugins?.unnamed(stage) ?? []), ...named].filter((plugin) =>
      [stage, 'all'].includes(plugin.stage ?? usualStage),
    );
    return folders.flatMap((folder) => plugins.flatMap((plugin) => plugin.layersOf(folder, kind, owners)));
  }

  private plainLayers(folder: string, name: string): Layer[] {
    const files = findDataFiles(folder, name, ['', ...this.settings.get('YAML_FILENAME_EXTENSIONS')]);
    return files.map((file) => bindingsOf(this.files.loadVariables(file), { file }));
  }
}

/** A plugin that reads each owner's files in group_vars or host_vars, once. */
function readingFiles(stage: VarsPlugin['stage'], read: (folder: string, name: string) => Layer[]): VarsPlugin {
  const found = new Map<string, Layer[]>();
  const layersOf = (folder: string, kind: string, name: string): Layer[] => {
    const key = `${folder}/${kind}/${name}`;
    const layers = found.get(key) ?? read(join(folder, `${kind}_vars`), name);
    found.set(key, layers);
    return layers;
  };
  return {
    stage,
    // A host may be named by a path, as for chroot, and that is no file of variables.
    layersOf: (folder, kind, owners) =>
      owners.flatMap(({ name }) => (name.startsWith('/') ? [] : layersOf(folder, kind, name))),
  };
}

function kindOf(owner: VarsOwner): 'group' | 'host' {
  return 'children' in owner ? 'group' : 'host';
}

function hostMagic({ name }: InventoryHost, groups: readonly Group[]): Layer {
  const isAddress = /^[\d.]+$|:/.test(name);
  return new Map([
    ['inventory_hostname', constant(name)],
    ['inventory_hostname_short', constant(isAddress ? name : name.replace(/\..*/s, ''))],
    ['group_names', constant(groups.map((group) => group.name).sort())],
  ]);
}
