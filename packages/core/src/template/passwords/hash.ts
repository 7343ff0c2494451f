import { UnderstudyError } from '../../errors/error.ts';
import { expectUnicode } from '../../values/encodings.ts';
import { fault } from '../../values/fault.ts';
import { toStr } from '../../values/repr.ts';
import { expectInt, expectText, optional } from '../../values/signature.ts';
import { encodeText } from '../../values/text.ts';
import { type Context, contextual } from '../context.ts';
import { secureText } from '../filters/random.ts';
import { CRYPT_ALPHABET, md5Crypt, shaCrypt } from './crypt.ts';

export interface HashSettings {
  readonly salt?: string | undefined;
  readonly saltSize?: number | undefined;
  readonly rounds?: number | undefined;
  /** bcrypt's version, such as `2b`. */
  readonly ident?: string | undefined;
}

interface Scheme {
  readonly saltSize: number;
  hash(password: string, salt: string, settings: HashSettings): Promise<string>;
}

const LONGEST_PASSWORD = 4096;
/** The number of rounds that a SHA-2 hash leaves unsaid. */
const IMPLICIT_ROUNDS = 5000;

function sha(algorithm: 'sha256' | 'sha512', id: number, defaultRounds: number): Scheme {
  return {
    saltSize: 16,
    async hash(password, salt, { rounds = defaultRounds }) {
      if (rounds < 1000 || rounds > 999_999_999)
        throw fault('Could not hash the secret: rounds must be from 1000 to 999999999');
      const sum = await shaCrypt(algorithm, encodeText(password), Buffer.from(salt), rounds);
      return `$${id}$${rounds === IMPLICIT_ROUNDS ? '' : `rounds=${rounds}$`}${salt}$${sum}`;
    },
  };
}

const bcrypt: Scheme = {
  saltSize: 22,
  async hash(password, salt, { rounds = 12, ident = '2b' }) {
    if (salt.length !== 22 || rounds < 4 || rounds > 31 || !/^2[aby]$/.test(ident)) {
      throw fault(
        'Could not hash the secret: bcrypt takes a salt of 22 characters, 4 to 31 rounds, and the ident 2a, 2b or 2y',
      );
    }
    const library = await import('bcryptjs');
    return library.hash(password, `$${ident}$${String(rounds).padStart(2, '0')}$${salt}`);
  },
};

/** The default rounds are passlib's, which Ansible uses. */
const SCHEMES = new Map<string, Scheme>([
  [
    'md5',
    {
      saltSize: 8,
      async hash(password, salt, { rounds }) {
        if (rounds) throw fault('Could not hash the secret: md5 takes no rounds');
        return `$1$${salt}$${await md5Crypt(encodeText(password), Buffer.from(salt))}`;
      },
    },
  ],
  ['sha256', sha('sha256', 5, 535_000)],
  ['sha512', sha('sha512', 6, 656_000)],
  ['bcrypt', bcrypt],
  ['blowfish', bcrypt],
]);

/** Ansible can reach these through passlib, and we cannot. Any other name is a mistake. */
const OTHER_PASSLIB_SCHEMES =
  /_crypt$|pbkdf2|^(?:argon2|scr|ldap_|hex_|cisco_|django_|m[sy]sql|msdcc|oracle|postgres|nthash|lmhash|phpass)/;

function schemeOf(name: string): Scheme {
  const scheme = SCHEMES.get(name.replace(/_crypt$/, ''));
  if (scheme) return scheme;
  if (!OTHER_PASSLIB_SCHEMES.test(name)) throw fault(`passlib does not support '${name}' algorithm`);
  throw new UnderstudyError(
    'unsupported',
    `${name} is not in the list of supported passlib algorithms: md5, blowfish, sha256, sha512`,
  );
}

export function randomSalt(scheme: string, size = schemeOf(scheme).saltSize): string {
  return secureText(size, CRYPT_ALPHABET);
}

/** A password's hash in the format of /etc/shadow. */
export async function hashPassword(password: string, name: string, settings: HashSettings): Promise<string> {
  const [scheme, salt] = [schemeOf(name), settings.salt || randomSalt(name, settings.saltSize)];
  if (password.length > LONGEST_PASSWORD)
    throw fault('Could not hash the secret: password exceeds maximum allowed size');
  if (password.includes('\0')) throw fault('Could not hash the secret: a password cannot hold a NUL byte');
  if (!/^[./\dA-Za-z]*$/.test(salt) || salt.length > scheme.saltSize) {
    throw fault(`Could not hash the secret: a salt is at most ${scheme.saltSize} letters, digits, dots and slashes`);
  }
  return scheme.hash(password, salt, settings);
}

/** The same for a template. With a given salt every render gets the same hash, so the slow work is done once. */
export function hashFor(context: Context, password: string, name: string, settings: HashSettings): string {
  const key = `password_hash ${JSON.stringify([password, name, settings])}`;
  const hash = (): Promise<string> => hashPassword(password, name, settings);
  return settings.salt ? context.library(key, hash) : context.outside.once(key, hash);
}

export const passwordHash = contextual(
  'password hashtype? salt? salt_size? rounds? ident?',
  (context, password, type = 'sha512', salt, saltSize, rounds, ident) => {
    const settings = {
      salt: optional(salt, toStr),
      saltSize: optional(saltSize, expectInt),
      rounds: optional(rounds, expectInt),
      ident: optional(ident, toStr),
    };
    return hashFor(context, expectUnicode(expectText(password)), toStr(type), settings);
  },
);
