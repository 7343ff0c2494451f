import { ModuleFailure, type ParamsOf } from '@understudy/core';
import { FILE_PARAMETERS } from '../../shared/files/parameters.ts';
import { refuseFirst } from '../../shared/refuse-first.ts';
import { REGENERATE_PARAMETER } from '../keys/regeneration.ts';

export const KEYPAIR_PARAMETERS = {
  properties: {
    path: { type: 'string', format: 'path', description: 'The private key. The public one is beside it, with `.pub`.' },
    state: { type: 'string', enum: ['present', 'absent'], default: 'present', description: 'Whether they exist.' },
    type: {
      type: 'string',
      enum: ['rsa', 'dsa', 'rsa1', 'ecdsa', 'ed25519'],
      default: 'rsa',
      description: 'The algorithm.',
    },
    size: { type: 'integer', description: 'The bits. By default 4096 for RSA, and 256 for ECDSA.' },
    comment: { type: 'string', description: 'The comment of the public key.' },
    passphrase: { type: 'string', secret: true, description: 'What the private key is encrypted with.' },
    private_key_format: {
      type: 'string',
      enum: ['auto', 'pkcs1', 'pkcs8', 'ssh'],
      default: 'auto',
      description: 'Its form. To choose one takes a `passphrase`, or the backend `cryptography`.',
    },
    backend: {
      type: 'string',
      enum: ['auto', 'cryptography', 'opensshbin'],
      default: 'auto',
      description: "Which of Ansible's two ways to follow. `auto` is `cryptography` if there is a `passphrase`.",
    },
    force: { type: 'boolean', default: false, description: 'Make a new pair at every run.' },
    regenerate: { ...REGENERATE_PARAMETER, default: 'partial_idempotence' },
    ...FILE_PARAMETERS,
  },
  required: ['path'],
} as const;

export type KeypairParams = ParamsOf<typeof KEYPAIR_PARAMETERS>;

/** Ansible's backend `cryptography` knows passphrases and formats, and does not mind a key that others can read. */
export function followsLibrary({ backend, passphrase }: KeypairParams): boolean {
  return backend === 'cryptography' || (backend === 'auto' && Boolean(passphrase));
}

export function refuseImpossible(params: KeypairParams): void {
  const { private_key_format: format, passphrase, type } = params;
  refuseFirst(
    [
      format !== 'auto' && !followsLibrary(params),
      "'auto' is the only valid option for 'private_key_format' when 'backend' is not 'cryptography'",
    ],
    [
      passphrase && !followsLibrary(params),
      'The backend opensshbin would ignore the passphrase, and leave the key unprotected.',
    ],
    [/[\r\n]/.test(passphrase ?? ''), 'ssh-keygen cannot take a passphrase of several lines.'],
    [type === 'ed25519' && format.startsWith('pkcs'), `ssh-keygen cannot write an ed25519 key as ${format}.`],
  );
}

export function sizeOf({ type, size }: KeypairParams): number {
  if (type === 'ed25519') return 256;
  const bits = size ?? { rsa: 4096, rsa1: 4096, dsa: 1024, ecdsa: 256 }[type];
  if (type === 'dsa' && bits !== 1024)
    throw new ModuleFailure('DSA keys must be exactly 1024 bits as specified by FIPS 186-2.');
  refuseFirst(
    [
      type.startsWith('rsa') && bits < 1024,
      'For RSA keys, the minimum size is 1024 bits and the default is 4096 bits. Attempting to use bit lengths under 1024 will cause the module to fail.',
    ],
    [
      type === 'ecdsa' && ![256, 384, 521].includes(bits),
      'For ECDSA keys, size determines the key length by selecting from one of three elliptic curve sizes: 256, 384 or 521 bits. Attempting to use bit lengths other than these three values for ECDSA keys will cause this module to fail.',
    ],
  );
  return bits;
}
