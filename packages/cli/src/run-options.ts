import { isatty } from 'node:tty';
import {
  expandPath,
  type PlaybookOptions,
  type ProjectOptions,
  type RunEvent,
  type RunResult,
  readPasswordFile,
  type SettingOverrides,
  type Settings,
  type VaultSources,
} from '@understudy/core';
import { builtinModules } from '@understudy/modules';
import { builtInCallbacks } from './callbacks/index.ts';
import type { Invocation } from './command.ts';
import type { PLAYBOOK_FLAGS, PROJECT_FLAGS, RUN_FLAGS, VAULT_FLAGS } from './common-flags.ts';
import { type Arguments, UsageError } from './flags.ts';
import { loadLibrary } from './library.ts';
import { otherStdoutCallback } from './reporters/choose.ts';

type RunArguments = Arguments<keyof typeof RUN_FLAGS>;
type PlaybookArguments = Arguments<keyof typeof PLAYBOOK_FLAGS>;

export const EXIT_CODES: Readonly<Record<RunResult['status'], number>> = {
  ok: 0,
  failed: 2,
  unreachable: 4,
  interrupted: 99,
};

export function pathFlag(path: string | undefined): string | undefined {
  return path === undefined ? undefined : expandPath(path, { cwd: process.cwd(), environment: process.env });
}

/** A flag that may be repeated, and may hold several paths with colons between them. */
export function pathsFlag(values: readonly string[]): string[] | undefined {
  return values.length === 0
    ? undefined
    : values.flatMap((each) => each.split(':')).flatMap((each) => pathFlag(each) ?? []);
}

/** The settings that the flags of a run stand for. */
export function runOverrides(args: RunArguments): SettingOverrides {
  const forks = args.integer('forks');
  if (forks !== undefined && forks < 1) throw new UsageError('The number of processes (--forks) must be >= 1');
  return {
    DEFAULT_FORKS: forks,
    DIFF_ALWAYS: args.enabled('diff'),
    UNDERSTUDY_MODULE_PATH: pathsFlag(args.all('modulePath')),
    DEFAULT_REMOTE_USER: args.last('user'),
    DEFAULT_TRANSPORT: args.last('connection'),
    DEFAULT_TIMEOUT: args.integer('timeout'),
    DEFAULT_PRIVATE_KEY_FILE: pathFlag(args.last('privateKey')),
    DEFAULT_ASK_PASS: args.enabled('askPass'),
    CONNECTION_PASSWORD_FILE: pathFlag(args.last('connectionPasswordFile')),
    SSH_COMMON_ARGS: args.last('sshCommonArgs'),
    SSH_EXTRA_ARGS: args.last('sshExtraArgs'),
    DEFAULT_BECOME: args.enabled('become'),
    DEFAULT_BECOME_METHOD: args.last('becomeMethod'),
    DEFAULT_BECOME_USER: args.last('becomeUser'),
    DEFAULT_BECOME_ASK_PASS: args.enabled('askBecomePass'),
    BECOME_PASSWORD_FILE: pathFlag(args.last('becomePasswordFile')),
  };
}

export function playbookOverrides(args: PlaybookArguments): SettingOverrides {
  return { ...runOverrides(args), DEFAULT_FORCE_HANDLERS: args.enabled('forceHandlers') };
}

/** Which tasks are to run, and on which share of the hosts. */
export function selectionOf(
  args: PlaybookArguments,
): Pick<PlaybookOptions, 'tags' | 'skipTags' | 'startAtTask' | 'slice'> {
  const [tags, skipTags] = [args.all('tags'), args.all('skipTags')];
  return { tags, skipTags, startAtTask: args.last('startAtTask'), slice: sliceOf(args.last('slice')) };
}

function sliceOf(text: string | undefined): PlaybookOptions['slice'] {
  if (text === undefined) return undefined;
  const [number = 0, count = 0] = /^\d+\/\d+$/.test(text) ? text.split('/').map(Number) : [];
  if (number < 1 || number > count) throw new UsageError(`--slice is K/N, with K from 1 to N, not '${text}'`);
  return { number, count };
}

export function vaultSources(args: Arguments<keyof typeof VAULT_FLAGS>): VaultSources {
  return {
    vaultIds: args.all('vaultId'),
    vaultPasswordFiles: args.all('vaultPasswordFile'),
    askVaultPassword: args.has('askVaultPassword'),
  };
}

export function projectOptions(
  args: Arguments<keyof typeof PROJECT_FLAGS>,
  settings: Settings,
  { prompter, signal }: Invocation,
  onEvent: (event: RunEvent) => void,
): ProjectOptions {
  return {
    ...vaultSources(args),
    settings,
    modules: builtinModules,
    loadLibrary,
    inventory: args.all('inventory'),
    limit: args.last('limit'),
    extraVars: args.all('extraVars'),
    flushCache: args.has('flushCache'),
    terminal: isatty(0) ? prompter : undefined,
    askSecret: prompter.askSecret,
    onEvent,
    signal,
  };
}

/** Asks for the passwords that flags or settings call for, in Ansible's words, which programs wait for. */
export async function runOptions(
  args: RunArguments,
  settings: Settings,
  invocation: Invocation,
  onEvent: (event: RunEvent) => void,
): Promise<PlaybookOptions> {
  const { askSecret } = invocation.prompter;
  const fromFile = (file: string | undefined): string | undefined =>
    file && readPasswordFile(file, 'password', settings).toString();
  const asksLogin = settings.get('DEFAULT_ASK_PASS');
  const connectionPassword = asksLogin
    ? await askSecret('SSH password: ')
    : fromFile(settings.get('CONNECTION_PASSWORD_FILE'));
  const becomePassword = settings.get('DEFAULT_BECOME_ASK_PASS')
    ? (await askSecret(`BECOME password${asksLogin ? '[defaults to SSH password]' : ''}: `)) ||
      (asksLogin ? connectionPassword : undefined)
    : fromFile(settings.get('BECOME_PASSWORD_FILE'));
  return {
    ...projectOptions(args, settings, invocation, onEvent),
    check: args.has('check'),
    stdoutCallback: otherStdoutCallback(settings),
    callbacks: builtInCallbacks(settings, invocation.output, args.has('check')),
    screen: invocation.output.screen,
    connectionPassword,
    becomePassword,
  };
}
