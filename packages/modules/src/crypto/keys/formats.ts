import { createPrivateKey, createPublicKey, type KeyObject } from 'node:crypto';
import { childrenOf, elementsIn, ModuleFailure, partsOfKey } from '@understudy/core';
import { embed, encode, identifier, integer, octets, sequence, toPem } from '../x509/asn1.ts';

/** `pkcs1` stands for OpenSSL's traditional form of any type of key. */
export type KeyFormat = 'pkcs1' | 'pkcs8' | 'raw';

export function formatOf(content: Buffer): KeyFormat | undefined {
  const label = /^-----BEGIN (.+)-----\r?$/m.exec(content.toString())?.[1];
  if (label === undefined) return 'raw';
  if (/^(?:ENCRYPTED )?PRIVATE KEY$/.test(label)) return 'pkcs8';
  return label.endsWith(' PRIVATE KEY') ? 'pkcs1' : undefined;
}

export function isEncrypted(pem: string): boolean {
  return /^(?:-----BEGIN ENCRYPTED |Proc-Type: 4,ENCRYPTED)/m.test(pem);
}

export function parsePem(pem: string, passphrase: string | undefined): KeyObject {
  return createPrivateKey({ key: pem, passphrase: passphrase ?? '' });
}

/** Bare bytes say nothing of their type but by their number, which for 32 leaves two types. */
export function parseRaw(bytes: Buffer, expectedType: string): KeyObject {
  const type = { 32: expectedType === 'Ed25519' ? 'ed25519' : 'X25519', 56: 'X448', 57: 'ed448' }[bytes.length];
  if (type === undefined) throw new ModuleFailure('Cannot load raw key');
  const key = encode(sequence(integer(0), sequence(identifier(type)), octets(encode(octets(bytes)))));
  return createPrivateKey({ key, format: 'der', type: 'pkcs8' });
}

/** Undefined if a key of its type cannot have that form. */
export function serialize(key: KeyObject, format: KeyFormat, passphrase: string | undefined): Buffer | undefined {
  const type = key.asymmetricKeyType ?? '';
  const protection = passphrase ? { cipher: 'aes-256-cbc', passphrase } : {};
  const pem = (form: 'pkcs1' | 'pkcs8' | 'sec1'): Buffer =>
    Buffer.from(key.export({ type: form, format: 'pem', ...protection }));
  if (format === 'pkcs8') return pem('pkcs8');
  if (format === 'raw')
    return /\d$/.test(type) && !passphrase
      ? Buffer.from(key.export({ format: 'jwk' }).d ?? '', 'base64url')
      : undefined;
  if (type === 'dsa') return passphrase ? undefined : traditionalDsa(key);
  return type === 'rsa' ? pem('pkcs1') : type === 'ec' ? pem('sec1') : undefined;
}

/** Node cannot write this form, which is a version, p, q, g, and the public and the private number. */
function traditionalDsa(key: KeyObject): Buffer {
  const { parameters, bits } = partsOfKey(createPublicKey(key));
  const [, , secret] = childrenOf(elementsIn(key.export({ type: 'pkcs8', format: 'der' }))[0]);
  const numbers = [...childrenOf(parameters), ...elementsIn(bits), ...childrenOf(secret)];
  return Buffer.from(toPem('DSA PRIVATE KEY', sequence(integer(0), ...numbers.map(({ encoded }) => embed(encoded)))));
}
