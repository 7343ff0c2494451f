import { generateKeyPair, type KeyObject } from 'node:crypto';
import { promisify } from 'node:util';
import { ModuleFailure } from '@understudy/core';

export const KEY_TYPES = ['DSA', 'ECC', 'Ed25519', 'Ed448', 'RSA', 'X25519', 'X448'] as const;
export const CURRENT_CURVES = ['secp224r1', 'secp256k1', 'secp256r1', 'secp384r1', 'secp521r1'] as const;
// biome-ignore format: a table
export const OLD_CURVES = [
  'secp192r1', 'brainpoolP256r1', 'brainpoolP384r1', 'brainpoolP512r1', 'sect163k1', 'sect163r2', 'sect233k1',
  'sect233r1', 'sect283k1', 'sect283r1', 'sect409k1', 'sect409r1', 'sect571k1', 'sect571r1',
] as const;

export interface KeySpecification {
  readonly type: (typeof KEY_TYPES)[number];
  readonly size: number;
  readonly curve?: string | undefined;
}

/** It works in another thread, so other hosts go on meanwhile. */
const generate = promisify(generateKeyPair);

export async function generateKey(specification: KeySpecification): Promise<KeyObject> {
  return (await generatePair(specification)).privateKey;
}

function generatePair({ type, size, curve = '' }: KeySpecification): Promise<{ readonly privateKey: KeyObject }> {
  switch (type) {
    case 'RSA':
      if (size < 1024) throw new ModuleFailure('key_size must be at least 1024-bits.');
      return generate('rsa', { modulusLength: size });
    case 'DSA':
      if (![1024, 2048, 3072, 4096].includes(size))
        throw new ModuleFailure('Key size must be 1024, 2048, 3072, or 4096 bits.');
      return generate('dsa', { modulusLength: size, divisorLength: size === 1024 ? 160 : 256 });
    case 'ECC':
      return generate('ec', { namedCurve: curve.replace(/^secp(192|256)r1$/, 'prime$1v1') });
    case 'Ed25519':
      return generate('ed25519', undefined);
    case 'Ed448':
      return generate('ed448', undefined);
    case 'X25519':
      return generate('x25519', undefined);
    case 'X448':
      return generate('x448', undefined);
  }
}
