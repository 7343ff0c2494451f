import { isMapping, itemOf, missingKey } from './collections.ts';
import { fault } from './fault.ts';
import { type FormatSpec, formatNumber, padText } from './format-spec.ts';
import { isNumeric, toInt } from './number.ts';
import { hexEscape, repr, toStr, typeName } from './repr.ts';
import { expectInt } from './signature.ts';
import { sliceText } from './strings.ts';
import { Float, PyObject, Range, Tuple, type Value } from './value.ts';

const FIELD = /%(?:\(([^)]*)\))?([-+ #0]*)(\*|\d*)(?:\.(\*|\d*))?[hlL]?(.?)/gs;

/** Python's `format % values`. */
export function percentFormat(format: string, values: Value): string {
  const queue = values instanceof Tuple && !(values instanceof Range) ? [...values.items] : [values];
  const next = (): Value => {
    const value = queue.shift();
    if (value === undefined) throw fault('not enough arguments for format string');
    return value;
  };
  const amount = (text: string): number => (text === '*' ? expectInt(next()) : Number(text));

  const result = format.replace(
    FIELD,
    (whole, key: string | undefined, flags: string, width: string, precision: string | undefined, type: string) => {
      if (whole === '%%') return '%';
      if (values instanceof PyObject) values.assertDefined?.();
      if (type === '') throw fault('incomplete format');
      const spec = {
        ...specOf(flags, amount(width), type),
        precision: precision === undefined ? undefined : amount(precision),
      };
      return formatField(key === undefined ? next() : member(values, key), type, spec);
    },
  );
  // Whatever has members, as an undefined value seems to, need not be used.
  const hasMembers = isMapping(values) || Array.isArray(values) || (values instanceof PyObject && values.assertDefined);
  if (queue.length > 0 && !hasMembers) throw fault('not all arguments converted during string formatting', values);
  return result;
}

/** The conversions `s`, `r` and `a`. */
export function convertToText(value: Value, conversion: string): string {
  if (conversion === 's') return toStr(value);
  return conversion === 'r' ? repr(value) : repr(value).replace(/[^\0-\x7f]/gu, hexEscape);
}

function member(values: Value, key: string): Value {
  if (!isMapping(values)) throw fault('format requires a mapping', values);
  const value = itemOf(values, key);
  if (value === undefined) throw missingKey(key);
  return value;
}

function specOf(flags: string, width: number, type: string): FormatSpec {
  const left = flags.includes('-') || width < 0;
  const zeros = !left && flags.includes('0') && !'srac'.includes(type);
  return {
    ...(zeros ? { fill: '0', align: '=' } : { align: left ? '<' : '>' }),
    sign: ['+', ' '].find((flag) => flags.includes(flag)),
    alternate: flags.includes('#'),
    width: Math.abs(width),
    type: 'iu'.includes(type) ? 'd' : type,
  };
}

function formatField(value: Value, type: string, spec: FormatSpec): string {
  if ('sra'.includes(type)) return padText(sliceText(convertToText(value, type), 0, spec.precision), spec);
  if (type === 'c' && typeof value === 'string') return padText(value, spec);
  if (!'diuoxXeEfFgGc'.includes(type)) throw fault(`unsupported format character '${type}'`);
  const needsInteger = 'oxXc'.includes(type);
  if (!isNumeric(value) || (needsInteger && value instanceof Float)) {
    throw fault(
      `%${type} format: ${needsInteger ? 'an integer' : 'a real number'} is required, not ${typeName(value)}`,
      value,
    );
  }
  return formatNumber(
    spec.type === 'd' && value instanceof Float ? toInt(BigInt(Math.trunc(value.value))) : value,
    spec,
  );
}
