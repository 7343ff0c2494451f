import { UnderstudyError } from '../errors/error.ts';
import { parseBoolean } from '../values/convert.ts';
import { toStr } from '../values/repr.ts';
import type { Value } from '../values/value.ts';
import type { Surroundings } from './paths.ts';

/** Options of community.sops that are flags of the program, and those that reach it in its environment. */
const FLAGS = {
  aws_profile: '--aws-profile',
  config_path: '--config',
  keyservice: '--keyservice',
  extract: '--extract',
  input_type: '--input-type',
  output_type: '--output-type',
};
const VARIABLES = {
  age_key: 'SOPS_AGE_KEY',
  age_keyfile: 'SOPS_AGE_KEY_FILE',
  age_ssh_private_keyfile: 'SOPS_AGE_SSH_PRIVATE_KEY_FILE',
  aws_access_key_id: 'AWS_ACCESS_KEY_ID',
  aws_secret_access_key: 'AWS_SECRET_ACCESS_KEY',
  aws_session_token: 'AWS_SESSION_TOKEN',
};

export interface SopsCommand {
  readonly program: string;
  readonly args: readonly string[];
  readonly options: { readonly cwd: string; readonly env: Surroundings['environment']; readonly maxBuffer: number };
}

/** How to have the `sops` program print a file's plain content. `option` takes the collection's names for options. */
export function sopsCommand(
  file: string,
  option: (name: string) => Value | undefined,
  { cwd, environment }: Surroundings,
): SopsCommand {
  const given = (table: Record<string, string>): (readonly [string, string])[] =>
    Object.entries(table).flatMap(([name, target]) =>
      [option(name) ?? []].flat().map((value) => [target, toStr(value)] as const),
    );
  const isLocal = parseBoolean(option('enable_local_keyservice') ?? true);
  return {
    program: toStr(option('binary') ?? 'sops'),
    args: [...given(FLAGS).flat(), ...(isLocal ? [] : ['--enable-local-keyservice=false']), '--decrypt', file],
    options: { cwd, env: { ...environment, ...Object.fromEntries(given(VARIABLES)) }, maxBuffer: 2 ** 28 },
  };
}

export function sopsFault(code: 'failed' | 'template', file: string, error: Error, stderr: unknown): UnderstudyError {
  const isAbsent = 'code' in error && error.code === 'ENOENT';
  const reason = isAbsent ? 'the sops program was not found on the controller' : String(stderr || error.message).trim();
  return new UnderstudyError(code, `sops could not decrypt ${file}: ${reason}`);
}

/** The setting behind an option. */
export function sopsSetting(option: string): string {
  return `SOPS_${option.toUpperCase()}`;
}
