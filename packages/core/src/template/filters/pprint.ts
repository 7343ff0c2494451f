import { pairsOf, sorted } from '../../values/collections.ts';
import { KeptText } from '../../values/marked.ts';
import { isNumeric } from '../../values/number.ts';
import { repr, typeName } from '../../values/repr.ts';
import { splitLines, textLength } from '../../values/strings.ts';
import { isDict, sequenceItems, Tuple, type Value } from '../../values/value.ts';
import { mapLeaves, mapMembers, settle } from '../runtime/values.ts';

const WIDTH = 80;

/** Python's `pprint.pformat`. */
export function pprint(value: Value): string {
  const ordered = withSortedKeys(mapLeaves(settle(value), (leaf) => (leaf instanceof KeptText ? leaf.text : leaf)));
  if (typeof ordered !== 'string' || textLength(repr(ordered)) <= WIDTH) return layOut(ordered, 0, 0);
  const chunks = textChunks(ordered, 1, 1);
  return chunks.length > 1 ? `(${chunks.join('\n ')})` : repr(ordered);
}

function withSortedKeys(value: Value): Value {
  const inner = mapMembers(value, withSortedKeys);
  if (!isDict(inner)) return inner;
  // Keys of different types go by the names of their classes, and the one for text from a file comes first.
  const classOf = (key: Value): string => (typeof key === 'string' ? '' : isNumeric(key) ? 'int' : typeName(key));
  const rank = ({ items: [key = null] }: Tuple): Value => [classOf(key), key];
  return new Map(sorted(pairsOf(inner), rank).map(({ items: [key = null, member = null] }) => [key, member]));
}

/** `reserved` is the room that closing brackets will need after this value. */
function layOut(value: Value, column: number, reserved: number): string {
  const flat = repr(value);
  if (textLength(flat) <= WIDTH - column - reserved) return flat;
  if (typeof value === 'string') return textChunks(value, column, reserved).join(`\n${' '.repeat(column)}`) || flat;
  const members = isDict(value)
    ? Array.from(value, ([key, member]) => [`${repr(key)}: `, member] as const)
    : sequenceItems(value)?.map((item) => ['', item] as const);
  if (!members) return flat;
  const close = value instanceof Tuple && members.length === 1 ? ',)' : flat.slice(-1);
  const lines = members.map(
    ([label, member], index) =>
      label +
      layOut(member, column + 1 + textLength(label), index === members.length - 1 ? reserved + close.length : 1),
  );
  return flat[0] + lines.join(`,\n${' '.repeat(column + 1)}`) + close;
}

/** Long text is cut after its line ends, and then between words. */
function textChunks(text: string, column: number, reserved: number): string[] {
  return splitLines(text, true).flatMap((line, lineIndex, lines) => {
    const chunks = [''];
    const words = line.match(/\S*\s*/g)?.filter(Boolean) ?? [];
    for (const [index, word] of words.entries()) {
      const room = WIDTH - column - (lineIndex === lines.length - 1 && index === words.length - 1 ? reserved : 0);
      const current = chunks.pop() ?? '';
      chunks.push(...(current !== '' && textLength(repr(current + word)) > room ? [current, word] : [current + word]));
    }
    return chunks.map(repr);
  });
}
