import { type Int, isNumeric, toDouble, toInt } from './number.ts';
import { strip } from './strings.ts';
import { MarkedText, type Value } from './value.ts';

const TRUE_WORDS = new Set(['y', 'yes', 'on', '1', 'true', 't']);
const FALSE_WORDS = new Set(['n', 'no', 'off', '0', 'false', 'f']);
const PREFIXES: Readonly<Record<string, number>> = { '0b': 2, '0o': 8, '0x': 16 };
const DIGITS = String.raw`\d+(?:_\d+)*`;
const FLOAT = new RegExp(`^[+-]?(?:${DIGITS}(?:\\.(?:${DIGITS})?)?|\\.${DIGITS})(?:e[+-]?${DIGITS})?$`);
/** Python refuses longer integers, whose conversion takes quadratic time. */
const MAX_DIGITS = 4300;

/** A keyword's or parameter's boolean, in any of Ansible's spellings. */
export function parseBoolean(value: Value | undefined): boolean | undefined {
  if (value instanceof MarkedText) return parseBoolean(value.text);
  if (typeof value === 'string') {
    const word = value.trim().toLowerCase();
    if (TRUE_WORDS.has(word)) return true;
    return FALSE_WORDS.has(word) ? false : undefined;
  }
  const number = isNumeric(value) ? toDouble(value) : undefined;
  return number === 0 || number === 1 ? number === 1 : undefined;
}

/** Python's `int(text, base)`. Base 0 goes by the prefix. */
export function parseInteger(text: string, base = 10): Int | undefined {
  if (base === 10 && /^\d{1,15}$/.test(text)) return Number(text);
  const [, sign, body = ''] = /^([+-]?)(\w+)$/.exec(strip(text).toLowerCase()) ?? [];
  const named = PREFIXES[body.slice(0, 2)];
  const prefixed = named !== undefined && (base === 0 || base === named);
  const digits = prefixed ? body.slice(2).replace(/^_/, '') : body;
  const radix = prefixed ? named : base || 10;
  if (!/^[a-z\d]+(_[a-z\d]+)*$/.test(digits) || digits.length > MAX_DIGITS) return undefined;
  if (base === 0 && !prefixed && /^0.*[1-9]/.test(digits)) return undefined;
  let total = 0n;
  for (const character of digits.replaceAll('_', '')) {
    const digit = Number.parseInt(character, radix);
    if (Number.isNaN(digit)) return undefined;
    total = total * BigInt(radix) + BigInt(digit);
  }
  return toInt(sign === '-' ? -total : total);
}

/** Python's `float(text)`. */
export function parseFloatText(text: string): number | undefined {
  const word = strip(text).toLowerCase();
  if (FLOAT.test(word)) return Number(word.replaceAll('_', ''));
  if (/^[+-]?inf(inity)?$/.test(word)) return word.startsWith('-') ? -Infinity : Infinity;
  return /^[+-]?nan$/.test(word) ? Number.NaN : undefined;
}
