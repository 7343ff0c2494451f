import { createHash } from 'node:crypto';
import { afterRounds } from './rounds.ts';

// The MD5 and SHA-2 schemes of Unix's crypt(3), as their public descriptions give them.

export const CRYPT_ALPHABET = './0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';

type Algorithm = 'md5' | 'sha256' | 'sha512';

/** The order in which each scheme writes its digest's bytes, three at a time. */
const BYTE_ORDERS: Readonly<Record<Algorithm, readonly (readonly number[])[]>> = {
  md5: [[0, 6, 12], [1, 7, 13], [2, 8, 14], [3, 9, 15], [4, 10, 5], [11]],
  sha256: [...Array.from({ length: 10 }, (_, row) => [0, 10, 20].map((offset) => (row * 21 + offset) % 30)), [31, 30]],
  sha512: [...Array.from({ length: 21 }, (_, row) => [0, 21, 42].map((offset) => (row * 22 + offset) % 63)), [63]],
};

const digest = (algorithm: Algorithm, ...parts: Buffer[]): Buffer =>
  createHash(algorithm).update(Buffer.concat(parts)).digest();
const stretched = (bytes: Buffer, length: number): Buffer => Buffer.alloc(length, bytes);

/** One of two pieces for each bit of a length, lowest first. */
function byBits(length: number, one: Buffer, zero: Buffer): Buffer[] {
  return length === 0 ? [] : [length & 1 ? one : zero, ...byBits(length >> 1, one, zero)];
}

function encoded(algorithm: Algorithm, sum: Buffer): string {
  return BYTE_ORDERS[algorithm]
    .flatMap((indexes) => {
      const bits = indexes.reduce((total, index) => total * 256 + sum.readUInt8(index), 0);
      return Array.from({ length: indexes.length + 1 }, (_, place) => CRYPT_ALPHABET[(bits >> (6 * place)) & 63]);
    })
    .join('');
}

/** The part of an MD5 hash that follows its salt. Apache's variant differs only in its prefix. */
export async function md5Crypt(password: Buffer, salt: Buffer, prefix = '$1$'): Promise<string> {
  const alternate = stretched(digest('md5', password, salt, password), password.length);
  const start = digest(
    'md5',
    password,
    Buffer.from(prefix),
    salt,
    alternate,
    ...byBits(password.length, Buffer.of(0), password.subarray(0, 1)),
  );
  return encoded('md5', await afterRounds({ algorithm: 'md5', count: 1000, start, password, salt }));
}

/** The part of a SHA-2 hash that follows its salt. */
export async function shaCrypt(
  algorithm: 'sha256' | 'sha512',
  password: Buffer,
  salt: Buffer,
  rounds: number,
): Promise<string> {
  const alternate = digest(algorithm, password, salt, password);
  const start = digest(
    algorithm,
    password,
    salt,
    stretched(alternate, password.length),
    ...byBits(password.length, alternate, password),
  );
  const disguised = (bytes: Buffer, times: number): Buffer =>
    stretched(digest(algorithm, stretched(bytes, bytes.length * times)), bytes.length);
  const inputs = {
    start,
    password: disguised(password, password.length),
    salt: disguised(salt, 16 + start.readUInt8(0)),
  };
  return encoded(algorithm, await afterRounds({ algorithm, count: rounds, ...inputs }));
}
