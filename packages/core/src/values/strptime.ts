import { DateTime } from './datetime.ts';
import { fault } from './fault.ts';
import { repr } from './repr.ts';
import { MONTHS, WEEKDAYS } from './strftime.ts';

const abbreviated = (names: readonly string[]): string => names.map((name) => name.slice(0, 3)).join('|');
const ONE_TO_TWELVE = '1[0-2]|0?[1-9]';

const PATTERNS: Readonly<Record<string, string>> = {
  a: abbreviated(WEEKDAYS),
  A: WEEKDAYS.join('|'),
  b: abbreviated(MONTHS),
  B: MONTHS.join('|'),
  d: '3[01]|[12]\\d|[0 ]?[1-9]',
  f: '\\d{1,6}',
  H: '2[0-3]|[01]?\\d',
  I: ONE_TO_TWELVE,
  j: '\\d{1,3}',
  m: ONE_TO_TWELVE,
  M: '[0-5]?\\d',
  p: 'am|pm',
  S: '[0-5]?\\d',
  u: '[1-7]',
  w: '[0-6]',
  y: '\\d\\d',
  Y: '\\d{4}',
  z: 'Z|[+-]\\d\\d:?[0-5]\\d',
  Z: 'utc|gmt',
};
const SHORTHANDS: Readonly<Record<string, string>> = { c: '%a %b %d %H:%M:%S %Y', x: '%m/%d/%y', X: '%H:%M:%S' };

/** Python's `datetime.strptime` in the C locale, without week numbers. */
export function strptime(text: string, format: string): DateTime {
  const letters: string[] = [];
  const source = format
    .replace(/%(.)/g, (whole, letter: string) => SHORTHANDS[letter] ?? whole)
    .replace(/%(.?)|\s+|\W/g, (piece, letter?: string) => {
      if (letter === undefined) return piece.trim() === '' ? '\\s+' : `\\${piece}`;
      if (letter === '%') return '%';
      if (!PATTERNS[letter]) throw fault(`'${letter}' is a bad directive in format '${format}'`);
      letters.push(letter);
      return `(${PATTERNS[letter]})`;
    });
  const match = new RegExp(`^${source}`, 'i').exec(text);
  if (!match) throw fault(`time data ${repr(text)} does not match format ${repr(format)}`);
  if (match[0] !== text) throw fault(`unconverted data remains: ${text.slice(match[0].length)}`);
  return assemble(Object.fromEntries(letters.map((letter, index) => [letter, match[index + 1]?.toLowerCase()])));
}

function assemble({
  Y,
  y,
  m,
  b,
  B,
  d,
  j,
  H,
  I,
  p,
  M,
  S,
  f,
  z,
}: Readonly<Record<string, string | undefined>>): DateTime {
  const year = Y ?? (y === undefined ? 1900 : Number(y) + (Number(y) < 69 ? 2000 : 1900));
  const month = m ?? MONTHS.findIndex((name) => name.toLowerCase().startsWith(b ?? B ?? '')) + 1;
  const hour = H ?? (Number(I ?? 0) % 12) + (I && p === 'pm' ? 12 : 0);
  const offset =
    z === undefined
      ? undefined
      : z === 'z'
        ? 0
        : (z.startsWith('-') ? -1 : 1) * (Number(z.slice(1, 3)) * 60 + Number(z.slice(-2)));
  const fields = [year, j ? 1 : month, j ? 1 : (d ?? 1), hour, M ?? 0, S ?? 0, f?.padEnd(6, '0') ?? 0];
  const time = DateTime.of(fields.map(Number), offset);
  return new DateTime(time.wall + BigInt(Number(j ?? 1) - 1) * 86_400_000_000n, time.offset);
}
