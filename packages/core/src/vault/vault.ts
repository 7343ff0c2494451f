import { createCipheriv, createHmac, pbkdf2Sync, randomBytes, timingSafeEqual } from 'node:crypto';
import { UnderstudyError } from '../errors/error.ts';
import type { Origin } from '../errors/origin.ts';

export interface VaultSecret {
  /** `default` when the user gave no label. */
  readonly id: string;
  readonly password: Buffer;
}

export interface VaultOptions {
  /** Try only the secret whose id the data names (`vault_id_match`). */
  readonly matchIds?: boolean;
}

interface Envelope {
  readonly id: string;
  readonly salt: Buffer;
  readonly signature: Buffer;
  readonly ciphertext: Buffer;
}

const MAGIC = '$ANSIBLE_VAULT';
const DEFAULT_ID = 'default';
const BLOCK_SIZE = 16;

export function isVaulted(data: string | Buffer): boolean {
  return (typeof data === 'string' ? data : data.toString('latin1', 0, MAGIC.length)).startsWith(MAGIC);
}

/** Reads and writes Ansible's vault format, versions 1.1 and 1.2. */
export class Vault {
  /** Deriving a key takes milliseconds, and a variable may be read by every task of every host. */
  private readonly decrypted = new Map<string, Buffer>();

  constructor(
    readonly secrets: readonly VaultSecret[],
    private readonly options: VaultOptions = {},
  ) {}

  isVaulted(data: string | Buffer): boolean {
    return isVaulted(data);
  }

  decrypt(data: string | Buffer, origin?: Origin): Buffer {
    const text = data.toString();
    const plain = this.decrypted.get(text) ?? this.open(text, origin).plain;
    this.decrypted.set(text, plain);
    return plain;
  }

  /** All that has been decrypted so far. */
  get plaintexts(): Buffer[] {
    return [...this.decrypted.values()];
  }

  /** Decrypts, and tells which secret fitted. */
  open(data: string | Buffer, origin?: Origin): { plain: Buffer; secret: VaultSecret } {
    const envelope = openEnvelope(data.toString(), origin);
    if (this.secrets.length === 0) {
      const hint = 'Give a password with --ask-vault-pass, --vault-password-file or --vault-id.';
      throw new UnderstudyError('vault', 'Attempting to decrypt but no vault secrets found', { origin, hint });
    }
    const named = this.secrets.filter(({ id }) => id === envelope.id);
    for (const secret of this.options.matchIds ? named : new Set([...named, ...this.secrets])) {
      const plain = unseal(envelope, secret.password);
      if (plain) return { plain, secret };
    }
    throw new UnderstudyError('vault', 'Decryption failed (no vault secrets were found that could decrypt)', {
      origin,
    });
  }

  /** Encrypts with the secret of this id, or else the first. */
  encrypt(plain: Buffer, id?: string, salt: Buffer = randomBytes(32)): string {
    const secret = this.secrets.find((each) => id === undefined || each.id === id);
    if (!secret) {
      const problem =
        id === undefined ? 'A vault password is required to encrypt' : `No vault secret has the id '${id}'`;
      throw new UnderstudyError('vault', problem);
    }
    const keys = deriveKeys(secret.password, salt);
    const padding = BLOCK_SIZE - (plain.length % BLOCK_SIZE);
    const ciphertext = keys.crypt(Buffer.concat([plain, Buffer.alloc(padding, padding)]));
    const body = [salt, keys.sign(ciphertext), ciphertext].map((part) => part.toString('hex')).join('\n');
    const header = secret.id === DEFAULT_ID ? `${MAGIC};1.1;AES256` : `${MAGIC};1.2;AES256;${secret.id}`;
    return `${header}\n${Buffer.from(body)
      .toString('hex')
      .replace(/.{1,80}/g, '$&\n')}`;
  }
}

function openEnvelope(text: string, origin: Origin | undefined): Envelope {
  const refuse = (problem: string): UnderstudyError => new UnderstudyError('vault', problem, { origin });
  if (!isVaulted(text)) throw refuse('input is not vault encrypted data');
  const [header = '', ...lines] = text.split(/\r?\n/);
  const [, , cipher, id = DEFAULT_ID] = header.split(';').map((field) => field.trim());
  if (cipher !== 'AES256') throw refuse(`Vault format error: the cipher '${cipher ?? ''}' is unknown`);
  const hex = lines.join('');
  if (/[^\da-f]/i.test(hex)) throw refuse('Vault format unhexlify error: Non-hexadecimal digit found');
  const parts = Buffer.from(hex, 'hex').toString('latin1').split('\n');
  const [salt, signature, ciphertext] = parts.map((part) => Buffer.from(part, 'hex'));
  if (!salt || signature?.length !== 32 || !ciphertext) throw refuse('Vault format error: the data is cut short');
  return { id, salt, signature, ciphertext };
}

function unseal({ salt, signature, ciphertext }: Envelope, password: Buffer): Buffer | undefined {
  const keys = deriveKeys(password, salt);
  if (!timingSafeEqual(keys.sign(ciphertext), signature)) return undefined;
  const padded = keys.crypt(ciphertext);
  return padded.subarray(0, padded.length - (padded.at(-1) ?? 0));
}

/** In counter mode, encrypting and decrypting are the same operation. */
function deriveKeys(password: Buffer, salt: Buffer): Record<'crypt' | 'sign', (data: Buffer) => Buffer> {
  const keys = pbkdf2Sync(password, salt, 10_000, 80, 'sha256');
  return {
    crypt: (data) => createCipheriv('aes-256-ctr', keys.subarray(0, 32), keys.subarray(64)).update(data),
    sign: (data) => createHmac('sha256', keys.subarray(32, 64)).update(data).digest(),
  };
}
