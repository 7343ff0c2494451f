import { repeatText } from '../../values/arithmetic.ts';
import { toText } from '../../values/bytes.ts';
import { length as lengthOf } from '../../values/collections.ts';
import { fault } from '../../values/fault.ts';
import { isString } from '../../values/marked.ts';
import { Markup } from '../../values/markup.ts';
import { center, TEXT_METHODS } from '../../values/methods/text.ts';
import { percentFormat } from '../../values/percent-format.ts';
import { repr, toStr } from '../../values/repr.ts';
import { shellQuote } from '../../values/shlex.ts';
import { expectInt, expectNumber, expectText, optional } from '../../values/signature.ts';
import { capitalize, replaceText, rsplit, sliceText, splitLines, strip } from '../../values/strings.ts';
import { truthy } from '../../values/truth.ts';
import { Tuple, unmarked, type Value } from '../../values/value.ts';
import { contextual, type Plugin, type PluginTable, pure } from '../context.ts';
import { settle, unrolled } from '../runtime/values.ts';
import { comment } from './comment.ts';
import { pprint } from './pprint.ts';
import { wordwrap } from './wordwrap.ts';

/** A filter of the text that its operand prints as. */
export const ofText = (change: (text: string) => Value): Plugin => pure('value', (value) => change(toStr(value)));

function indent(value: Value, width: Value = 4, first: Value = false, blank: Value = false): string {
  const margin = typeof unmarked(width) === 'string' ? toStr(width) : repeatText(' ', expectInt(width));
  const [lines, indentsBlanks] = [splitLines(`${expectText(value)}\n`), truthy(blank)];
  return lines
    .map((line, index) => ((index === 0 ? truthy(first) : line !== '' || indentsBlanks) ? margin + line : line))
    .join('\n');
}

function truncate(
  value: Value,
  length: Value = 255,
  killWords: Value = false,
  end: Value = '...',
  leeway: Value = null,
): Value {
  const room = expectInt(length) - lengthOf(end);
  if (room < 0) throw fault(`expected length >= ${lengthOf(end)}, got ${toStr(length)}`);
  const tolerance = expectNumber(leeway ?? 5);
  if (tolerance < 0) throw fault(`expected leeway >= 0, got ${toStr(leeway)}`);
  if (lengthOf(value) <= expectInt(length) + tolerance) return unrolled(value);
  const kept = sliceText(expectText(value), 0, room);
  return (truthy(killWords) ? kept : rsplit(kept, ' ', 1)[0]) + expectText(end);
}

function quote(value: Value): Value {
  const text = value === null ? '' : toText(value);
  const quoted = shellQuote(text);
  if (!(value instanceof Markup)) return quoted;
  if (quoted === text) return value;
  throw fault(
    "quote was given text that is escaped for HTML, around which Ansible writes &#39; for each quote. For JSON, use 'to_json' and not 'tojson'.",
  );
}

export const TEXT_FILTERS: PluginTable = {
  capitalize: ofText(capitalize),
  center: pure('value width?', (value, width = 80) => center(toStr(value), expectInt(width))),
  comment,
  format: (_, [format = '', ...args], keywords) => {
    if (args.length > 0 && keywords.size > 0)
      throw fault("can't handle positional and keyword arguments at the same time");
    return percentFormat(toStr(format), keywords.size > 0 ? new Map(keywords) : new Tuple(args));
  },
  indent: pure('s width? first? blank?', indent),
  lower: ofText((text) => text.toLowerCase()),
  // From 2.19, Python's pprint does not know Ansible's lists and dicts, and so prints them on one line.
  pprint: contextual('value', ({ environment }, value) =>
    environment.dialect.revisedPlugins && !isString(value)
      ? repr(settle(value))
      : pprint(value instanceof Markup ? value : unmarked(value)),
  ),
  quote: pure('a', quote),
  replace: pure('s old new count?', (value, old, by, count) =>
    replaceText(toStr(value), toStr(old), toStr(by), optional(count, expectInt)),
  ),
  split: (_, [text = null, ...args], keywords) => TEXT_METHODS.split(expectText(text), args, keywords),
  title: ofText((text) =>
    text.replace(/([^-\s({[<])([^-\s({[<]*)/gu, (_, first, rest) => first.toUpperCase() + rest.toLowerCase()),
  ),
  trim: pure('value chars?', (value, characters) => strip(toStr(value), optional(characters, expectText))),
  truncate: pure('s length? killwords? end? leeway?', truncate),
  upper: ofText((text) => text.toUpperCase()),
  wordcount: ofText((text) => text.match(/[\p{L}\p{N}_]+/gu)?.length ?? 0),
  wordwrap,
};
