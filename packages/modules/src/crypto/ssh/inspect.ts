import { type Host, unlessRefused } from '@understudy/core';
import { READ_ONLY, readText, runTool, wordsOf } from '../../shared/commands.ts';
import { statThrough } from '../../shared/files/attributes.ts';
import { keygenWithPassphrase } from '../../shared/ssh-keygen.ts';
import { followsLibrary, type KeypairParams } from './parameters.ts';

export type PrivateHalf = {
  readonly size: number;
  readonly type: string;
  readonly fingerprint: string;
  readonly format: string;
};

export interface PublicHalf {
  readonly type: string;
  readonly data: string;
  readonly comment: string;
}

/** A key pair as it is on the host. The private key itself never leaves it. */
export interface Pair {
  readonly hasPrivateFile: boolean;
  readonly hasPublicFile: boolean;
  /** Undefined if it is missing or broken. */
  readonly private: PrivateHalf | undefined;
  readonly public: PublicHalf | undefined;
  /** The public key that follows from the private one. Undefined if that cannot be opened. */
  readonly derived: PublicHalf | undefined;
}

export async function inspectPair(host: Host, params: KeypairParams): Promise<Pair> {
  const { path } = params;
  const [info, publicText] = await Promise.all([statThrough(host, path), unlessRefused(readText(host, `${path}.pub`))]);
  const found = info && (await (followsLibrary(params) ? inspectCopy(host, params) : inspectInPlace(host, path)));
  return {
    hasPrivateFile: info !== undefined,
    hasPublicFile: publicText !== undefined,
    private: found?.private,
    derived: found?.derived,
    public: parsePublic(publicText ?? ''),
  };
}

type Found = Pick<Pair, 'private' | 'derived'>;

async function inspectInPlace(host: Host, path: string): Promise<Found> {
  const [listing, derived] = await Promise.all([
    runTool(host, ['ssh-keygen', '-l', '-f', path], READ_ONLY),
    runTool(host, ['ssh-keygen', '-P', '', '-y', '-f', path], READ_ONLY),
  ]);
  return {
    private: listing.rc === 0 ? parseListing(listing.stdout, '') : undefined,
    derived: parsePublic(derived.stdout),
  };
}

/** ssh-keygen refuses a key that others can read, so it is given a private copy. */
async function inspectCopy(host: Host, { path, passphrase }: KeypairParams): Promise<Found | undefined> {
  const copy = `${await host.scratch()}/inspected`;
  await host.writeFile(copy, { hostPath: path }, { mode: 0o600 });
  const [plain, head] = await Promise.all([
    runTool(host, ['ssh-keygen', '-P', '', '-y', '-f', copy], READ_ONLY),
    host.run(['grep', '-e', '^-----BEGIN ', copy], READ_ONLY),
  ]);
  // A key without a passphrase is not the one that a task with a passphrase asks for.
  if (passphrase && plain.rc === 0) return undefined;
  const opened = passphrase ? await keygenWithPassphrase(host, ['-y', '-f', copy], passphrase, true) : plain;
  if (opened.rc !== 0) return undefined;
  const listing = await runTool(host, ['ssh-keygen', '-l', '-f', '-'], { ...READ_ONLY, stdin: opened.stdout });
  const format = head.stdout.includes('OPENSSH')
    ? 'SSH'
    : /BEGIN (?:ENCRYPTED )?PRIVATE/.test(head.stdout)
      ? 'PKCS8'
      : 'PKCS1';
  return { private: parseListing(listing.stdout, format), derived: parsePublic(opened.stdout) };
}

/** Reads `256 SHA256:... comment (ED25519)`. */
function parseListing(line: string, format: string): PrivateHalf {
  const words = wordsOf(line);
  return {
    size: Number(words[0]),
    type: words.at(-1)?.slice(1, -1).toLowerCase() ?? '',
    fingerprint: words[1] ?? '',
    format,
  };
}

function parsePublic(text: string): PublicHalf | undefined {
  const [type = '', data, ...comment] = text.trim().split(' ');
  return data === undefined ? undefined : { type, data, comment: comment.join(' ') };
}
