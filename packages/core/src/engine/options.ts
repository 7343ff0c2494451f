import type { VaultSources } from '../config/secrets.ts';
import type { Settings } from '../config/settings.ts';
import type { ModuleCatalog } from '../module/define.ts';
import type { Screen } from '../python/services.ts';
import type { TaskOptions } from '../task/inputs.ts';
import type { Gate } from '../template/api.ts';
import type { DataObject } from '../values/data.ts';
import type { Reporter, RunEvent } from './events.ts';
import type { Plugins } from './plugins.ts';

/** What decides the hosts, the variables and the modules. Each mirrors the flag of ansible-playbook with that name. */
export interface ProjectOptions extends VaultSources, Pick<TaskOptions, 'check' | 'terminal'> {
  readonly settings: Settings;
  readonly modules: ModuleCatalog;
  /** More modules, filters, tests, lookups and reporters. */
  readonly plugins?: Plugins | undefined;
  /** Gives what a user's script gets when it imports `understudy`. */
  readonly loadLibrary?: (() => Promise<object>) | undefined;
  readonly inventory?: readonly string[] | undefined;
  readonly limit?: string | undefined;
  /** Each is `name=value ...`, YAML or JSON text, `@FILE`, or an object. */
  readonly extraVars?: readonly (string | DataObject)[] | undefined;
  /** Only this share of the hosts: every `count`th in the order of their names, from the `number`th on. */
  readonly slice?: { readonly number: number; readonly count: number } | undefined;
  readonly tags?: readonly string[] | undefined;
  readonly skipTags?: readonly string[] | undefined;
  readonly flushCache?: boolean | undefined;
  readonly onEvent?: ((event: RunEvent) => void) | undefined;
  /** Leave no trace: events reach only `onEvent`, no callback starts, and no cache or retry file is written. */
  readonly isTraceless?: boolean | undefined;
  readonly gate?: Gate | undefined;
  /** The callback plugin that prints the run, for a caller that does not print its events itself. */
  readonly stdoutCallback?: string | undefined;
  /** Callbacks that need no Python, by their full names. One is started if a setting names it. */
  readonly callbacks?: Readonly<Record<string, () => Promise<Reporter>>> | undefined;
  /** What callback plugins print for. */
  readonly screen?: Screen | undefined;
  /** Reads a password that a flag asked for, even from a pipe. */
  readonly askSecret?: ((question: string) => Promise<string>) | undefined;
  readonly signal?: AbortSignal | undefined;
}

export interface PlaybookOptions extends ProjectOptions, TaskOptions {
  readonly startAtTask?: string | undefined;
  /** Start no Python callback plugin. */
  readonly skipsCallbacks?: boolean | undefined;
  /** Ask before each task. */
  readonly step?: boolean | undefined;
}
