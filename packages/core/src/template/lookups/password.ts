import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { messageOf } from '../../errors/error.ts';
import { fault } from '../../values/fault.ts';
import { checkLimit } from '../../values/limits.ts';
import { Random } from '../../values/random.ts';
import { toStr } from '../../values/repr.ts';
import { partition, rstrip, strip } from '../../values/strings.ts';
import { sequenceItems, unmarked } from '../../values/value.ts';
import type { Gate } from '../api.ts';
import type { Plugin } from '../context.ts';
import { secureText } from '../filters/random.ts';
import { hashFor, randomSalt } from '../passwords/hash.ts';
import { baseFolder } from '../search-path.ts';
import { Options, splitTerm, wrongType } from './options.ts';

const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const DIGITS = '0123456789';
const LETTERS = LOWER + LOWER.toUpperCase();
const PUNCTUATION = '!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~';
const SPACES = ' \t\n\r\v\f';
/** The constants of Python's `string` module. Any other name stands for its own characters. */
const CHARACTER_SETS = new Map(
  Object.entries({
    ascii_letters: LETTERS,
    ascii_lowercase: LOWER,
    ascii_uppercase: LOWER.toUpperCase(),
    digits: DIGITS,
    hexdigits: `${DIGITS}abcdefABCDEF`,
    octdigits: '01234567',
    punctuation: PUNCTUATION,
    whitespace: SPACES,
    printable: DIGITS + LETTERS + PUNCTUATION + SPACES,
  }),
);
const NOWHERE = '/dev/null';

interface Entry {
  readonly password: string;
  readonly salt?: string | undefined;
  readonly ident?: string | undefined;
}

/** A password that is made once and kept in a file. */
export const password: Plugin = (context, terms, keywords) =>
  terms.map(toStr).map((term) => {
    const { rest, options: inline } = splitTerm(
      term,
      ['length', 'encrypt', 'chars', 'ident', 'seed'],
      (name) => `Unrecognized parameter(s) given to password lookup: ${name}`,
    );
    const options = new Options(keywords).with(inline);
    const path = resolve(baseFolder(context), context.outside.expandUser(rest));
    const { password, ...settings } = context.outside.once(`password ${term}`, ({ gate }) => {
      const entry = obtain(path, options, gate);
      gate?.noteSecret(entry.password);
      return entry;
    });
    const scheme = options.text('encrypt');
    return scheme ? hashFor(context, password, scheme, settings) : password;
  });

/** Synchronous, so that hosts which ask at the same time all get the first one's password. */
function obtain(path: string, options: Options, gate: Gate | undefined): Entry {
  const stored = path !== NOWHERE && existsSync(path) ? rstrip(readFileSync(path, 'utf8')) : undefined;
  const [password, , details] = partition(stored ?? generate(options), ' salt=');
  const [salt, , storedIdent] = partition(details, ' ident=');
  const [scheme, wanted] = [options.text('encrypt'), options.text('ident')];
  if (storedIdent && wanted && storedIdent !== wanted)
    throw fault(`The ident parameter provided (${wanted}) does not match the stored one (${storedIdent}).`);
  const ident = storedIdent || (scheme === 'bcrypt' ? (wanted ?? '2b') : undefined);
  const entry = { password, salt: salt || (scheme && randomSalt(scheme)), ident };
  const line = password + (entry.salt ? ` salt=${entry.salt}` : '') + (entry.salt && ident ? ` ident=${ident}` : '');
  if (path === NOWHERE && (scheme || options.text('seed') === undefined)) gate?.beforeVarying('chance');
  if (path === NOWHERE || line === stored) return entry;
  gate?.beforeEffect(`password('${path}')`);
  save(path, line);
  return entry;
}

function save(path: string, line: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, `${line}\n`, { mode: 0o600 });
  } catch (error) {
    throw fault(`the password lookup could not write '${path}': ${messageOf(error)}`);
  }
}

function generate(options: Options): string {
  const [length, seed, given] = [
    options.integer('length') ?? 20,
    options.text('seed'),
    options.value('chars') ?? ['ascii_letters', 'digits', '.,:-_'],
  ];
  checkLimit('items', length, 'The length of a password');
  if (typeof unmarked(given) !== 'string' && !sequenceItems(given)) throw wrongType('chars', 'text or a list', given);
  // In text, commas part the names, and a doubled one stands for itself.
  const names = sequenceItems(given)?.map(toStr) ?? [
    ...(toStr(given).includes(',,') ? [','] : []),
    ...toStr(given)
      .split(',')
      .map((name) => strip(name)),
  ];
  const alphabet = names
    .map((name) => CHARACTER_SETS.get(name) ?? name)
    .join('')
    .replace(/["']/g, '');
  if (alphabet === '') throw fault('the password lookup has no characters to choose from');
  if (seed === undefined) return secureText(length, alphabet);
  const random = new Random(seed);
  return Array.from({ length }, () => random.choice([...alphabet])).join('');
}
