import { DateTime } from '../../values/datetime.ts';
import { fault } from '../../values/fault.ts';
import { toStr } from '../../values/repr.ts';
import { expectText } from '../../values/signature.ts';
import { strftime } from '../../values/strftime.ts';
import { strptime } from '../../values/strptime.ts';
import { truthy } from '../../values/truth.ts';
import type { Value } from '../../values/value.ts';
import { type Context, contextual, type PluginTable, pure } from '../context.ts';
import { toFloat } from './basics.ts';

function formatInstant(context: Context, format: Value, given: Value = null, utc: Value = false): string {
  const seconds = given === null ? context.outside.now() : toFloat(given);
  if (seconds === undefined || !Number.isFinite(seconds))
    throw fault(`Invalid value for epoch value (${toStr(given)})`);
  const instant = new Date(seconds * 1000);
  const text = expectText(format);
  const offset = truthy(utc) ? 0 : -instant.getTimezoneOffset();
  // Looking up a zone's name is slow, and seldom needed.
  const zoneName =
    truthy(utc) || !text.includes('%Z')
      ? 'GMT'
      : instant.toLocaleString('en-US', { timeZoneName: 'short' }).split(' ').at(-1);
  return strftime(text, { clock: DateTime.at(seconds, truthy(utc)).civil.clock, offset, zoneName });
}

export const DATE_FILTERS: PluginTable = {
  strftime: contextual('string_format second? utc?', formatInstant),
  to_datetime: pure('string format?', (text, format = '%Y-%m-%d %H:%M:%S') =>
    strptime(expectText(text), expectText(format)),
  ),
};
