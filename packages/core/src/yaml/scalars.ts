import { Bytes } from '../values/bytes.ts';
import { parseFloatText, parseInteger } from '../values/convert.ts';
import { DateTime } from '../values/datetime.ts';
import { toInt } from '../values/number.ts';
import { Float, type Value } from '../values/value.ts';

// YAML 1.1's scalar types as PyYAML recognises them, which is narrower than the specification.

const TIMESTAMP =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:(?:[Tt]|[ \t]+)(\d\d?):(\d\d):(\d\d)(?:\.(\d*))?(?:[ \t]*(?:(Z)|([-+])(\d\d?)(?::(\d\d))?))?)?$/;
const INT = /^[-+]?(?:0b[01_]+|0[0-7_]*|[1-9][\d_]*(?::[0-5]?\d)*|0x[\da-fA-F_]+)$/;
const FLOAT =
  /^(?:(?:[-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)(?:[eE][-+]\d+)?|[-+]?\d[\d_]*(?::[0-5]?\d)+\.[\d_]*|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;

const spellings = (word: string): string[] => [word, word.toUpperCase(), word.charAt(0).toUpperCase() + word.slice(1)];
const WORD_TYPES = new Map<string, string>([
  ...['yes', 'no', 'true', 'false', 'on', 'off'].flatMap(spellings).map((word) => [word, 'bool'] as const),
  ...['', '~', ...spellings('null')].map((word) => [word, 'null'] as const),
  ['<<', 'merge'],
  ['=', 'value'],
]);

/** The type of an unquoted scalar, as the last part of its tag. */
export function implicitType(text: string): string {
  if (text.charCodeAt(0) > 0x39 || text === '') return WORD_TYPES.get(text) ?? 'str';
  if (INT.test(text)) return 'int';
  if (FLOAT.test(text)) return 'float';
  return TIMESTAMP.test(text) && (text.includes(':') || text.length === 10) ? 'timestamp' : 'str';
}

/** Each gives undefined for text that is not of its type. */
export const SCALAR_READERS = new Map<string, (text: string) => Value | undefined>([
  ['str', (text) => text],
  ['python/unicode', (text) => text],
  ['null', () => null],
  ['bool', (text) => (WORD_TYPES.get(text.toLowerCase()) === 'bool' ? /^(yes|true|on)$/i.test(text) : undefined)],
  ['int', readInt],
  ['float', readFloat],
  ['timestamp', readTimestamp],
  ['binary', (text) => new Bytes(Buffer.from(text, 'base64'))],
]);

function readInt(text: string): Value | undefined {
  const digits = text.replaceAll('_', '');
  if (!digits.includes(':')) return parseInteger(digits, /^[-+]?0[0-7]/.test(digits) ? 8 : 0);
  if (!INT.test(digits)) return undefined;
  const total = digits
    .replace(/^[-+]/, '')
    .split(':')
    .reduce((sum, part) => sum * 60n + BigInt(part), 0n);
  return toInt(digits.startsWith('-') ? -total : total);
}

function readFloat(text: string): Value | undefined {
  const parts = text
    .replace(/^[-+]|_|\.(?=inf|nan)/gi, '')
    .split(':')
    .map(parseFloatText);
  if (parts.includes(undefined)) return undefined;
  const total = parts.reduce((sum: number, part) => sum * 60 + (part ?? 0), 0);
  return new Float(text.startsWith('-') ? -total : total);
}

function readTimestamp(text: string): Value | undefined {
  const match = TIMESTAMP.exec(text);
  if (!match) return undefined;
  if (match[4] === undefined) return DateTime.of(match.slice(1, 4).map(Number));
  const [fraction = '', utc, sign, hours = 0, minutes = 0] = match.slice(7);
  const offset = (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
  const fields = [...match.slice(1, 7), fraction.padEnd(6, '0').slice(0, 6)];
  return DateTime.of(fields.map(Number), utc || sign ? offset : undefined);
}
