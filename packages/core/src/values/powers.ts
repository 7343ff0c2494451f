// Logarithms and powers, rounded correctly. V8's are often wrong in the last digit, where those of the C library that
// Python calls almost never are, and that digit is printed. They are worked out in integers with a fixed point.
import { bitsOf } from './number.ts';

const BITS = 192n;
const ONE = 1n << BITS;

/** A positive, finite number as `fraction * 2 ** exponent`, with a fraction from 1 up to 2. */
function split(x: number): { fraction: bigint; exponent: bigint } {
  const bits = bitsOf(x);
  if (bits >> 52n === 0n) {
    const scaled = split(x * 2 ** 64);
    return { ...scaled, exponent: scaled.exponent - 64n };
  }
  return { fraction: ONE + (BigInt.asUintN(52, bits) << (BITS - 52n)), exponent: (bits >> 52n) - 1023n };
}

function fixedOf(x: number): bigint {
  if (x <= 0) return x === 0 ? 0n : -fixedOf(-x);
  const { fraction, exponent } = split(x);
  return fraction << exponent;
}

const floatOf = (fixed: bigint): number => Number(fixed) / Number(ONE);

/** By the series for the inverse hyperbolic tangent. */
function logOfFraction(fraction: bigint): bigint {
  const ratio = ((fraction - ONE) << BITS) / (fraction + ONE);
  let sum = 0n;
  for (let [term, divisor] = [ratio, 1n]; term > 0n; divisor += 2n) {
    sum += term / divisor;
    term = (term * ratio * ratio) >> (2n * BITS);
  }
  return 2n * sum;
}

function fixedLog(x: number): bigint {
  const { fraction, exponent } = split(x);
  return logOfFraction(fraction) + exponent * logOfFraction(2n * ONE);
}

function exponential(fixed: bigint): number {
  const logOfTwo = logOfFraction(2n * ONE);
  const [doublings, rest] = [Number(fixed / logOfTwo), fixed % logOfTwo];
  let sum = 0n;
  for (let [term, divisor] = [ONE, 1n]; term !== 0n; divisor++) {
    sum += term;
    term = (term * rest) / (divisor * ONE);
  }
  // In two steps, since the whole factor may be beyond the range of floats.
  return floatOf(sum) * 2 ** (doublings >> 1) * 2 ** (doublings - (doublings >> 1));
}

const isOrdinary = (x: number): boolean => x > 0 && x < Infinity;

export function log(x: number): number {
  return isOrdinary(x) ? floatOf(fixedLog(x)) : Math.log(x);
}

export function log10(x: number): number {
  return isOrdinary(x) ? floatOf((fixedLog(x) << BITS) / fixedLog(10)) : Math.log10(x);
}

export function power(x: number, y: number): number {
  const rough = x ** y;
  if (![rough, x, y].every((each) => isOrdinary(Math.abs(each)))) return x === 1 ? 1 : rough;
  return Math.sign(rough) * exponential((fixedLog(Math.abs(x)) * fixedOf(y)) >> BITS);
}
