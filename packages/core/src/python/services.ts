import { join } from 'node:path';
import type { Collections } from '../config/collections.ts';
import type { DataFiles } from '../config/data-files.ts';
import type { Era } from '../config/era.ts';
import { isFile } from '../config/paths.ts';
import type { PluginFolders } from '../config/plugin-folders.ts';
import type { Settings } from '../config/settings.ts';
import type { Templar } from '../template/api.ts';

/** What the bridge needs of a run. */
export interface BridgeServices {
  readonly settings: Settings;
  readonly era: Era;
  readonly collections: Collections;
  readonly pluginFolders: PluginFolders;
  readonly files: DataFiles;
  readonly templar: Templar;
  readonly signal: AbortSignal | undefined;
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
