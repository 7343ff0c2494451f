import { createHash, type KeyObject } from 'node:crypto';
import type { Data, DataObject } from '../../values/data.ts';
import { toInt } from '../../values/number.ts';
import { childrenOf, type Element, elementsIn, integerOf } from './der.ts';
import { colonHex } from './names.ts';

/** community.crypto's names, by Node's. */
const KEY_TYPES = new Map(
  Object.entries({
    rsa: 'RSA',
    dsa: 'DSA',
    ec: 'ECC',
    ed25519: 'Ed25519',
    ed448: 'Ed448',
    x25519: 'X25519',
    x448: 'X448',
  }),
);
const DIGESTS =
  'blake2b blake2s md5 sha1 sha224 sha256 sha384 sha3_224 sha3_256 sha3_384 sha3_512 sha512 shake_128 shake_256'.split(
    ' ',
  );

/** By default with every digest that Python is sure to have. */
export function fingerprints(bytes: Buffer, digests: readonly string[] = DIGESTS): DataObject {
  const digest = (name: string): Buffer => {
    const algorithm = name.replace('shake_', 'shake').replace('_', '-').replace('2b', '2b512').replace('2s', '2s256');
    return createHash(algorithm, name.startsWith('shake') ? { outputLength: 32 } : {})
      .update(bytes)
      .digest();
  };
  return Object.fromEntries(digests.map((name) => [name, colonHex(digest(name))]));
}

export type KeyDescription = {
  readonly public_key: string;
  readonly public_key_type: string;
  readonly public_key_data: DataObject;
  readonly public_key_fingerprints: DataObject;
};

export function describeKey(publicKey: KeyObject, digests?: readonly string[]): KeyDescription {
  return {
    public_key: publicKey.export({ type: 'spki', format: 'pem' }).toString(),
    public_key_type: KEY_TYPES.get(publicKey.asymmetricKeyType ?? '') ?? 'unknown',
    public_key_data: keyNumbers(publicKey),
    public_key_fingerprints: fingerprints(publicKey.export({ type: 'spki', format: 'der' }), digests),
  };
}

/** The parameters of a public key's algorithm, and the key itself. */
export function partsOfKey(publicKey: KeyObject): { parameters: Element | undefined; bits: Buffer } {
  const [algorithm, bits] = childrenOf(elementsIn(publicKey.export({ type: 'spki', format: 'der' }))[0]);
  return { parameters: childrenOf(algorithm)[1], bits: bits?.content.subarray(1) ?? Buffer.alloc(0) };
}

function keyNumbers(key: KeyObject): DataObject {
  const { parameters, bits } = partsOfKey(key);
  const { modulusLength: size, namedCurve = '' } = key.asymmetricKeyDetails ?? {};
  const number = (bytes: Buffer | undefined): Data => toInt(integerOf(bytes));
  const numbersIn = (sequence: Element | undefined): Data[] =>
    childrenOf(sequence).map(({ content }) => number(content));
  if (key.asymmetricKeyType === 'rsa') {
    const [modulus, exponent] = numbersIn(elementsIn(bits)[0]);
    return { size, modulus, exponent };
  }
  if (key.asymmetricKeyType === 'dsa') {
    const [p, q, g] = numbersIn(parameters);
    return { size, p, q, g, y: number(elementsIn(bits)[0]?.content) };
  }
  if (key.asymmetricKeyType !== 'ec') return {};
  // A point is one byte that says that it is whole, and then both coordinates.
  const middle = (bits.length + 1) / 2;
  return {
    curve: namedCurve.replace(/^prime(192|256)v1$/, 'secp$1r1'),
    x: number(bits.subarray(1, middle)),
    y: number(bits.subarray(middle)),
    exponent_size: Number(/\d{3}/.exec(namedCurve)?.[0]),
  };
}
