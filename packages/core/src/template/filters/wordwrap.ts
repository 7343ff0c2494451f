import { fault } from '../../values/fault.ts';
import { expectInt, expectText } from '../../values/signature.ts';
import { sliceText, splitLines, textLength } from '../../values/strings.ts';
import { truthy } from '../../values/truth.ts';
import { contextual } from '../context.ts';

const AT_SPACES = /([\t-\r ]+)/;
/** After a hyphen between letters, and around a dash written as `--`. */
const AT_HYPHENS =
  /(?<=\p{L}{2}-|\p{L}-\p{L}-)(?=\p{L}-?\p{L})|(?<=[\w!"'&.,?])(?=-{2,}\w)|(?<=[\w!"'&.,?]-{2,})(?=\w)/u;

interface Wrapping {
  readonly width: number;
  readonly breaksWords: boolean;
  readonly breaksAtHyphens: boolean;
  /** Older Pythons leave a space at the end of a full line, if a word that must be broken comes next. */
  readonly keepsLastSpace: boolean;
}

/** Wraps as Python's `textwrap` does. */
export const wordwrap = contextual(
  's width? break_long_words? wrapstring? break_on_hyphens?',
  ({ environment }, text, width = 79, words = true, newline = null, hyphens = true) => {
    const wrapping = {
      width: expectInt(width),
      breaksWords: truthy(words),
      breaksAtHyphens: truthy(hyphens),
      keepsLastSpace: !environment.dialect.revisedPlugins,
    };
    if (wrapping.width <= 0) throw fault(`invalid width ${wrapping.width} (must be > 0)`);
    const separator = expectText(newline ?? '\n');
    return splitLines(expectText(text))
      .map((line) => wrap(line, wrapping).join(separator))
      .join(separator);
  },
);

function wrap(text: string, wrapping: Wrapping): string[] {
  const words = text.split(AT_SPACES).flatMap((word) => (wrapping.breaksAtHyphens ? word.split(AT_HYPHENS) : word));
  const pending = words.filter(Boolean).reverse();
  const lines: string[] = [];
  while (pending.length > 0) {
    if (lines.length > 0 && pending.at(-1)?.trim() === '') pending.pop();
    const line = takeLine(pending, wrapping);
    if (line.at(-1)?.trim() === '') line.pop();
    if (line.length > 0) lines.push(line.join(''));
  }
  return lines;
}

/** Takes from the end of `pending` the chunks that fit, and the start of one too long for any line. */
function takeLine(pending: string[], { width, breaksWords, breaksAtHyphens, keepsLastSpace }: Wrapping): string[] {
  const line: string[] = [];
  let room = width;
  let next = pending.pop();
  for (; next !== undefined && textLength(next) <= room; next = pending.pop()) {
    line.push(next);
    room -= textLength(next);
  }
  if (next === undefined) return line;
  if (textLength(next) > width && !breaksWords && line.length === 0) return [next];
  const fitting = textLength(next) > width && breaksWords ? sliceText(next, 0, room) : undefined;
  const head = (breaksAtHyphens ? fitting?.match(/^.*[^-].*-/s)?.[0] : undefined) ?? fitting;
  pending.push(next.slice(head?.length ?? 0));
  return head === undefined || (head === '' && !keepsLastSpace) ? line : [...line, head];
}
