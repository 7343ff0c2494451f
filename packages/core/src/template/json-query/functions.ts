import { negate, operate } from '../../values/arithmetic.ts';
import { asDict, contains, dictFrom, isMapping, iterate, length, sorted } from '../../values/collections.ts';
import { compare } from '../../values/compare.ts';
import { parseFloatText, parseInteger } from '../../values/convert.ts';
import { fault } from '../../values/fault.ts';
import { toJson } from '../../values/json.ts';
import { isNumeric } from '../../values/number.ts';
import { toStr } from '../../values/repr.ts';
import { expectNumber } from '../../values/signature.ts';
import { reverseText } from '../../values/strings.ts';
import { Float, MarkedText, PyObject, type Value } from '../../values/value.ts';

/** `&expression`. */
export class Reference extends PyObject {
  readonly typeName = 'expref';

  constructor(readonly apply: (item: Value) => Value) {
    super();
  }

  repr(): string {
    return '&expression';
  }
}

/** To JMESPath a tuple is no array. */
export function arrayOf(value: Value): readonly Value[] | undefined {
  return Array.isArray(value) ? value : undefined;
}

/** JMESPath's name for a value's type. */
export function typeOf(value: Value): string {
  if (value === null) return 'null';
  if (typeof value === 'string' || typeof value === 'boolean') return typeof value;
  if (value instanceof MarkedText) return 'string';
  if (isNumeric(value)) return 'number';
  if (isMapping(value)) return 'object';
  if (value instanceof PyObject) value.assertDefined?.();
  return arrayOf(value) ? 'array' : value instanceof Reference ? 'expref' : 'unknown';
}

function fits(value: Value, types: string): boolean {
  return types.split('|').some((type) => {
    if (!type.endsWith('[]')) return type === 'any' || type === typeOf(value);
    return arrayOf(value)?.every((item) => typeOf(item) === type.slice(0, -2));
  });
}

const invalid = (problem: string): Error => fault(`JMESPathError in json_query filter plugin:\n${problem}`);
const sum = (items: Value): Value => iterate(items).reduce((total, item) => operate('+', total, item), 0);
const ORDERED = 'number[]|string[]';

/** The key function of a reference, or the items themselves when there is none. */
function keyOf(items: Value, reference?: Value): (item: Value) => Value {
  if (!(reference instanceof Reference)) return (item) => item;
  if (!fits(iterate(items).map(reference.apply), ORDERED))
    throw invalid('the keys to order by must be all numbers or all strings');
  return reference.apply;
}

const sort = (items: Value, reference?: Value): Value => sorted(iterate(items), keyOf(items, reference));
const least = (items: Value, reference?: Value): Value => sorted(iterate(items), keyOf(items, reference))[0] ?? null;
const greatest = (items: Value, reference?: Value): Value =>
  sorted(iterate(items), keyOf(items, reference), true)[0] ?? null;

function toNumber(value: Value): Value {
  if (typeof value !== 'string') return typeOf(value) === 'number' ? value : null;
  const float = parseFloatText(value);
  return parseInteger(value) ?? (float === undefined ? null : new Float(float));
}

/** Each function's parameter types, where `...` lets the last repeat, and its body. */
const FUNCTIONS = new Map<string, readonly [string, (...args: Value[]) => Value]>(
  Object.entries({
    abs: ['number', (x) => (compare(x, 0) < 0 ? negate(x) : x)],
    avg: ['number[]', (items) => (length(items) === 0 ? null : operate('/', sum(items), length(items)))],
    ceil: ['number', (x) => (x instanceof Float ? Math.ceil(expectNumber(x)) + 0 : x)],
    contains: ['array|string any', contains],
    ends_with: ['string string', (text, end) => toStr(text).endsWith(toStr(end))],
    floor: ['number', (x) => (x instanceof Float ? Math.floor(expectNumber(x)) + 0 : x)],
    join: ['string string[]', (separator, items) => iterate(items).join(toStr(separator))],
    keys: ['object', (object) => [...iterate(object)]],
    length: ['string|array|object', length],
    map: [
      'expref array',
      (reference, items) => (reference instanceof Reference ? iterate(items).map(reference.apply) : null),
    ],
    max: [ORDERED, greatest],
    max_by: ['array expref', greatest],
    merge: ['object...', (...objects) => new Map(objects.flatMap((object) => [...dictFrom(object)]))],
    min: [ORDERED, least],
    min_by: ['array expref', least],
    not_null: ['any...', (...values) => values.find((value) => value !== null) ?? null],
    reverse: [
      'array|string',
      (value) => (typeof value === 'string' ? reverseText(value) : iterate(value).toReversed()),
    ],
    sort: [ORDERED, sort],
    sort_by: ['array expref', sort],
    starts_with: ['string string', (text, start) => toStr(text).startsWith(toStr(start))],
    sum: ['number[]', sum],
    to_array: ['any', (value) => (Array.isArray(value) ? value : [value])],
    to_number: ['any', toNumber],
    to_string: ['any', (value) => (typeof value === 'string' ? value : toJson(value, { separators: [',', ':'] }))],
    type: ['any', typeOf],
    values: ['object', (object) => [...(asDict(object)?.values() ?? [])]],
  } satisfies Record<string, readonly [string, (...args: Value[]) => Value]>),
);

export function callFunction(name: string, args: readonly Value[]): Value {
  const [signature, body] = FUNCTIONS.get(name) ?? [];
  if (signature === undefined || !body) throw invalid(`Unknown function: ${name}()`);
  const types = signature.replace('...', '').split(' ');
  if (args.length < types.length || (args.length > types.length && !signature.endsWith('...'))) {
    throw invalid(`Expected ${types.length} argument(s) for function ${name}(), received ${args.length}`);
  }
  for (const [index, value] of args.entries()) {
    const wanted = types[Math.min(index, types.length - 1)] ?? 'any';
    if (!fits(value, wanted))
      throw invalid(
        `In function ${name}(), invalid type for value: ${toStr(value)}, expected ${wanted}, received: "${typeOf(value)}"`,
      );
  }
  return body(...args);
}
