import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { parse } from 'node:path';
import { UnderstudyError } from '../errors/error.ts';
import type { VaultSecret } from '../vault/vault.ts';
import { expandPath, isExecutable, type Surroundings, statOf } from './paths.ts';
import type { Settings } from './settings.ts';

/** Where vault passwords come from, beside the settings. */
export interface VaultSources {
  /** Each `[LABEL@]SOURCE`, where the source is a file, a script or `prompt`. */
  readonly vaultIds?: readonly string[] | undefined;
  readonly vaultPasswordFiles?: readonly string[] | undefined;
  readonly askVaultPassword?: boolean | undefined;
  /** Leave out the passwords that the settings name, as when asking for a new one. */
  readonly ignoresSettings?: boolean | undefined;
}

export type AskSecret = (question: string) => Promise<string>;

/** The passwords in the order that they are tried. */
export async function readVaultSecrets(
  sources: VaultSources,
  settings: Settings,
  ask: AskSecret,
): Promise<VaultSecret[]> {
  const secrets: VaultSecret[] = [];
  for (const entry of vaultEntries(sources, settings)) {
    const at = entry.indexOf('@');
    const id = at > 0 ? entry.slice(0, at) : settings.get('DEFAULT_VAULT_IDENTITY');
    const source = entry.slice(at + 1);
    const password =
      source.startsWith('prompt') && !statOf(expandPath(source, settings))
        ? Buffer.from((await ask(source === 'prompt' ? `Vault password (${id}): ` : 'Vault password: ')).trim())
        : readVaultPassword(source, id, settings);
    if (password.length === 0)
      throw new UnderstudyError('vault', `Invalid vault password was provided from ${source}: it is empty`);
    secrets.push({ id, password });
  }
  return secrets;
}

function vaultEntries(sources: VaultSources, settings: Settings): string[] {
  const configured = sources.ignoresSettings ? undefined : settings;
  const files = [...(sources.vaultPasswordFiles ?? []), configured?.get('DEFAULT_VAULT_PASSWORD_FILE')];
  const asks = sources.askVaultPassword || configured?.get('DEFAULT_ASK_VAULT_PASS');
  return [
    ...(configured?.get('DEFAULT_VAULT_IDENTITY_LIST') ?? []),
    ...(sources.vaultIds ?? []),
    ...files.flatMap((file) => (file === undefined ? [] : [`@${file}`])),
    ...(asks ? ['@prompt_ask_vault_pass'] : []),
  ];
}

function readVaultPassword(source: string, id: string, surroundings: Surroundings): Buffer {
  // A script whose name ends in -client serves several ids, and is told which one is wanted.
  const args = parse(source).name.endsWith('-client') ? ['--vault-id', id] : [];
  return readPasswordFile(source, 'vault password', surroundings, args);
}

/** A file's content without the space around it or, if the file is executable, its output without line ends. */
export function readPasswordFile(
  source: string,
  what: string,
  surroundings: Surroundings,
  args: string[] = [],
): Buffer {
  const path = expandPath(source, surroundings);
  const without = (bytes: Buffer, ends: RegExp): Buffer =>
    Buffer.from(bytes.toString('latin1').replace(ends, ''), 'latin1');
  const info = statOf(path);
  if (!info || info.isDirectory()) throw new UnderstudyError('vault', `The ${what} file ${path} was not found`);
  if (!isExecutable(path)) return without(readFileSync(path), /^[ \t-\r]+|[ \t-\r]+$/g);

  const { cwd, environment: env } = surroundings;
  const { error, status, stdout } = spawnSync(path, args, { cwd, env, stdio: ['inherit', 'pipe', 'inherit'] });
  if (error) {
    throw new UnderstudyError('vault', `Problem running ${what} script ${path} (${error.message})`, {
      hint: 'If this is not a script, remove the executable bit from the file.',
    });
  }
  if (status !== 0) throw new UnderstudyError('vault', `The ${what} script ${path} returned non-zero (${status})`);
  return without(stdout, /^[\r\n]+|[\r\n]+$/g);
}
