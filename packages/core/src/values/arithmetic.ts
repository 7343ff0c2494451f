import { fault, uncaught } from './fault.ts';
import { checkLimit } from './limits.ts';
import { asMarkup, escaped, Markup } from './markup.ts';
import { type Int, isNumeric, type Numeric, toDouble, toInt } from './number.ts';
import { percentFormat } from './percent-format.ts';
import { power } from './powers.ts';
import { typeName } from './repr.ts';
import {
  Float,
  MarkedText,
  type Operator,
  PyObject,
  Range,
  sequenceItems,
  Tuple,
  unmarked,
  type Value,
} from './value.ts';

/** Python's binary arithmetic operators. */
export function operate(operator: Operator, a: Value, b: Value): Value {
  const result = isNumeric(a) && isNumeric(b) ? onNumbers(operator, a, b) : onOthers(operator, a, b);
  if (result !== undefined) return result;
  const [left, right] = [typeName(a), typeName(b)];
  if (operator === '+' && (typeof a === 'string' || sequenceItems(a))) {
    throw fault(`can only concatenate ${left} (not "${right}") to ${left}`, b);
  }
  throw fault(`unsupported operand type(s) for ${operator}: '${left}' and '${right}'`, a, b);
}

export function negate(value: Value): Value {
  return value instanceof Float ? new Float(-value.value) : operate('-', 0, asNumber('-', value));
}

/** The operand of a unary operator. */
export function asNumber(operator: string, value: Value): Int | Float {
  if (!isNumeric(value)) throw fault(`bad operand type for unary ${operator}: '${typeName(value)}'`, value);
  return typeof value === 'boolean' ? Number(value) : value;
}

function onNumbers(operator: Operator, a: Numeric, b: Numeric): Value {
  const [x, y] = [toDouble(a), toDouble(b)];
  const divides = operator === '/' || operator === '//' || operator === '%';
  if (divides ? y === 0 : operator === '**' && x === 0 && y < 0) throw uncaught('division by zero');
  if (a instanceof Float || b instanceof Float || operator === '/' || (operator === '**' && y < 0)) {
    return new Float(ON_DOUBLES[operator](x, y));
  }
  if (typeof a !== 'bigint' && typeof b !== 'bigint' && operator !== '**') {
    const small = ON_DOUBLES[operator](x, y);
    // Adding zero turns -0 into 0.
    if (Number.isSafeInteger(small)) return small + 0;
  }
  return toInt(onBigIntegers(operator, BigInt(a), BigInt(b)));
}

function modulo(x: number, y: number): number {
  const rest = x % y;
  if (rest === 0) return y < 0 ? -0 : 0;
  return rest < 0 === y < 0 ? rest : rest + y;
}

function floorDivide(x: number, y: number): number {
  const quotient = Math.round((x - (x % y)) / y) - Number(x % y !== 0 && x < 0 !== y < 0);
  // A zero has the sign of the true quotient.
  return quotient === 0 ? 0 * (x / y) : quotient;
}

const ON_DOUBLES: Readonly<Record<Operator, (x: number, y: number) => number>> = {
  '+': (x, y) => x + y,
  '-': (x, y) => x - y,
  '*': (x, y) => x * y,
  '/': (x, y) => x / y,
  '//': floorDivide,
  '%': modulo,
  '**': power,
};

function onBigIntegers(operator: Exclude<Operator, '/'>, a: bigint, b: bigint): bigint {
  if (operator === '+') return a + b;
  if (operator === '-') return a - b;
  if (operator === '*' || operator === '**') {
    const bits = (value: bigint): number => (value < 0n ? -value : value).toString(2).length - 1;
    checkLimit(
      'integerBits',
      operator === '*' ? bits(a) + bits(b) : bits(a) * Number(b),
      'The number of bits in an integer',
    );
    return operator === '*' ? a * b : a ** b;
  }
  const rest = ((a % b) + b) % b;
  return operator === '%' ? rest : (a - rest) / b;
}

function onOthers(operator: Operator, a: Value, b: Value): Value | undefined {
  if (operator === '%' && typeof a === 'string') return percentFormat(a, b);
  if (a instanceof Markup || b instanceof Markup) return asMarkup(operate(operator, escaped(a), escaped(b)));
  if (a instanceof MarkedText || b instanceof MarkedText) return operate(operator, unmarked(a), unmarked(b));
  if (a instanceof Range || b instanceof Range) return undefined;
  if (a instanceof PyObject || b instanceof PyObject) {
    const direct = a instanceof PyObject ? a.operate?.(operator, b, false) : undefined;
    return direct ?? (b instanceof PyObject ? b.operate?.(operator, a, true) : undefined);
  }
  if (operator === '+') return concatenate(a, b);
  if (operator !== '*') return undefined;
  return isNumeric(a) ? repeat(b, a) : repeat(a, b);
}

function concatenate(a: Value, b: Value): Value | undefined {
  if (typeof a === 'string' && typeof b === 'string') return checkedText(a + b);
  if (a instanceof Tuple && b instanceof Tuple) return new Tuple(joinItems(a.items, b.items));
  return Array.isArray(a) && Array.isArray(b) ? joinItems(a, b) : undefined;
}

function joinItems(a: readonly Value[], b: readonly Value[]): Value[] {
  checkLimit('items', a.length + b.length, 'The length of a list');
  return a.concat(b);
}

export function checkedText(text: string): string {
  checkLimit('characters', text.length, 'The length of a text');
  return text;
}

export function repeatText(text: string, count: number): string {
  checkLimit('characters', text.length * count, 'The length of a text');
  return text.repeat(Math.max(0, count));
}

function repeat(sequence: Value, times: Value): Value | undefined {
  if (!isNumeric(times) || times instanceof Float) return undefined;
  const count = Math.max(0, Number(times));
  if (typeof sequence === 'string') return repeatText(sequence, count);
  const items = sequenceItems(sequence);
  if (!items) return undefined;
  checkLimit('items', items.length * count, 'The length of a list');
  const repeated = Array.from({ length: items.length * count }, (_, index) => items[index % items.length] ?? null);
  return sequence instanceof Tuple ? new Tuple(repeated) : repeated;
}
