import { itemOf, missingKey } from './collections.ts';
import { DateTime } from './datetime.ts';
import { fault } from './fault.ts';
import { formatValue } from './format-spec.ts';
import { convertToText } from './percent-format.ts';
import { typeName } from './repr.ts';
import { strftime } from './strftime.ts';
import { PyObject, type Value } from './value.ts';

const FIELD = /\{\{|\}\}|\{([^{}!:.[]*)((?:\.\w+|\[[^\]]+\])*)(?:!([rsa]))?(?::((?:[^{}]|\{[^{}]*\})*))?\}|[{}]/g;

const keyOf = (text: string): Value => (/^\d+$/.test(text) ? Number(text) : text);

/** Python's `str.format`. */
export function braceFormat(format: string, args: readonly Value[], named: Value): string {
  let automatic = 0;
  const fill = (text: string): string =>
    text.replace(FIELD, (whole, name?: string, path = '', conversion?: string, spec = '') => {
      if (whole === '{{' || whole === '}}') return whole.charAt(0);
      if (name === undefined) throw fault(`Single '${whole}' encountered in format string`);
      const value = follow(argument(name === '' ? automatic++ : keyOf(name), args, named), path);
      if (value instanceof DateTime && spec && !conversion) return strftime(spec, value.civil);
      return formatValue(conversion ? convertToText(value, conversion) : value, fill(spec));
    });
  return fill(format);
}

function argument(key: Value, args: readonly Value[], named: Value): Value {
  const value = typeof key === 'number' ? args[key] : itemOf(named, key);
  if (value !== undefined) return value;
  throw typeof key === 'number'
    ? fault(`Replacement index ${key} out of range for positional args tuple`)
    : missingKey(key);
}

function follow(start: Value, path: string): Value {
  let value = start;
  for (const [, attribute, key = ''] of path.matchAll(/\.(\w+)|\[([^\]]+)\]/g)) {
    const owner: Value = value;
    const next =
      attribute === undefined
        ? itemOf(owner, keyOf(key))
        : owner instanceof PyObject
          ? owner.attribute?.(attribute)
          : undefined;
    if (next === undefined)
      throw attribute ? fault(`'${typeName(owner)}' object has no attribute '${attribute}'`) : missingKey(key);
    value = next;
  }
  return value;
}
