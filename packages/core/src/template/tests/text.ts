import { messageOf } from '../../errors/error.ts';
import { Bytes, toText } from '../../values/bytes.ts';
import { contains, isIterable } from '../../values/collections.ts';
import { fault } from '../../values/fault.ts';
import { isString } from '../../values/marked.ts';
import { toStr } from '../../values/repr.ts';
import { truthy } from '../../values/truth.ts';
import type { Value } from '../../values/value.ts';
import { compareLoose, comparePep440, compareSemantic, compareStrict } from '../../values/version.ts';
import { aliased, type Context, contextual, type Plugin, type PluginTable, pure } from '../context.ts';
import { findMatches, patternOf } from '../filters/regex.ts';
import { Blank, Missing } from '../undefined.ts';

/** The orders, as signs, that each operator accepts. */
const OPERATORS = new Map(
  Object.entries({
    '== = eq': [0],
    '< lt': [-1],
    '<= le': [-1, 0],
    '> gt': [1],
    '>= ge': [0, 1],
    '!= <> ne': [-1, 1],
  }).flatMap(([names, signs]) => names.split(' ').map((name) => [name, signs] as const)),
);
const SCHEMES = new Map(
  Object.entries({
    loose: compareLoose,
    strict: compareStrict,
    semver: compareSemantic,
    semantic: compareSemantic,
    pep440: comparePep440,
  }),
);

function version(
  value: Value,
  other: Value,
  operator: Value = 'eq',
  strict: Value = null,
  type: Value = null,
): boolean {
  if (strict !== null && type !== null) throw fault("Cannot specify both 'strict' and 'version_type'");
  if (!truthy(value)) throw fault('Input version value cannot be empty');
  if (!truthy(other)) throw fault('Version parameter to compare against cannot be empty');
  const choices = (table: Map<string, unknown>): string => [...table.keys()].map((name) => `'${name}'`).join(', ');
  const [order, signs] = [
    SCHEMES.get(truthy(strict) ? 'strict' : truthy(type) ? toStr(type) : 'loose'),
    OPERATORS.get(toStr(operator)),
  ];
  if (!order) throw fault(`Invalid version type (${toStr(type)}). Must be one of ${choices(SCHEMES)}`);
  if (!signs) throw fault(`Invalid operator type (${toStr(operator)}). Must be one of ${choices(OPERATORS)}`);
  try {
    return signs.includes(Math.sign(order(toStr(value), toStr(other))));
  } catch (error) {
    throw fault(`Version comparison failed: ${messageOf(error)}`);
  }
}

function matches(
  context: Context,
  value: Value,
  source: Value = '',
  ignoreCase?: Value,
  multiline?: Value,
  how: Value = 'search',
): boolean {
  if (how !== 'search' && how !== 'match' && how !== 'fullmatch') throw fault(`Invalid match_type '${toStr(how)}'`);
  return findMatches(context, patternOf(context, source, ignoreCase, multiline), toText(value), how).length > 0;
}

const matching = (how: string): Plugin =>
  contextual('value pattern? ignorecase? multiline?', (context, value, source, ignoreCase, multiline) =>
    matches(context, value, source, ignoreCase, multiline, how),
  );

const schemeOf = (value: Value): string => /^([a-z][a-z\d+.-]*):/i.exec(toStr(value))?.[1]?.toLowerCase() ?? '';

/** Ansible takes any error in these tests for false, even that of an undefined value. */
function isUri(value: Value, schemes: Value = null): boolean {
  if ([value, schemes].some((each) => each instanceof Missing && !(each instanceof Blank))) return false;
  if (value instanceof Bytes) return !truthy(schemes);
  if (!isString(value) && truthy(value)) return false;
  return !truthy(schemes) || (isIterable(schemes) && contains(schemes, schemeOf(value)));
}

export const TEXT_TESTS: PluginTable = {
  ...aliased('version version_compare', pure('value version operator? strict? version_type?', version)),
  match: matching('match'),
  regex: contextual('value pattern? ignorecase? multiline? match_type?', matches),
  search: matching('search'),
  uri: pure('value schemes?', isUri),
  url: pure(
    'value schemes?',
    (value, schemes) => isUri(value, schemes) && /^(?:file:|(?:[a-z][a-z\d+.-]*:)?\/\/[^/?#])/i.test(toStr(value)),
  ),
  urn: pure('value', (value) => isUri(value, ['urn'])),
};
