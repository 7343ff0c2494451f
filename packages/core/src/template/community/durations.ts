import { operate } from '../../values/arithmetic.ts';
import { fault } from '../../values/fault.ts';
import { roundFloat, toInt } from '../../values/number.ts';
import { expectNumber, expectText } from '../../values/signature.ts';
import { split } from '../../values/strings.ts';
import { Float, type Value } from '../../values/value.ts';
import { type PluginTable, pure } from '../context.ts';

const DAY = 86_400_000;
const DECIMALS = 12;

interface Unit {
  readonly symbol: string;
  /** Each may also be written in the plural. The first names the filter. */
  readonly words: readonly string[];
  readonly milliseconds: number;
}

function unitsWith(daysInYear: number, daysInMonth: number): Unit[] {
  return [
    { symbol: 'ms', words: ['millisecond', 'msecond', 'msec'], milliseconds: 1 },
    { symbol: 's', words: ['second', 'sec'], milliseconds: 1000 },
    { symbol: 'm', words: ['minute', 'min'], milliseconds: 60_000 },
    { symbol: 'h', words: ['hour'], milliseconds: 3_600_000 },
    { symbol: 'd', words: ['day'], milliseconds: DAY },
    { symbol: 'w', words: ['week'], milliseconds: 7 * DAY },
    { symbol: 'mo', words: ['month'], milliseconds: daysInMonth * DAY },
    { symbol: 'y', words: ['year'], milliseconds: daysInYear * DAY },
  ];
}

function lengthOf(name: string, units: readonly Unit[]): Value {
  const unit = units.find(({ symbol, words }) => symbol === name || words.includes(name.replace(/s+$/, '')));
  if (!unit) throw fault(`'${name}' is not a unit of time. These are: ${units.map(({ symbol }) => symbol).join(', ')}`);
  return Number.isInteger(unit.milliseconds) ? unit.milliseconds : new Float(unit.milliseconds);
}

/** A duration such as `1h 30m`, as a number of some unit. */
function convert(duration: Value, unit: Value = 'ms', year: Value = 365, month: Value = 30): Value {
  if (duration === '0') return 0;
  const units = unitsWith(expectNumber(year), expectNumber(month));
  const divisor = lengthOf(expectText(unit), units);
  let total: Value = 0;
  for (const part of split(expectText(duration))) {
    const [, count, name] = /^(-?\d+)(\w+)/.exec(part) ?? [];
    if (count === undefined || name === undefined) throw fault(`'${part}' is not a number followed by a unit of time`);
    total = operate('+', total, operate('*', toInt(BigInt(count)), lengthOf(name, units)));
  }
  return new Float(roundFloat(expectNumber(operate('/', total, divisor)), DECIMALS));
}

export const DURATION_FILTERS: PluginTable = {
  to_time_unit: pure('human_time unit? year? month?', convert),
  ...Object.fromEntries(
    unitsWith(0, 0).map(({ symbol, words }) => [
      `to_${words[0]}s`,
      pure('human_time year? month?', (duration, year, month) => convert(duration, symbol, year, month)),
    ]),
  ),
};
