import { UnderstudyError } from '../../errors/error.ts';
import { asNumber, negate } from '../../values/arithmetic.ts';
import { fault } from '../../values/fault.ts';
import { formatValue } from '../../values/format-spec.ts';
import { isNegative, isNumeric, roundFloat, scaleAndRound, toDouble, toInt } from '../../values/number.ts';
import { log, log10, power } from '../../values/powers.ts';
import { toStr, typeName } from '../../values/repr.ts';
import { expectInt, expectNumber, expectText, optional } from '../../values/signature.ts';
import { formatSize, parseSize } from '../../values/sizes.ts';
import { truthy } from '../../values/truth.ts';
import { Float, type Value } from '../../values/value.ts';
import { type Context, contextual, type PluginTable, pure } from '../context.ts';
import { toFloat } from './basics.ts';

function round(value: Value, precision: Value = 0, method: Value = 'common'): Value {
  if (!isNumeric(value)) throw fault(`type ${typeName(value)} doesn't define __round__ method`, value);
  if (precision === null && method === 'common')
    return toInt(BigInt(value instanceof Float ? roundFloat(value.value, 0) : value));
  const digits = expectInt(precision);
  if (method === 'ceil' || method === 'floor')
    return new Float(Math[method](toDouble(value) * 10 ** digits) / 10 ** digits + 0);
  if (method !== 'common') throw fault('method must be common, ceil or floor');
  if (value instanceof Float) return new Float(roundFloat(value.value, digits));
  const places = Math.min(Math.max(0, -digits), String(value).length + 1);
  return toInt(scaleAndRound(BigInt(value), -places) * 10n ** BigInt(places));
}

/** A function of floats, with the message that Ansible gives for an operand which is no number. */
function real(name: string, operands: readonly Value[], compute: (...numbers: number[]) => number): Float {
  const stray = operands.find((operand) => !isNumeric(operand));
  if (stray !== undefined)
    throw fault(`${name}() can only be used on numbers: must be real number, not ${typeName(stray)}`, stray);
  const result = compute(...operands.map(expectNumber));
  if (!Number.isFinite(result)) throw fault(`${name}(): math domain error`);
  return new Float(result);
}

function fileSize(value: Value, binary?: Value): string {
  const size = toFloat(value);
  if (size === undefined) throw fault(`could not convert to float: ${toStr(value)}`);
  const base = truthy(binary) ? 1024 : 1000;
  if (size < base) return size === 1 ? '1 Byte' : `${Number.isFinite(size) ? BigInt(Math.trunc(size)) : size} Bytes`;
  const units = [...'KMGTPEZY'].map((letter) => (truthy(binary) ? `${letter}iB` : `${letter.replace('K', 'k')}B`));
  const index = units.findIndex((_, at) => size < base ** (at + 2) || at === units.length - 1);
  return `${formatValue(new Float(size / base ** (index + 1)), '.1f')} ${units[index]}`;
}

/** From 2.19 no other numbers and units are taken. */
const EXACT_UNIT =
  /^\d*\.?\d+\s*(?:[BKMGTPEZY]|[KMGTPEZY]B|(?:kilo|mega|giga|tera|peta|exa|zetta|yotta)?b(?:yte|it))?\s*$/i;

function humanToBytes({ environment }: Context, size: Value, unit?: Value, isBits?: Value): Value {
  try {
    if (environment.dialect.revisedPlugins && !EXACT_UNIT.test(toStr(size))) throw fault('unknown unit');
    return parseSize(toStr(size), { defaultUnit: optional(unit, toStr), isBits: truthy(isBits) });
  } catch (error) {
    if (error instanceof UnderstudyError && error.code === 'template')
      throw error.withMessage(`human_to_bytes() can't interpret following string: ${toStr(size)}`);
    throw error;
  }
}

export const NUMBER_FILTERS: PluginTable = {
  abs: pure('x', (value) =>
    isNegative(toDouble(asNumber('abs()', value))) ? negate(value) : asNumber('abs()', value),
  ),
  filesizeformat: pure('value binary?', fileSize),
  human_readable: pure('size isbits? unit?', (size, isBits, unit) => {
    if (!isNumeric(size))
      throw fault(`human_readable() failed on bad input: expected a number, not ${typeName(size)}`, size);
    return formatSize(toDouble(size), { isBits: truthy(isBits), unit: optional(unit, expectText) });
  }),
  human_to_bytes: contextual('size default_unit? isbits?', humanToBytes),
  log: pure('x base?', (x, base = new Float(Math.E)) =>
    real('log', [x, base], (a = 0, b = 0) => (b === 10 ? log10(a) : b === 0 ? Number.NaN : log(a) / log(b))),
  ),
  pow: pure('x y', (x, y) => real('pow', [x, y], power)),
  root: pure('x base?', (x, base = 2) =>
    real('root', [x, base], (a = 0, b = 0) => (b === 2 ? Math.sqrt(a) : b === 0 ? Number.NaN : power(a, 1 / b))),
  ),
  round: pure('value precision? method?', round),
};
