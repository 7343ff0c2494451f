import { fault } from './fault.ts';
import { checkLimit } from './limits.ts';
import { floatText, isNegative, isNumeric, type Numeric, scaleAndRound, toDouble } from './number.ts';
import { toStr, typeName } from './repr.ts';
import { sliceText, textLength } from './strings.ts';
import { Float, MarkedText, type Value } from './value.ts';

/** A specification in Python's formatting mini-language, which `%` also comes down to. */
export interface FormatSpec {
  readonly fill?: string | undefined;
  readonly align?: string | undefined;
  readonly sign?: string | undefined;
  readonly alternate?: boolean;
  readonly width?: number;
  readonly grouping?: string | undefined;
  readonly precision?: number | undefined;
  readonly type?: string | undefined;
}

const SPEC = /^(?:(.)?([<>=^]))?([-+ ])?(#)?(0)?(\d+)?([,_])?(?:\.(\d+))?([a-zA-Z%])?$/su;
const RADIXES: Readonly<Record<string, number>> = { b: 2, o: 8, d: 10, n: 10, x: 16, X: 16 };

/** Python's `format(value, spec)`. */
export function formatValue(value: Value, text: string): string {
  if (text === '') return toStr(value);
  if (value instanceof MarkedText) return formatValue(value.text, text);
  const match = SPEC.exec(text);
  if (!match) throw fault(`Invalid format specifier '${text}' for object of type '${typeName(value)}'`, value);
  const [, fill, align, sign, alternate, zero, width = 0, grouping, precision, type] = match;
  const spec = {
    fill: fill ?? zero,
    align,
    sign,
    grouping,
    type,
    alternate: Boolean(alternate),
    width: Number(width),
    precision: precision === undefined ? undefined : Number(precision),
  };
  if (isNumeric(value)) return formatNumber(value, { ...spec, align: align ?? (zero && '=') });
  if (typeof value !== 'string')
    throw fault(`unsupported format string passed to ${typeName(value)}.__format__`, value);
  if (type !== undefined && type !== 's') throw fault(`Unknown format code '${type}' for object of type 'str'`);
  if (grouping || sign || alternate || align === '=') throw fault(`Invalid format specifier '${text}' for a text`);
  return padText(sliceText(value, 0, spec.precision), spec);
}

export function padText(text: string, { fill = ' ', align = '<', width = 0 }: FormatSpec): string {
  checkLimit('characters', width, 'The length of a text');
  const room = Math.max(0, width - textLength(text));
  const before = { '<': 0, '^': Math.floor(room / 2) }[align] ?? room;
  return fill.repeat(before) + text + fill.repeat(room - before);
}

export function formatNumber(value: Numeric, spec: FormatSpec): string {
  const { type = value instanceof Float ? '' : 'd', align = '>' } = spec;
  checkLimit('digits', spec.precision ?? 0, 'The precision of a number');
  if (type === 'c' && !(value instanceof Float))
    return padText(String.fromCodePoint(Number(value)), { ...spec, align });
  const digits = unsignedText(value, type, spec);
  const sign = isNegative(toDouble(value)) ? '-' : (spec.sign ?? '').replace('-', '');
  const prefix = sign + (spec.alternate && /[boxX]/.test(type) ? `0${type}` : '');
  const body = group(/[XEFG]/.test(type) ? digits.toUpperCase() : digits, type, spec.grouping);
  if (align !== '=') return padText(prefix + body, { ...spec, align });
  return prefix + padText(body, { ...spec, align, width: (spec.width ?? 0) - prefix.length });
}

function unsignedText(value: Numeric, type: string, spec: FormatSpec): string {
  const radix = RADIXES[type];
  if (radix !== undefined && !(value instanceof Float)) {
    return BigInt(value)
      .toString(radix)
      .replace('-', '')
      .padStart(spec.precision ?? 0, '0');
  }
  if (!/^[eEfFgGn%]?$/.test(type)) throw fault(`Unknown format code '${type}' for object of type '${typeName(value)}'`);
  const size = Math.abs(toDouble(value));
  const { precision = 6 } = spec;
  if (!Number.isFinite(size) || (type === '' && spec.precision === undefined)) return floatText(size);
  if (type === '%') return `${fixed(size * 100, precision)}%`;
  if (/f/i.test(type)) return fixed(size, precision);
  return /e/i.test(type) ? scientific(size, precision) : general(size, precision || 1, type, spec.alternate);
}

function group(digits: string, type: string, separator: string | undefined): string {
  if (!separator) return digits;
  if (/[boxX]/.test(type)) return digits.replace(/\B(?=(.{4})+$)/g, separator);
  return digits.replace(/^\d+/, (whole) => whole.replace(/\B(?=(.{3})+$)/g, separator));
}

export function fixed(size: number, precision: number): string {
  const digits = String(scaleAndRound(size, precision)).padStart(precision + 1, '0');
  return precision === 0 ? digits : `${digits.slice(0, -precision)}.${digits.slice(-precision)}`;
}

function scientific(size: number, precision: number): string {
  let exponent = Number(size.toExponential(30).split('e')[1]);
  let digits = String(scaleAndRound(size, precision - exponent)).padEnd(precision + 1, '0');
  if (digits.length > precision + 1) [digits, exponent] = [digits.slice(0, -1), exponent + 1];
  const mantissa = precision === 0 ? digits : `${digits[0]}.${digits.slice(1)}`;
  return `${mantissa}e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
}

/** `g`; or, with no type, the same but with at least one digit after the point. */
function general(size: number, precision: number, type: string, keepZeros = false): string {
  const short = scientific(size, precision - 1);
  const exponent = Number(short.split('e')[1]);
  const text =
    exponent < -4 || exponent >= precision - Number(type === '') ? short : fixed(size, precision - 1 - exponent);
  const trimmed = keepZeros ? text : text.replace(/(?:\.0*|(\.\d*[1-9])0+)(?=e|$)/, '$1');
  return type === '' && /^\d+$/.test(trimmed) ? `${trimmed}.0` : trimmed;
}
