import { Float, type Value } from './value.ts';

export type Int = number | bigint;
/** `bool` is a kind of `int`. */
export type Numeric = Int | boolean | Float;

export function isInt(value: unknown): value is Int {
  return typeof value === 'number' || typeof value === 'bigint';
}

export function isNumeric(value: Value | undefined): value is Numeric {
  return isInt(value) || typeof value === 'boolean' || value instanceof Float;
}

/** The one representation of an integer: a `number` whenever it is safe. */
export function toInt(value: bigint): Int {
  const small = Number(value);
  return Number.isSafeInteger(small) ? small : value;
}

export function toDouble(value: Numeric): number {
  return value instanceof Float ? value.value : Number(value);
}

/** A primitive that JavaScript's `<` orders exactly, even between a `bigint` and a `number`. */
export function magnitude(value: Numeric): number | bigint {
  return typeof value === 'bigint' ? value : toDouble(value);
}

export function isNegative(value: number): boolean {
  return value < 0 || Object.is(value, -0);
}

/** Python's `repr` of a float. */
export function floatText(value: number): string {
  if (Number.isNaN(value)) return 'nan';
  if (isNegative(value)) return `-${floatText(-value)}`;
  if (value === Infinity) return 'inf';
  if (value >= 1e16 || (value < 1e-4 && value > 0)) return value.toExponential().replace(/e([+-])(\d)$/, 'e$10$2');
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

/** Python's `float.hex`. */
export function floatHex(value: number): string {
  if (!Number.isFinite(value)) return floatText(value);
  if (isNegative(value)) return `-${floatHex(-value)}`;
  if (value === 0) return '0x0.0p+0';
  const bits = bitsOf(value);
  const exponent = Math.max(1, Number(bits >> 52n)) - 1023;
  const fraction = BigInt.asUintN(52, bits).toString(16).padStart(13, '0');
  return `0x${bits >> 52n ? 1 : 0}.${fraction}p${exponent < 0 ? '' : '+'}${exponent}`;
}

/** The sign, the 11 bits of the exponent and the 52 of the fraction. */
export function bitsOf(value: number): bigint {
  return new BigUint64Array(Float64Array.of(value).buffer)[0] ?? 0n;
}

/** `value * 10 ** digits` rounded half to even, from the float's exact binary value. */
export function scaleAndRound(value: number | bigint, digits: number): bigint {
  let [whole, denominator] = [value, 1n];
  while (typeof whole === 'number' && !Number.isInteger(whole)) [whole, denominator] = [whole * 2, denominator * 2n];
  let numerator = BigInt(whole < 0 ? -whole : whole);
  if (digits >= 0) numerator *= 10n ** BigInt(digits);
  else denominator *= 10n ** BigInt(-digits);
  const quotient = numerator / denominator;
  const excess = (numerator % denominator) * 2n - denominator;
  const rounded = excess > 0n || (excess === 0n && quotient % 2n === 1n) ? quotient + 1n : quotient;
  return value < 0 ? -rounded : rounded;
}

/** Python's `round(float, digits)`. */
export function roundFloat(value: number, digits: number): number {
  if (!Number.isFinite(value) || digits > 330) return value;
  const rounded = digits < -330 ? 0 : Number(`${scaleAndRound(Math.abs(value), digits)}e${-digits}`);
  return isNegative(value) ? -rounded : rounded;
}
