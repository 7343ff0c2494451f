import type { KeyObject } from 'node:crypto';
import { decodeText, type Host, ModuleFailure, messageOf } from '@understudy/core';
import { readRequired } from '../../shared/commands.ts';
import { isEncrypted, parsePem } from '../keys/formats.ts';

export const PRIVATE_KEY_PARAMETERS = {
  privatekey_path: { type: 'string', format: 'path', description: 'The private key, on the host.' },
  privatekey_content: { type: 'string', secret: true, description: 'Its text, in place of a file.' },
  privatekey_passphrase: { type: 'string', secret: true, description: 'Its passphrase.' },
} as const;

/** What a pair of parameters gives: `NAME_content`, or the file at `NAME_path`. */
export async function textOf(
  host: Host,
  path: string | undefined,
  content: string | undefined,
): Promise<string | undefined> {
  return content ?? (path === undefined ? undefined : decodeText(await readRequired(host, path)));
}

export function openKey(pem: string, passphrase: string | undefined): KeyObject {
  if (isEncrypted(pem) !== Boolean(passphrase) && pem.includes('PRIVATE KEY-----'))
    throw new ModuleFailure('Wrong or empty passphrase provided for private key');
  return parsed('Wrong passphrase provided for private key, or private key cannot be parsed', () =>
    parsePem(pem, passphrase),
  );
}

/** Fails the task with these words if a document cannot be read. */
export function parsed<T>(words: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new ModuleFailure(`${words}: ${messageOf(error)}`);
  }
}
