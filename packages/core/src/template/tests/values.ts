import { operate } from '../../values/arithmetic.ts';
import { contains, isIterable, isMapping, iterate, ValueSet } from '../../values/collections.ts';
import { compare, equals, expectHashable } from '../../values/compare.ts';
import { parseBoolean } from '../../values/convert.ts';
import { DictView } from '../../values/dict-view.ts';
import { isString, Secret } from '../../values/marked.ts';
import { Markup } from '../../values/markup.ts';
import { TEXT_METHODS } from '../../values/methods/text.ts';
import { isInt, isNumeric } from '../../values/number.ts';
import { toStr } from '../../values/repr.ts';
import { expectNumber, expectText, NO_KEYWORDS } from '../../values/signature.ts';
import { truthy } from '../../values/truth.ts';
import { Float, PyObject, type Value } from '../../values/value.ts';
import type { PluginKind } from '../api.ts';
import { aliased, contextual, type Plugin, type PluginTable, pure } from '../context.ts';
import { settle } from '../runtime/values.ts';
import { Blank, expectPresent, isUndefined, Missing } from '../undefined.ts';

const unary = (holds: (value: Value) => Value): Plugin => pure('value', holds);
const ordering = (operator: string, holds: (order: number) => boolean): Plugin =>
  pure('a b', (a, b) => holds(compare(a, b, operator)));
/** From 2.19 these tests, unlike the operators, fail for an undefined member of a list that they need not read. */
const equality = (wanted: boolean): Plugin =>
  contextual('a b', ({ environment }, a, b) => {
    if (environment.dialect.defersErrors) settle([a, b].filter(Array.isArray));
    return equals(a, b) === wanted;
  });
const leaves = (value: Value, divisor: Value, rest: number): boolean => equals(operate('%', value, divisor), rest);

function isSubset(a: Value, b: Value): boolean {
  const members = new ValueSet(iterate(b).map(expectHashable));
  return iterate(a)
    .map(expectHashable)
    .every((item) => members.has(item));
}

function isTruthy(value: Value, convert?: Value): boolean {
  return (truthy(convert) ? parseBoolean(value) : undefined) ?? truthy(value);
}

const namesPlugin = (kind: PluginKind): Plugin =>
  contextual('value', (context, name) => {
    // Up to 2.18, it is an error to ask for one that does not exist.
    if (!context.environment.dialect.revisedPlugins) context.plugin(kind, expectText(name));
    return context.hasPlugin(kind, toStr(name));
  });

/** Tests of a value's type, truth and order. */
export const VALUE_TESTS: PluginTable = {
  ...aliased('== eq equalto', equality(true)),
  ...aliased('!= ne', equality(false)),
  ...aliased(
    '< lt lessthan',
    ordering('<', (order) => order < 0),
  ),
  ...aliased(
    '<= le',
    ordering('<=', (order) => order <= 0),
  ),
  ...aliased(
    '> gt greaterthan',
    ordering('>', (order) => order > 0),
  ),
  ...aliased(
    '>= ge',
    ordering('>=', (order) => order >= 0),
  ),
  ...aliased(
    'nan isnan',
    unary((value) => expectPresent(value) instanceof Float && Number.isNaN(expectNumber(value))),
  ),
  ...aliased('subset issubset', pure('a b', isSubset)),
  ...aliased(
    'superset issuperset',
    pure('a b', (a, b) => isSubset(b, a)),
  ),
  all: unary((items) => iterate(items).every(truthy)),
  any: unary((items) => iterate(items).some(truthy)),
  boolean: unary((value) => typeof value === 'boolean'),
  callable: unary((value) => value instanceof PyObject && value.call !== undefined),
  contains: pure('seq value', contains),
  defined: unary((value) => !isUndefined(value)),
  divisibleby: pure('value num', (value, divisor) => leaves(value, divisor, 0)),
  // Jinja looks for a method, and an undefined value has every one.
  escaped: unary((value) => value instanceof Markup || (value instanceof Missing && !(value instanceof Blank))),
  even: unary((value) => leaves(value, 2, 0)),
  false: unary((value) => value === false),
  falsy: pure('value convert_bool?', (value, convert) => !isTruthy(value, convert)),
  filter: namesPlugin('filter'),
  float: unary((value) => value instanceof Float),
  in: pure('value seq', (value, items) => contains(items, value)),
  integer: unary(isInt),
  iterable: unary((value) => (value instanceof Missing ? iterate(value).length === 0 : isIterable(value))),
  lower: unary((value) => TEXT_METHODS.islower(toStr(value), [], NO_KEYWORDS)),
  mapping: unary(isMapping),
  none: unary((value) => value === null),
  number: unary(isNumeric),
  odd: unary((value) => leaves(value, 2, 1)),
  sameas: pure('value other', (a, b) => a === b),
  sequence: unary((value) =>
    value instanceof Missing ? value instanceof Blank : !(value instanceof DictView) && isIterable(value),
  ),
  string: unary(isString),
  test: namesPlugin('test'),
  true: unary((value) => value === true),
  truthy: pure('value convert_bool?', isTruthy),
  undefined: unary(isUndefined),
  vault_encrypted: unary((value) => settle(value) instanceof Secret),
  upper: unary((value) => TEXT_METHODS.isupper(toStr(value), [], NO_KEYWORDS)),
};
