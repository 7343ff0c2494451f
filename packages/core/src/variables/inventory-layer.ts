import { join } from 'node:path';
import { type DataFiles, findDataFiles } from '../config/data-files.ts';
import type { Settings } from '../config/settings.ts';
import { type Group, groupsOf, type Inventory, type InventoryHost } from '../inventory/inventory.ts';
import { bindingsOf, constant } from '../template/bindings.ts';
import { FixedStack, type HashBehaviour, type Layer } from './layers.ts';
import { sopsLayers } from './sops-files.ts';

/** The folders that may hold group_vars and host_vars. */
export interface VarsFolders {
  readonly inventory: readonly string[];
  readonly playbook: readonly string[];
}

/** What the inventory and the group_vars and host_vars folders say of hosts. */
export class InventoryVariables {
  private readonly found = new Map<string, Layer[]>();

  constructor(
    private readonly settings: Settings,
    private readonly files: DataFiles,
    private readonly behaviour: HashBehaviour,
  ) {}

  ofHost(inventory: Inventory, host: InventoryHost, folders: VarsFolders): Layer {
    const groups = groupsOf(host);
    const inFiles = (owners: Group[], where: readonly string[]): Layer[] =>
      where.flatMap((folder) =>
        this.inFolder(
          folder,
          'group_vars',
          owners.map((group) => group.name),
        ),
      );
    // The names are those of Ansible's `precedence` setting.
    const steps: Record<string, () => Layer[]> = {
      all_inventory: () => inventory.all.variables,
      groups_inventory: () => groups.flatMap((group) => group.variables),
      all_plugins_inventory: () => inFiles([inventory.all], folders.inventory),
      all_plugins_play: () => inFiles([inventory.all], folders.playbook),
      groups_plugins_inventory: () => inFiles(groups, folders.inventory),
      groups_plugins_play: () => inFiles(groups, folders.playbook),
    };
    const ofGroups = this.settings.get('VARIABLE_PRECEDENCE').flatMap((step) => steps[step]?.() ?? []);
    const own = [...host.variables, hostMagic(host, groups), ...this.inFolders(folders, 'host_vars', host.name)];
    return new FixedStack([...ofGroups, ...own], this.behaviour);
  }

  /** Only what is defined for this very group or host, as an export shows it. */
  ownOf(owner: Group | InventoryHost, folders: VarsFolders): Layer {
    const kind = 'children' in owner ? 'group_vars' : 'host_vars';
    return new FixedStack([...owner.variables, ...this.inFolders(folders, kind, owner.name)], this.behaviour);
  }

  private inFolders(folders: VarsFolders, kind: string, name: string): Layer[] {
    return [...folders.inventory, ...folders.playbook].flatMap((folder) => this.inFolder(folder, kind, [name]));
  }

  /** Each vars plugin in turn, for all the names. */
  private inFolder(folder: string, kind: string, names: readonly string[]): Layer[] {
    // A host may be named by a path, as for chroot, and that is no file of variables.
    const plain = names.filter((name) => !name.startsWith('/'));
    return this.settings
      .get('VARIABLE_PLUGINS_ENABLED')
      .flatMap((plugin) => plain.flatMap((name) => this.fromPlugin(plugin, folder, kind, name)));
  }

  private fromPlugin(plugin: string, folder: string, kind: string, name: string): Layer[] {
    const key = `${plugin} ${folder}/${kind}/${name}`;
    let layers = this.found.get(key);
    if (!layers) {
      const below = join(folder, kind);
      layers =
        plugin === 'community.sops.sops' ? sopsLayers(below, name, this.settings) : this.plainLayers(below, name);
      this.found.set(key, layers);
    }
    return layers;
  }

  private plainLayers(folder: string, name: string): Layer[] {
    const files = findDataFiles(folder, name, ['', ...this.settings.get('YAML_FILENAME_EXTENSIONS')]);
    return files.map((file) => bindingsOf(this.files.loadVariables(file), { file }));
  }
}

function hostMagic({ name }: InventoryHost, groups: readonly Group[]): Layer {
  const isAddress = /^[\d.]+$|:/.test(name);
  return new Map([
    ['inventory_hostname', constant(name)],
    ['inventory_hostname_short', constant(isAddress ? name : name.replace(/\..*/s, ''))],
    ['group_names', constant(groups.map((group) => group.name).sort())],
  ]);
}
