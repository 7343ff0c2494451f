import type { VaultSources } from '../config/secrets.ts';
import type { Settings } from '../config/settings.ts';
import type { ModuleCatalog } from '../module/define.ts';
import type { DataObject } from '../values/data.ts';
import type { RunEvent } from './events.ts';
import type { Plugins } from './plugins.ts';

/** The user at a terminal. */
export interface Terminal {
  /** Reads a line. */
  ask(question: string, options: AskOptions): Promise<string | undefined>;
}

export interface AskOptions {
  readonly echo: boolean;
  /** Wait this long instead of for a line, and resolve to undefined. */
  readonly seconds?: number | undefined;
  /** Ctrl-C offers the choice between going on and aborting, as in `pause`. */
  readonly offersToContinue?: boolean;
}

/** What decides the hosts, the variables and the modules. Each mirrors the flag of ansible-playbook with that name. */
export interface ProjectOptions extends VaultSources {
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
  readonly check?: boolean | undefined;
  readonly flushCache?: boolean | undefined;
  readonly onEvent?: ((event: RunEvent) => void) | undefined;
  /** No event reaches anyone, not even the project's own reporters. */
  readonly isSilent?: boolean | undefined;
  /** Without one, nothing is asked: prompts take their defaults. */
  readonly terminal?: Terminal | undefined;
  /** Reads a password that a flag asked for, even from a pipe. */
  readonly askSecret?: ((question: string) => Promise<string>) | undefined;
  readonly signal?: AbortSignal | undefined;
}

export interface PlaybookOptions extends ProjectOptions {
  readonly connectionPassword?: string | undefined;
  readonly becomePassword?: string | undefined;
  readonly startAtTask?: string | undefined;
  /** Ask before each task. */
  readonly step?: boolean | undefined;
  /** Emit `output` events while commands run. */
  readonly reportsOutput?: boolean | undefined;
  /** Keep a journal, so that a run which does not succeed can be resumed. */
  readonly journal?: boolean | undefined;
  /** Go on from the journal of the last such run. */
  readonly resume?: boolean | undefined;
  /** What to do with a step that had begun and not ended. Without it, the terminal is asked. */
  readonly inFlight?: 'rerun' | 'skip' | undefined;
}
