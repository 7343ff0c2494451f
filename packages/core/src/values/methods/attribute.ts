import { Bytes } from '../bytes.ts';
import { DateTime, TimeDelta } from '../datetime.ts';
import { decodeStrictly } from '../encodings.ts';
import { fault } from '../fault.ts';
import { asMarkup, escaped, Markup } from '../markup.ts';
import { floatHex, type Int, isInt } from '../number.ts';
import { allowKeywords, type Callable, expectInt, expectText, optional, PyFunction, signed } from '../signature.ts';
import { isoWeekday, strftime } from '../strftime.ts';
import { Float, Mapping, MarkedText, PyObject, Tuple, type Value } from '../value.ts';
import {
  DICT_METHODS,
  DICT_MUTATORS,
  LIST_METHODS,
  LIST_MUTATORS,
  MAPPING_METHODS,
  SEQUENCE_METHODS,
} from './containers.ts';
import { TEXT_METHODS } from './text.ts';

type Methods<Self> = Readonly<Record<string, Callable<Self>>>;

const DATE_METHODS: Methods<DateTime> = {
  date: signed('', (time) => DateTime.of(time.fields.slice(0, 3))),
  isoformat: signed('sep?', (time, separator = 'T') => time.isoformat(expectText(separator))),
  isoweekday: signed('', (time) => isoWeekday(time.civil.clock)),
  replace: (time, args, keywords) => {
    if (args.length > 0) throw fault("The parts of a date must be given by name, as in 'replace(year=2030)'");
    allowKeywords(keywords, 'year', 'month', 'day', 'hour', 'minute', 'second', 'microsecond');
    return time.replace((field) => optional(keywords.get(field), expectInt));
  },
  strftime: signed('format', (time, format) => strftime(expectText(format), time.civil)),
  timestamp: signed('', (time) => new Float(time.timestamp)),
  weekday: signed('', (time) => isoWeekday(time.civil.clock) - 1),
};

const DELTA_METHODS: Methods<TimeDelta> = { total_seconds: signed('', (delta) => new Float(delta.totalSeconds)) };
const FLOAT_METHODS: Methods<Float> = {
  hex: signed('', ({ value }) => floatHex(value)),
  is_integer: signed('', ({ value }) => Number.isInteger(value)),
};
const INT_METHODS: Methods<Int> = {
  bit_length: signed('', (int) => int.toString(2).replace(/^-|^0$/, '').length),
  is_integer: signed('', () => true),
};
const BYTES_METHODS: Methods<Bytes> = {
  decode: signed('encoding? errors?', ({ buffer }, encoding = 'utf-8', errors = 'strict') =>
    decodeStrictly(buffer, expectText(encoding), expectText(errors)),
  ),
  hex: signed('', ({ buffer }) => buffer.toString('hex')),
};

function bind<Self>(methods: Methods<Self>, self: Self, name: string): PyFunction | undefined {
  const method = Object.hasOwn(methods, name) ? methods[name] : undefined;
  return method && new PyFunction(name, (args, keywords) => method(self, args, keywords));
}

/** Those that put their arguments into the text escape them. */
function markupMethod({ text }: Markup, name: string): Value | undefined {
  const method = bind<string>(TEXT_METHODS, text, name);
  const firstEscaped = ['format', 'join'].includes(name) ? 0 : /^(replace|center|[lr]just)$/.test(name) ? 1 : Infinity;
  const prepared = (arg: Value, index: number): Value => (index < firstEscaped ? arg : escaped(arg));
  return method && new PyFunction(name, (args, keywords) => asMarkup(method.call(args.map(prepared), keywords)));
}

/** Python's `getattr`. Only the tables here are consulted, so no name reaches a JavaScript prototype. */
export function attributeOf(value: Value, name: string): Value | undefined {
  if (value instanceof Map) return bind(DICT_METHODS, value, name);
  if (typeof value === 'string') return bind<string>(TEXT_METHODS, value, name);
  if (value instanceof Markup) return markupMethod(value, name);
  if (value instanceof MarkedText) return attributeOf(value.text, name);
  if (Array.isArray(value)) return bind(LIST_METHODS, value, name);
  if (value instanceof Tuple) return value.field(name) ?? bind(SEQUENCE_METHODS, value.items, name);
  if (value instanceof Float) return bind(FLOAT_METHODS, value, name);
  if (typeof value === 'boolean') return bind<Int>(INT_METHODS, Number(value), name);
  if (isInt(value)) return bind(INT_METHODS, value, name);
  if (value instanceof Mapping) return bind(MAPPING_METHODS, value, name);
  if (value instanceof Bytes) return bind(BYTES_METHODS, value, name);
  if (value instanceof DateTime) return value.attribute(name) ?? bind(DATE_METHODS, value, name);
  if (value instanceof TimeDelta) return value.attribute(name) ?? bind(DELTA_METHODS, value, name);
  return value instanceof PyObject ? value.attribute?.(name) : undefined;
}

/** Whether this names a method of text or containers that leaves its object as it was. */
export function isPureMethod(name: string): boolean {
  const isIn = (methods: object): boolean => Object.hasOwn(methods, name);
  return [TEXT_METHODS, LIST_METHODS, DICT_METHODS].some(isIn) && ![LIST_MUTATORS, DICT_MUTATORS].some(isIn);
}
