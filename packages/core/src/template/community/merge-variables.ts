import { operate } from '../../values/arithmetic.ts';
import { itemOf, iterate } from '../../values/collections.ts';
import { compareText, equals } from '../../values/compare.ts';
import { fault } from '../../values/fault.ts';
import { toStr, typeName } from '../../values/repr.ts';
import { expectText } from '../../values/signature.ts';
import { type Dict, isDict, type Value } from '../../values/value.ts';
import type { Context, Plugin } from '../context.ts';
import { findMatches, patternOf } from '../filters/regex.ts';
import { Options } from '../lookups/options.ts';
import { settle } from '../runtime/values.ts';
import { expectChoice } from './operands.ts';

/** The variables of one host. */
interface Source {
  readonly names: Iterable<string>;
  read(name: string): Value | undefined;
}

/** Is told of a key to which two variables give different values. */
type OnClash = (path: string, earlier: Value, later: Value) => void;

/** For each pattern, the lists or the dicts whose names match it, merged in the order of those names. */
export const mergeVariables: Plugin = (context, terms, keywords) => {
  const options = new Options(keywords);
  const option = (name: string): Value =>
    options.value(name) ?? context.environment.setting(`MERGE_VARIABLES_${name.toUpperCase()}`) ?? null;
  const onClash = clashHandler(context, option('override') ?? 'error');
  const sources = sourcesOf(context, options.list('groups'));

  return terms.map((term) => {
    const matches = nameMatcher(context, option('pattern_type') ?? 'regex', expectText(term));
    let merged = optionalContainer(options.value('initial_value'));
    for (const { names, read } of sources) {
      for (const name of [...new Set(names)].filter(matches).sort(compareText))
        merged = mergeVariable(merged, settle(read(name) ?? null), name, onClash);
    }
    return merged ?? null;
  });
};

function sourcesOf(context: Context, groups: readonly string[]): Source[] {
  if (groups.length === 0) return [{ names: [...context.scope.names()], read: (name) => context.variable(name) }];
  const hostvars = context.variable('hostvars') ?? [];
  const isWanted = (variables: Value): boolean =>
    groups.includes('all') ||
    iterate(itemOf(variables, 'group_names') ?? []).some((group) => groups.includes(toStr(group)));
  return iterate(hostvars)
    .map((host) => itemOf(hostvars, host) ?? new Map())
    .filter(isWanted)
    .map((variables) => ({ names: iterate(variables).map(toStr), read: (name) => itemOf(variables, name) }));
}

function nameMatcher(context: Context, patternType: Value, pattern: string): (name: string) => boolean {
  const type = expectChoice(patternType, ['prefix', 'suffix', 'regex'], 'pattern_type');
  if (type === 'prefix') return (name) => name.startsWith(pattern);
  if (type === 'suffix') return (name) => name.endsWith(pattern);
  const program = patternOf(context, pattern);
  return (name) => findMatches(context, program, name).length > 0;
}

function clashHandler({ environment, noLog }: Context, override: Value): OnClash {
  const policy = expectChoice(override, ['error', 'warn', 'ignore'], 'override');
  return (path, earlier, later) => {
    const values = noLog ? '' : ` '${toStr(earlier)}' with '${toStr(later)}'`;
    const message = `merge_variables: ${path} overwrites${values || ' an earlier value'}`;
    if (policy === 'error') throw fault(message);
    if (policy === 'warn') environment.warn(message);
  };
}

function optionalContainer(value: Value | undefined): Value | undefined {
  return value === undefined ? undefined : expectContainer(settle(value), 'initial_value');
}

function expectContainer(value: Value, name: string): Dict | Value[] {
  if (isDict(value) || Array.isArray(value)) return value;
  throw fault(`merge_variables merges lists or dictionaries, and '${name}' is a ${typeName(value)}`);
}

function mergeVariable(merged: Value | undefined, value: Value, name: string, onClash: OnClash): Value {
  const container = expectContainer(value, name);
  if (merged === undefined) return container;
  if (isDict(merged) !== isDict(container))
    throw fault(`merge_variables cannot merge '${name}', a ${typeName(container)}, into a ${typeName(merged)}`);
  return mergeValues(merged, container, name, onClash);
}

/** Dicts are merged, lists are joined, and anything else replaces what was there. Neither value is changed. */
function mergeValues(earlier: Value, later: Value, path: string, onClash: OnClash): Value {
  if (Array.isArray(later)) return operate('+', earlier, later);
  if (!isDict(later)) {
    if (!equals(earlier, later)) onClash(path, earlier, later);
    return later;
  }
  if (later.size === 0) return earlier;
  if (!isDict(earlier)) throw fault(`merge_variables cannot merge ${path}, a dict, into a ${typeName(earlier)}`);
  const merged = new Map(earlier);
  for (const [key, member] of later) {
    const existing = merged.get(key);
    merged.set(key, existing === undefined ? member : mergeValues(existing, member, `${path}.${toStr(key)}`, onClash));
  }
  return merged;
}
