import type { Collections } from '../config/collections.ts';
import type { DataFiles } from '../config/data-files.ts';
import type { PluginFolders } from '../config/plugin-folders.ts';
import type { Settings } from '../config/settings.ts';
import { hasCode, UnderstudyError } from '../errors/error.ts';
import type { Origin } from '../errors/origin.ts';
import type { ModuleRegistry } from '../module/registry.ts';
import type { Scope, Templar } from '../template/api.ts';
import { isTemplate } from '../template/index.ts';
import { toStr } from '../values/repr.ts';
import type { Variables } from '../variables/variables.ts';
import type { Located } from './located.ts';
import { parseError } from './located.ts';
import type { Contributions, Inherited } from './model.ts';

/** What loading needs from the rest of the run. */
export interface PlaybookServices {
  readonly settings: Settings;
  readonly files: DataFiles;
  readonly templar: Templar;
  readonly variables: Variables;
  readonly modules: ModuleRegistry;
  readonly collections: Collections;
  readonly pluginFolders: PluginFolders;
  warn(message: string): void;
  deprecate(message: string, origin?: Origin): void;
  /** If present, a task, role or play that cannot be loaded is reported here and left out, so that one pass finds many faults. */
  readonly tolerate?: ((error: UnderstudyError) => void) | undefined;
}

export async function tolerating<T>({ tolerate }: PlaybookServices, load: () => Promise<T[]>): Promise<T[]> {
  try {
    return await load();
  } catch (error) {
    if (!tolerate || !(error instanceof UnderstudyError)) throw error;
    tolerate(error);
    return [];
  }
}

/** One play, or one dynamic include, being loaded. */
export interface LoadContext {
  readonly services: PlaybookServices;
  /** The folder of the play's playbook. */
  readonly folder: string;
  readonly contributions: Contributions;
  readonly isDynamic: boolean;
  /** The variables that are known without a host. */
  scope(inherited: Inherited): Promise<Scope>;
}

/** The name of something to import, which is needed before any host is known. */
export async function renderName(written: Located, inherited: Inherited, context: LoadContext): Promise<string> {
  const name = toStr(written.value);
  if (!isTemplate(name)) return name;
  try {
    return toStr((await context.services.templar.render(name, await context.scope(inherited), written.origin)).value);
  } catch (error) {
    if (!hasCode(error, 'undefined')) throw error;
    const hint =
      'An import sees vars, vars_files and extra variables, but no facts and nothing from the inventory. An include sees them all.';
    throw parseError(`Error when evaluating variable in import path: ${name}: ${error.message}`, written, hint);
  }
}
