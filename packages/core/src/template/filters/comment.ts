import { repeatText } from '../../values/arithmetic.ts';
import { fault } from '../../values/fault.ts';
import { toStr } from '../../values/repr.ts';
import { expectInt, expectText, keywordOr } from '../../values/signature.ts';
import { rstrip } from '../../values/strings.ts';
import { truthy } from '../../values/truth.ts';
import type { Value } from '../../values/value.ts';
import type { Plugin } from '../context.ts';

/** For each style: what starts a line, and any first and last lines. */
const STYLES = new Map<string, readonly [string, string?, string?]>([
  ['plain', ['# ']],
  ['erlang', ['% ']],
  ['c', ['// ']],
  ['cblock', [' * ', '/*', ' */']],
  ['xml', [' - ', '<!--', '-->']],
]);

export const comment: Plugin = (_, [value = null, given], keywords) => {
  const name = toStr(given === undefined ? keywordOr(keywords, 'style', 'plain') : given);
  const style = STYLES.get(name);
  if (!style) throw fault(`Invalid style '${name}'. Available styles: ${[...STYLES.keys()].join(', ')}`);
  const option = (key: string, fallback: Value): Value => keywordOr(keywords, key, fallback);
  const text = (key: string, fallback: string): string => expectText(option(key, fallback));
  /** A line that any false value leaves out. */
  const line = (key: string, fallback = ''): string =>
    truthy(option(key, fallback)) ? toStr(option(key, fallback)) : '';
  const count = (key: string): number => expectInt(option(key, 1));
  const [newline, decoration] = [text('newline', '\n'), text('decoration', style[0])];
  const [beginning, end] = [line('beginning', style[1]), line('end', style[2])];
  const [prefix, postfix] = [line('prefix', rstrip(decoration)), text('postfix', rstrip(decoration))];
  const body = (decoration + expectText(value).replaceAll(newline, () => newline + decoration)).replaceAll(
    decoration + newline,
    () => rstrip(decoration) + newline,
  );
  return [
    beginning && beginning + newline,
    prefix && repeatText(prefix === newline ? newline : prefix + newline, count('prefix_count')),
    body,
    repeatText(newline + postfix, count('postfix_count')),
    end && newline + end,
  ].join('');
};
