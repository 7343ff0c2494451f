import { asDict } from '../../values/collections.ts';
import { fault } from '../../values/fault.ts';
import { toStr, typeName } from '../../values/repr.ts';
import { isDict, unmarked, type Value } from '../../values/value.ts';
import { type Context, contextual } from '../context.ts';
import { settle } from '../runtime/values.ts';
import { expectSequence } from './operands.ts';

/** A value's type with those of its members, as `dict[str, int|list]`. `aliases` gives types other names. */
function describeType({ environment }: Context, given: Value, aliases: Value = null): string {
  const names = aliases === null ? new Map<Value, Value>() : asDict(aliases);
  if (!names) throw fault(`The alias must be a dictionary, not ${typeName(aliases)}`, aliases);
  const nameOf = (value: Value): string => toStr(names.get(typeName(value)) ?? typeName(value));
  const unionOf = (values: Iterable<Value>): string => [...new Set(Array.from(values, nameOf))].sort().join('|');

  const value = settle(given, !environment.dialect.defersErrors);
  const name = nameOf(value);
  if (name === 'list' && Array.isArray(value) && value.length > 0) return `list[${unionOf(value)}]`;
  if (name === 'dict' && isDict(value) && value.size > 0)
    return `dict[${unionOf(value.keys())}, ${unionOf(value.values())}]`;
  return name;
}

export const revealType = contextual('data alias?', describeType);

export const hasType = contextual('data dtype alias?', (context, value, types, aliases) => {
  const wanted = typeof unmarked(types) === 'string' ? [types] : expectSequence(types, 'dtype');
  return wanted.map(unmarked).includes(describeType(context, value, aliases));
});
