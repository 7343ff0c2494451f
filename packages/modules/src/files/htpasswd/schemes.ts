import { createHash } from 'node:crypto';
import { encodeText, hashPassword, ModuleFailure, md5Crypt, randomSalt } from '@understudy/core';

interface Scheme {
  /** What its hashes look like. The groups are the settings that give the same hash again. */
  readonly shape: RegExp;
  hash(password: string, settings: Settings): Promise<string>;
}

type Settings = Readonly<Record<string, string | undefined>>;

function unix(name: string, shape: RegExp, impliedRounds?: number): Scheme {
  return {
    shape,
    hash: (password, { salt, rounds, ident }) =>
      hashPassword(password, name, { salt, ident, rounds: rounds ? Number(rounds) : salt ? impliedRounds : undefined }),
  };
}

/** By passlib's names. Any text can be `plaintext`, so that comes last. */
const SCHEMES = new Map<string, Scheme>([
  ['bcrypt', unix('bcrypt', /^\$(?<ident>2[aby])\$(?<rounds>\d\d)\$(?<salt>.{22})/)],
  ['md5_crypt', unix('md5', /^\$1\$(?<salt>[^$]*)/)],
  ['sha256_crypt', unix('sha256', /^\$5\$(?:rounds=(?<rounds>\d+)\$)?(?<salt>[^$]*)/, 5000)],
  ['sha512_crypt', unix('sha512', /^\$6\$(?:rounds=(?<rounds>\d+)\$)?(?<salt>[^$]*)/, 5000)],
  [
    'apr_md5_crypt',
    {
      shape: /^\$apr1\$(?<salt>[^$]*)/,
      hash: async (password, { salt = randomSalt('md5') }) =>
        `$apr1$${salt}$${await md5Crypt(encodeText(password), Buffer.from(salt), '$apr1$')}`,
    },
  ],
  [
    'des_crypt',
    {
      shape: /^(?<salt>[./\dA-Za-z]{2})[./\dA-Za-z]{11}$/,
      hash: async (password, { salt = randomSalt('md5', 2) }) =>
        (await import('unix-crypt-td-js')).default([...encodeText(password)], salt),
    },
  ],
  [
    'ldap_sha1',
    {
      shape: /^\{SHA\}/,
      hash: async (password) => `{SHA}${createHash('sha1').update(encodeText(password)).digest('base64')}`,
    },
  ],
  ['plaintext', { shape: /^/, hash: async (password) => password }],
]);

/** Those that every Apache reads. */
const PORTABLE = ['apr_md5_crypt', 'des_crypt', 'ldap_sha1', 'plaintext'];

export const SCHEME_NAMES = [...SCHEMES.keys()];

export function schemeNamed(name: string): Scheme {
  const scheme = SCHEMES.get(name);
  if (scheme) return scheme;
  throw new ModuleFailure(`The hash_scheme ${name} is not supported. These are: ${SCHEME_NAMES.join(', ')}`);
}

/** Whether a stored hash may stay. One of another scheme may, unless neither that nor the wanted one is portable. */
export async function isHashOf(stored: string, password: string, wanted: string): Promise<boolean> {
  for (const [name, { shape, hash }] of SCHEMES) {
    const match = shape.exec(stored);
    const isAccepted = name === wanted || PORTABLE.includes(name) || PORTABLE.includes(wanted);
    if (match && isAccepted) return (await hash(password, match.groups ?? {})) === stored;
  }
  return false;
}
