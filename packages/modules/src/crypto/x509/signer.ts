import { createPublicKey, type KeyObject, sign } from 'node:crypto';
import { ModuleFailure } from '@understudy/core';
import { embed, encode, identifier, type Node, sequence, universal } from './asn1.ts';

/** Ansible also knows sha1 and md5, with which the current versions of its library refuse to sign. */
const DIGESTS = ['sha256', 'sha384', 'sha512'];

export function encodeKey(publicKey: KeyObject): Node {
  return embed(publicKey.export({ type: 'spki', format: 'der' }));
}

/** A private key, and the way in which it signs. */
export class Signer {
  readonly publicKey: KeyObject;
  readonly algorithm: Node;
  /** Edwards keys bring their own. */
  readonly #digest: string | undefined;

  constructor(
    private readonly key: KeyObject,
    digest: string,
    badDigest: string,
  ) {
    const type: string = key.asymmetricKeyType ?? '';
    const name = {
      rsa: `${digest}WithRSAEncryption`,
      ec: `ecdsa-with-${digest.toUpperCase()}`,
      dsa: `dsa_with_${digest.toUpperCase()}`,
      ed25519: 'ED25519',
      ed448: 'ED448',
    }[type];
    if (name === undefined) throw new ModuleFailure(`Key of type ${type} not supported for issuing certificates`);
    this.#digest = type.startsWith('ed') ? undefined : digest;
    if (this.#digest !== undefined && !DIGESTS.includes(digest)) throw new ModuleFailure(badDigest);
    this.publicKey = createPublicKey(key);
    this.algorithm = sequence(identifier(name), ...(type === 'rsa' ? [universal('null')] : []));
  }

  /** A certificate or a request: its body, the algorithm and the signature. */
  signed(body: Node): Node {
    const signature = sign(this.#digest, encode(body), this.key);
    return sequence(body, this.algorithm, universal('bitString', Buffer.concat([Buffer.of(0), signature])));
  }
}
