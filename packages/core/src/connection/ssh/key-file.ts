import { existsSync, statSync } from 'node:fs';
import ssh2, { type ParsedKey } from 'ssh2';
import { NeedsOpenSsh, readText } from './config.ts';

const OPENSSH_KEY = /-----BEGIN OPENSSH PRIVATE KEY-----([^-]*)/;
const MAGIC = 'openssh-key-v1\0';

/** A private key file: ready to use, or locked by a passphrase. */
export interface KeyFile {
  readonly path: string;
  readonly text: string;
  readonly key: ParsedKey | undefined;
  /** Unknown only for a locked key in the old PEM format that has no `.pub` beside it. */
  readonly publicKey: ParsedKey | undefined;
}

/** Throws `NeedsOpenSsh` for a file that only ssh can use, or would refuse. */
export function readKeyFile(path: string): KeyFile | undefined {
  const text = readText(path);
  if (text === undefined) return undefined;
  if (existsSync(`${path}-cert.pub`)) throw new NeedsOpenSsh(`the certificate ${path}-cert.pub`);
  const parsed = ssh2.utils.parseKey(text);
  const locked = parsed instanceof Error && /no passphrase given/i.test(parsed.message);
  const key = parsed instanceof Error ? undefined : parsed;
  const publicPart = locked ? (readText(`${path}.pub`) ?? publicPartOf(text)) : undefined;
  const publicKey = publicPart === undefined ? key : ssh2.utils.parseKey(publicPart);
  if (publicKey instanceof Error || (!key && !locked)) throw new NeedsOpenSsh(`the kind of key in ${path}`);
  // ssh refuses such a key, and says why.
  if ((locked || key?.isPrivateKey()) && isExposed(path)) throw new NeedsOpenSsh(`the permissions of ${path}`);
  return { path, text, key, publicKey };
}

/** OpenSSH's format has it in the clear: after the cipher, the key derivation, that one's options, and a count. */
function publicPartOf(text: string): Buffer | undefined {
  const bytes = Buffer.from(OPENSSH_KEY.exec(text)?.[1] ?? '', 'base64');
  if (bytes.toString('latin1', 0, MAGIC.length) !== MAGIC) return undefined;
  const endOfField = (at: number): number => (at + 4 <= bytes.length ? at + 4 + bytes.readUInt32BE(at) : at);
  const start = endOfField(endOfField(endOfField(MAGIC.length))) + 4;
  return bytes.subarray(start + 4, endOfField(start));
}

function isExposed(path: string): boolean {
  const { uid, mode } = statSync(path);
  return uid === process.getuid?.() && (mode & 0o077) !== 0;
}
