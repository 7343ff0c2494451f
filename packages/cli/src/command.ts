import { appendFileSync, existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { chooseEra, type SettingOverrides, Settings, UnderstudyError } from '@understudy/core';
import manifest from '../package.json' with { type: 'json' };
import type { BASE_FLAGS } from './common-flags.ts';
import { Arguments, describeFlags, type Flag, type Flags, UsageError } from './flags.ts';
import type { Output } from './output.ts';
import type { Prompter } from './terminal.ts';

/** What every command is given. */
export interface Invocation {
  readonly output: Output;
  readonly prompter: Prompter;
  /** Aborted by Ctrl-C. */
  readonly signal: AbortSignal;
  /** Such as `ansible-playbook`, if the program was started under one of Ansible's names. */
  readonly alias?: string | undefined;
}

export type BaseFlag = keyof typeof BASE_FLAGS;

export interface CommandDefinition<Name extends string> {
  /** Such as `playbook [options] PLAYBOOK...`. */
  readonly usage: string;
  readonly description: string;
  readonly flags: Readonly<Record<Name | BaseFlag, Flag>>;
  /** The settings that its flags stand for. */
  overrides?(args: Arguments<Name | BaseFlag>): SettingOverrides;
  /** The ansible.cfg that a flag names. */
  configFile?(args: Arguments<Name | BaseFlag>): string | undefined;
  /** Returns the exit code. */
  run(args: Arguments<Name | BaseFlag>, settings: Settings, invocation: Invocation): Promise<number>;
}

export interface Command {
  (words: readonly string[], invocation: Invocation): Promise<number>;
  readonly flags: Flags;
}

/** Adds what all commands do alike: flags, help, settings, colour and the log file. */
export function defineCommand<Name extends string>(definition: CommandDefinition<Name>): Command {
  const usage = `usage: understudy ${definition.usage}`;
  const run = async (words: readonly string[], invocation: Invocation): Promise<number> => {
    const { output } = invocation;
    try {
      const args = new Arguments(definition.flags, words);
      if (args.has('help')) {
        output.line(`${usage}\n\n${definition.description}\n\n${describeFlags(definition.flags)}`);
        return 0;
      }
      const settings = readSettings(args, definition.overrides?.(args) ?? {}, definition.configFile?.(args), output);
      return args.has('version') ? showVersion(settings, invocation) : await definition.run(args, settings, invocation);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      output.errorLine(`${usage}\nunderstudy: error: ${error.message}`);
      return 2;
    }
  };
  return Object.assign(run, { flags: definition.flags });
}

function readSettings(
  args: Arguments<BaseFlag>,
  own: SettingOverrides,
  configFile: string | undefined,
  output: Output,
): Settings {
  if (configFile !== undefined && !existsSync(configFile)) {
    throw new UnderstudyError('usage', `The provided configuration file is missing or not accessible: ${configFile}`);
  }
  const environment = configFile === undefined ? process.env : { ...process.env, ANSIBLE_CONFIG: configFile };
  const overrides = {
    ...own,
    DEFAULT_VERBOSITY: args.all('verbose').length || undefined,
    UNDERSTUDY_ANSIBLE_VERSION: args.last('ansibleVersion'),
  };
  const warn = (text: string): void => output.errorLine(`[WARNING]: ${text}`);
  const settings = new Settings({ cwd: process.cwd(), environment }, overrides, warn);
  const isPlain =
    settings.get('ANSIBLE_NOCOLOR') || process.env.NO_COLOR || !output.isTerminal || process.env.TERM === 'dumb';
  if (settings.get('ANSIBLE_FORCE_COLOR') || !isPlain) output.useColour();

  const logFile = settings.get('DEFAULT_LOG_PATH');
  if (logFile !== undefined) output.log = logTo(logFile, output);
  return settings;
}

function logTo(file: string, output: Output): (line: string) => void {
  const source = `p=${process.pid} u=${userInfo().username} n=ansible`;
  return (line) => {
    try {
      appendFileSync(file, `${new Date().toISOString().replace('T', ' ')} ${source} | ${line.trim()}\n`, {
        mode: 0o600,
      });
    } catch {
      output.log = undefined;
      output.errorLine(`[WARNING]: log file at ${file} is not writeable and we cannot create it`);
    }
  };
}

/** Programs that call Ansible read its version from the first line. */
function showVersion(settings: Settings, { output, alias }: Invocation): number {
  const core = `[core ${chooseEra(settings, settings.cwd).version}]`;
  output.line(
    alias ? `${alias} ${core}\n  understudy version = ${manifest.version}` : `understudy ${manifest.version} ${core}`,
  );
  output.line(`  config file = ${settings.file ?? 'None'}\n  node version = ${process.versions.node}`);
  return 0;
}
