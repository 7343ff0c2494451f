import { join } from 'node:path';
import type { Collections } from '../config/collections.ts';
import type { DataFiles } from '../config/data-files.ts';
import type { Era } from '../config/era.ts';
import { isFile } from '../config/paths.ts';
import type { PluginFolders } from '../config/plugin-folders.ts';
import type { Settings } from '../config/settings.ts';
import type { Inventory } from '../inventory/inventory.ts';
import type { ModuleRegistry } from '../module/registry.ts';
import type { Templar } from '../template/api.ts';
import type { Dict } from '../values/value.ts';
import type { Variables } from '../variables/variables.ts';
import type { Vault } from '../vault/vault.ts';

/** What the user's terminal can show. */
export interface Screen {
  readonly isColoured: boolean;
  readonly columns: number;
}

/** The flags of the run that plugins can read. */
interface Flags {
  readonly check?: boolean | undefined;
  readonly limit?: string | undefined;
  readonly inventory?: readonly string[] | undefined;
  readonly extraVars?: readonly unknown[] | undefined;
  readonly screen?: Screen | undefined;
}

/** What the bridge needs of a run. */
export interface BridgeServices {
  readonly settings: Settings;
  readonly era: Era;
  readonly collections: Collections;
  readonly pluginFolders: PluginFolders;
  readonly files: DataFiles;
  readonly templar: Templar;
  readonly vault: Pick<Vault, 'decrypt'>;
  readonly modules: ModuleRegistry;
  readonly inventory: Inventory;
  readonly variables: Pick<Variables, 'varsFolders'>;
  readonly options: Flags;
  readonly tags: { readonly only: readonly string[]; readonly skip: readonly string[] };
  readonly signal: AbortSignal | undefined;
  /** Splits `key=value` text, as a task's arguments are split. */
  parseArguments(text: string, isFreeForm: boolean): Dict;
  /** For text that has its own line ends and colours. */
  readonly print: (text: string, stream: 'stdout' | 'stderr') => void;
  say(text: string, verbosity: number): void;
  warn(text: string): void;
  deprecate(text: string): void;
}

/** The site-packages folder that holds an installed ansible-core, if there is one. */
export function findAnsibleCore({ collections }: BridgeServices): string | undefined {
  return collections.sitePackages().find((folder) => isFile(join(folder, 'ansible/module_utils/basic.py')));
}

/** The name that Python knows a collection's file by, so that its relative imports work. */
export function collectionModuleName(file: string): string | undefined {
  return /.*\/(ansible_collections\/\w+\/\w+\/plugins\/[^.]*)(\.py)?$/.exec(file)?.[1]?.replaceAll('/', '.');
}
