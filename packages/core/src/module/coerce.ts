import { parseBoolean } from '../values/convert.ts';
import { fromJson } from '../values/json.ts';
import { literalEval } from '../values/literal.ts';
import { toStr, typeName } from '../values/repr.ts';
import { type Dict, Float, isDict, Tuple, type Value } from '../values/value.ts';
import type { ParameterSchema } from './schema.ts';

export type ParameterType = NonNullable<ParameterSchema['type']>;

/** Ansible's names for the types, as its messages and role argument specs have them. */
export const ANSIBLE_TYPE_NAMES: Readonly<Record<ParameterType, string>> = {
  string: 'str',
  boolean: 'bool',
  integer: 'int',
  number: 'float',
  array: 'list',
  object: 'dict',
};

const COERCIONS: Readonly<Record<ParameterType, (value: Value) => Value | undefined>> = {
  string: toStr,
  boolean: parseBoolean,
  integer: toInteger,
  number: toNumber,
  array: toList,
  object: toDictionary,
};

/** The value as Ansible would hand it to a parameter of this type, or undefined if it cannot be one. */
export function coerce(value: Value, type: ParameterType): Value | undefined {
  return COERCIONS[type](value);
}

/** Why `coerce` refused, in the words that follow "we were unable to convert to TYPE:". */
export function whyNot(value: Value, type: ParameterType): string {
  if (type === 'boolean' && (typeof value === 'string' || typeof value === 'number')) {
    return `The value '${value}' is not a valid boolean.  Valid booleans include: yes, no, true, false, on, off, y, n, t, f, 1, 0`;
  }
  if (type === 'string') return `'${toStr(value)}' is not a string and conversion is not allowed`;
  if (type === 'object' && typeof value === 'string') return 'dictionary requested, could not parse JSON or key=value';
  return `<class '${typeName(value)}'> cannot be converted to ${type === 'integer' ? 'an' : 'a'} ${ANSIBLE_TYPE_NAMES[type]}`;
}

function toInteger(value: Value): number | undefined {
  const number = toNumber(value);
  return number !== undefined && Number.isInteger(number) ? number : undefined;
}

function toNumber(value: Value): number | undefined {
  if (value instanceof Float) return value.value;
  if (typeof value === 'number' || typeof value === 'bigint' || typeof value === 'boolean') return Number(value);
  const isNumeral = typeof value === 'string' && /^\s*[-+]?(\d[\d_]*\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i.test(value);
  return isNumeral ? Number(value.replaceAll('_', '')) : undefined;
}

function toList(value: Value): Value[] | undefined {
  if (Array.isArray(value)) return value;
  if (value instanceof Tuple) return [...value.items];
  if (typeof value === 'string') return value.split(',');
  return toNumber(value) === undefined ? undefined : [toStr(value)];
}

function toDictionary(value: Value): Dict | undefined {
  if (typeof value !== 'string') return isDict(value) ? value : undefined;
  if (!value.startsWith('{')) return value.includes('=') ? parsePairs(value) : undefined;
  let parsed: Value | undefined;
  try {
    parsed = fromJson(value);
  } catch {
    parsed = literalEval(value);
  }
  return isDict(parsed) ? parsed : undefined;
}

/** `a=1, b="two words"`: pairs that commas or spaces separate. */
function parsePairs(text: string): Dict | undefined {
  const pairs: Dict = new Map();
  for (const field of text.match(/(?:\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^, ])+/gs) ?? []) {
    const plain = field.replace(/\\(.)|"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'/gs, (_, escaped, double, single) => {
      return escaped ?? (double ?? single).replace(/\\(.)/gs, '$1');
    });
    const equals = plain.indexOf('=');
    if (equals < 0) return undefined;
    pairs.set(plain.slice(0, equals), plain.slice(equals + 1));
  }
  return pairs;
}
