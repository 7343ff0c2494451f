import { resolve } from 'node:path';
import {
  type CheckResult,
  checkPlaybooks,
  type DataObject,
  type PlaybookOptions,
  type Plugins,
  type RunEvent,
  type RunResult,
  runPlaybooks,
  Settings,
} from '@understudy/core';
import { builtinModules } from '@understudy/modules';
import { refuseBadOptions } from './library-options.ts';

/** Most mirror the flag of ansible-playbook with that name. What is left out comes from ansible.cfg and ANSIBLE_*. */
export interface LibraryOptions {
  /** Where relative paths start and ansible.cfg is looked for. By default, the process's. */
  readonly cwd?: string;
  /** By default, the process's. Any setting can be given here by its ANSIBLE_* name. */
  readonly environment?: Readonly<Record<string, string | undefined>>;
  /** Files, folders, scripts, or lists such as `web1,web2,`. */
  readonly inventory?: string | readonly string[];
  readonly limit?: string;
  /** As with `--extra-vars`, text in it is rendered as a template. */
  readonly extraVars?: DataObject;
  readonly tags?: readonly string[];
  readonly skipTags?: readonly string[];
  readonly startAtTask?: string;
  readonly check?: boolean;
  readonly diff?: boolean;
  readonly forks?: number;
  readonly verbosity?: number;
  readonly connection?: string;
  readonly user?: string;
  readonly privateKeyFile?: string;
  readonly connectionPassword?: string;
  readonly become?: boolean;
  readonly becomeUser?: string;
  readonly becomePassword?: string;
  readonly vaultPasswordFiles?: readonly string[];
  /** Modules, filters, tests, lookups and reporters, for this run only. */
  readonly plugins?: Plugins;
  /** Emit `output` events while commands run. */
  readonly reportsOutput?: boolean;
  readonly onEvent?: (event: RunEvent) => void;
  /** Stops the run as Ctrl-C does. Its status is then `interrupted`. */
  readonly signal?: AbortSignal;
}

/**
 * Runs a playbook, or several in turn, and prints nothing. A failed task shows in the result; a playbook that
 * cannot be run rejects with an `UnderstudyError`. Any number of runs can go on at once.
 */
export async function runPlaybook(
  playbook: string | readonly string[],
  options: LibraryOptions = {},
): Promise<RunResult> {
  await refuseBadOptions(options);
  return runPlaybooks([playbook].flat(), engineOptions(options));
}

/** What `understudy check` finds. No host is touched. */
export async function checkPlaybook(
  playbook: string | readonly string[],
  options: LibraryOptions = {},
): Promise<CheckResult> {
  await refuseBadOptions(options);
  return checkPlaybooks([playbook].flat(), engineOptions(options));
}

/** What a user's script gets when it imports `understudy`. */
export function loadLibrary(): Promise<object> {
  return import('./index.ts');
}

export function engineOptions(options: LibraryOptions): PlaybookOptions {
  const { inventory = [], extraVars } = options;
  return {
    ...options,
    settings: settingsFor(options),
    modules: builtinModules,
    loadLibrary,
    inventory: [inventory].flat(),
    extraVars: extraVars && [extraVars],
  };
}

function settingsFor({ environment = process.env, onEvent, privateKeyFile, ...options }: LibraryOptions): Settings {
  const cwd = resolve(options.cwd ?? '');
  const overrides = {
    DIFF_ALWAYS: options.diff,
    DEFAULT_FORKS: options.forks,
    DEFAULT_VERBOSITY: options.verbosity,
    DEFAULT_TRANSPORT: options.connection,
    DEFAULT_REMOTE_USER: options.user,
    DEFAULT_PRIVATE_KEY_FILE: privateKeyFile && resolve(cwd, privateKeyFile),
    DEFAULT_BECOME: options.become,
    DEFAULT_BECOME_USER: options.becomeUser,
  };
  return new Settings({ cwd, environment: { ...environment } }, overrides, (text) =>
    onEvent?.({ type: 'warning', text }),
  );
}
