import crypto, { type BinaryToTextEncoding } from 'node:crypto';

/** For short data, of which there is much: making a `Hash` costs more than the hashing. Node has `hash` from 20.12. */
export function quickDigest(algorithm: string, data: string | Buffer, encoding: BinaryToTextEncoding): string {
  return crypto.hash?.(algorithm, data, encoding) ?? crypto.createHash(algorithm).update(data).digest(encoding);
}
