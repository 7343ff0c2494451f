import { equals } from '../../values/compare.ts';
import { parseFloatText, parseInteger } from '../../values/convert.ts';
import { fault } from '../../values/fault.ts';
import { attributeOf } from '../../values/methods/attribute.ts';
import { isInt, isNumeric, toDouble, toInt } from '../../values/number.ts';
import { toStr, typeName } from '../../values/repr.ts';
import { truthy } from '../../values/truth.ts';
import { Float, MarkedText, type Value } from '../../values/value.ts';
import { aliased, type Context, contextual, type PluginTable, pure } from '../context.ts';
import { keptText } from '../runtime/marks.ts';
import { unrolled } from '../runtime/values.ts';
import { Blank, expectPresent, isUndefined, Missing, Undefined, undefinedMember } from '../undefined.ts';

/** A number, or text that spells one. */
export function toFloat(value: Value): number | undefined {
  expectPresent(value);
  if (typeof value === 'string' || value instanceof MarkedText) return parseFloatText(toStr(value));
  return isNumeric(value) ? toDouble(value) : undefined;
}

function int(value: Value, fallback: Value = 0, base: Value = 10): Value {
  if (typeof value === 'number' || typeof value === 'bigint') return value;
  const exact = typeof value === 'string' && isInt(base) ? parseInteger(value, Number(base)) : undefined;
  if (exact !== undefined) return exact;
  const float = toFloat(value);
  return float !== undefined && Number.isFinite(float) ? toInt(BigInt(Math.trunc(float))) : fallback;
}

function bool({ environment, noLog }: Context, value: Value): Value {
  const { revisedPlugins } = environment.dialect;
  if (typeof value === 'boolean' || (value === null && !revisedPlugins)) return value;
  const word = typeof value === 'string' ? value.toLowerCase() : value;
  const isTrue = ['yes', 'on', '1', 'true', 1].some((each) => equals(word, each));
  if (
    revisedPlugins &&
    !isTrue &&
    !['no', 'off', '0', 'false', 0].includes(typeof word === 'object' ? '' : toStr(word))
  ) {
    const shown = noLog ? '' : `${toStr(value)} `;
    environment.deprecate(`The \`bool\` filter coerced invalid value ${shown}(${typeName(value)}) to False.`);
  }
  return isTrue;
}

function orDefault({ environment }: Context, value: Value, fallback: Value = '', orFalse: Value = false): Value {
  if (environment.dialect.revisedPlugins && typeof orFalse !== 'boolean')
    throw fault(`The 'boolean' argument must be of type 'bool', not '${typeName(orFalse)}'.`, orFalse);
  const isKept = value instanceof Blank && environment.dialect.revisedPlugins;
  return unrolled((isUndefined(value) && !isKept) || (truthy(orFalse) && !truthy(value)) ? fallback : value);
}

function mandatory(value: Value, message: Value = null): Value {
  if (!isUndefined(value)) return unrolled(value);
  const name = /^(?:.* has no attribute )?('[^']*')(?: is undefined)?$/.exec(value.error().message)?.[1];
  throw fault(message === null ? `Mandatory variable ${name ? `${name} ` : ''} not defined.` : toStr(message));
}

function typeDebug({ environment }: Context, value: Value): string {
  if (!(value instanceof Missing) || value instanceof Blank || !environment.dialect.defersErrors)
    return typeName(value);
  return value instanceof Undefined ? 'UndefinedMarker' : 'CapturedExceptionMarker';
}

/** Defaults, conversions between types, and choices. */
export const BASIC_FILTERS: PluginTable = {
  ...aliased('default d', contextual('value default_value? boolean?', orDefault)),
  attr: pure('obj name', (owner, name) => {
    const found = attributeOf(owner, toStr(name));
    if (found !== undefined) return found;
    return owner instanceof Missing ? owner : undefinedMember(owner, name);
  }),
  bool: contextual('a', bool),
  float: pure('value default?', (value, fallback = new Float(0)) => {
    const float = toFloat(value);
    return float === undefined ? fallback : new Float(float);
  }),
  int: pure('value default? base?', int),
  mandatory: pure('a msg?', mandatory),
  string: contextual('value', ({ environment: { dialect } }, value) =>
    value instanceof MarkedText && dialect.revisedPlugins ? value : keptText(toStr(value), dialect),
  ),
  ternary: pure('value true_val false_val none_val?', (value, ifTrue, ifFalse, ifNone = null) => {
    if (value === null && ifNone !== null) return ifNone;
    return unrolled(truthy(value) ? ifTrue : ifFalse);
  }),
  type_debug: contextual('obj', typeDebug),
};
