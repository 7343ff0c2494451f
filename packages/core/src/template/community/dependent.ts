import { asDict, sorted } from '../../values/collections.ts';
import { toDict } from '../../values/data.ts';
import { fault } from '../../values/fault.ts';
import { repr, typeName } from '../../values/repr.ts';
import { type Dict, isDict, unmarked, type Value } from '../../values/value.ts';
import type { Context, Plugin } from '../context.ts';
import { settle } from '../runtime/values.ts';
import { membersOf } from './operands.ts';

/** One of the nested loops: its variable, and its values or an expression that gives them. */
type Level = readonly [name: Value, source: Value];

/** Nested loops, in which an expression sees the values of the loops around it as `item`. */
export const dependent: Plugin = (context, terms) => {
  const levels = terms.map(levelOf);
  const repeated = levels.find(([name], index) => levels.findIndex(([other]) => other === name) < index);
  if (repeated) throw fault(`The dependent lookup has two loops named ${repr(repeated[0])}`);
  if (levels.length === 0) return [];

  let items: Dict[] = [new Map()];
  for (const [name, source] of levels)
    items = items.flatMap((item) => valuesOf(context, source, item).map((value) => new Map(item).set(name, value)));
  return items;
};

function levelOf(term: Value): Level {
  const [level, ...others] = asDict(term) ?? [];
  if (!level || others.length > 0) throw fault('Each term of the dependent lookup must be a dictionary with one key');
  return [level[0], expectLoopable(unmarked(level[1]))];
}

function valuesOf(context: Context, source: Value, item: Dict): readonly Value[] {
  const values = typeof source === 'string' ? settle(context.evaluate(source, new Map([['item', item]]))) : source;
  if (!isDict(values)) return membersOf(expectLoopable(values)) ?? [];
  return sorted([...values.keys()]).map((key) => toDict({ key, value: values.get(key) }));
}

function expectLoopable(value: Value): Value {
  if (isDict(value) || membersOf(value)) return value;
  throw fault(`The dependent lookup loops over lists and dictionaries, not a ${typeName(value)}`);
}
