import { randomInt } from 'node:crypto';
import { isIterable, isMapping, itemOf, iterate, missingKey } from '../../values/collections.ts';
import { DictView } from '../../values/dict-view.ts';
import { fault } from '../../values/fault.ts';
import { isInt, toInt } from '../../values/number.ts';
import { Random } from '../../values/random.ts';
import { expectInt, expectText } from '../../values/signature.ts';
import { truthy } from '../../values/truth.ts';
import type { Value } from '../../values/value.ts';
import { type Context, contextual, type PluginTable } from '../context.ts';

/** With no seed, a generator that a replay of this render will get again. */
export function generator(context: Context, seed: Value = null): Random {
  if (seed === null) return new Random(context.outside.randomSeed());
  return new Random(isInt(seed) || typeof seed === 'boolean' ? BigInt(seed) : expectText(seed));
}

/** Text for a password or a salt, from the system's secure source. */
export function secureText(length: number, alphabet: string): string {
  const characters = [...alphabet];
  return Array.from({ length }, () => characters[randomInt(characters.length)]).join('');
}

function random(context: Context, end: Value, start?: Value, step?: Value, seed?: Value): Value {
  if (isInt(end) || typeof end === 'boolean') {
    const [from, stride] = [BigInt(expectInt(start || 0)), BigInt(expectInt(step || 1))];
    const count = (BigInt(end) - from + stride + (stride > 0n ? -1n : 1n)) / stride;
    return toInt(from + stride * generator(context, seed).below(count));
  }
  if (!isIterable(end)) throw fault('random can only be used on sequences and integers');
  if (truthy(start) || truthy(step)) throw fault('start and step can only be used with integer values');
  if (end instanceof DictView && !context.environment.dialect.revisedPlugins)
    throw fault(`'${end.typeName}' object is not subscriptable`);
  // Python draws a position, which a dict takes for a key.
  const position = generator(context, seed).choice(iterate(end).map((_, index) => index));
  const chosen = isMapping(end) ? itemOf(end, position) : iterate(end)[position];
  if (chosen === undefined) throw missingKey(position);
  return chosen;
}

export const RANDOM_FILTERS: PluginTable = {
  random: contextual('end start? step? seed?', random),
  shuffle: contextual('mylist seed?', (context, items, seed) =>
    isIterable(items) ? generator(context, seed || null).shuffled(iterate(items)) : items,
  ),
};
