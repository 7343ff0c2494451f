import { floatText } from './number.ts';
import { Float, PyObject, Range, Tuple, type Value } from './value.ts';

const SHORT_ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '\\': '\\\\' };
const PLAIN_ASCII = /^[ -&(-[\]-~]*$/;

/** Python's `str(value)`. */
export function toStr(value: Value): string {
  if (typeof value === 'string') return value;
  return (value instanceof PyObject ? value.str?.() : undefined) ?? repr(value);
}

/** Python's `repr(value)`. */
export function repr(value: Value): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (value === null) return 'None';
  if (typeof value !== 'object') return String(value);
  if (Array.isArray(value)) return `[${value.map(member).join(', ')}]`;
  if (value instanceof Map) return `{${Array.from(value, ([k, v]) => `${repr(k)}: ${member(v)}`).join(', ')}}`;
  if (value instanceof Float) return floatText(value.value);
  if (value instanceof Range) return `range(${value.bounds.join(', ')})`;
  if (value instanceof Tuple) return `(${value.items.map(member).join(', ')}${value.items.length === 1 ? ',' : ''})`;
  return value.repr();
}

/** Ansible prints an undefined member by its class's name, which would end up in files unnoticed. Here it fails. */
function member(value: Value): string {
  if (value instanceof PyObject) value.assertDefined?.();
  return repr(value);
}

/** The name of the value's Python type. */
export function typeName(value: Value): string {
  if (typeof value === 'string') return 'str';
  if (typeof value === 'boolean') return 'bool';
  if (value === null) return 'NoneType';
  if (typeof value !== 'object') return 'int';
  if (Array.isArray(value)) return 'list';
  if (value instanceof Map) return 'dict';
  if (value instanceof Float) return 'float';
  if (value instanceof Range) return 'range';
  return value instanceof Tuple ? 'tuple' : value.typeName;
}

/** One character as `\xNN`, `\uNNNN` or `\UNNNNNNNN`. */
export function hexEscape(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16);
  if (hex.length <= 2) return `\\x${hex.padStart(2, '0')}`;
  return hex.length <= 4 ? `\\u${hex.padStart(4, '0')}` : `\\U${hex.padStart(8, '0')}`;
}

function quote(text: string): string {
  if (PLAIN_ASCII.test(text)) return `'${text}'`;
  const mark = text.includes("'") && !text.includes('"') ? '"' : "'";
  const body = text.replace(/[^ -[\]-~]/gu, (each) => {
    return SHORT_ESCAPES[each] ?? (/[\p{C}\p{Z}]/u.test(each) ? hexEscape(each) : each);
  });
  return mark + body.replaceAll(mark, `\\${mark}`) + mark;
}
