import type { Group, InventoryHost } from '../inventory/inventory.ts';
import type { Layer } from './layers.ts';

export type VarsOwner = Group | InventoryHost;

/** `inventory`: once, for the inventory's own folders, and at its rank. `task`: whenever a task needs variables. */
export type VarsStage = 'inventory' | 'task';

/** A source of variables for groups and hosts, beside the inventory itself. */
export interface VarsPlugin {
  /** Without one, `run_vars_plugins` decides. */
  readonly stage: VarsStage | 'all' | undefined;
  /** The owners are one host, or groups from the weakest on. */
  layersOf(folder: string, kind: 'group' | 'host', owners: readonly VarsOwner[]): Layer[];
}

/** The user's own. */
export interface UserVarsPlugins {
  /** Grows whenever they may give other variables than before. */
  readonly generation: number;
  /** Those that run although `vars_plugins_enabled` does not name them. They come before those that it names. */
  unnamed(stage: VarsStage): readonly VarsPlugin[];
  named(name: string, stage: VarsStage): VarsPlugin | undefined;
}
