import { UnderstudyError } from '../errors/error.ts';
import type { Origin } from '../errors/origin.ts';
import { CONTROL_ESCAPES } from '../values/strings.ts';
import type { Dict } from '../values/value.ts';

/** The only `key=value` words that free-form modules take out of their command. */
const COMMAND_OPTIONS = [
  'creates',
  'removes',
  'chdir',
  'executable',
  'warn',
  'stdin',
  'stdin_add_newline',
  'strip_empty_ends',
];
const JINJA_BRACKETS: ReadonlyMap<string, string> = new Map([
  ['{{', '}}'],
  ['{%', '%}'],
  ['{#', '#}'],
]);

export interface Word {
  readonly text: string;
  /** The spaces and line ends that follow it. */
  readonly gap: string;
}

/** Splits at spaces and line ends that are outside quotes and Jinja's brackets. Nothing is unquoted. */
export function splitWords(text: string, origin?: Origin): Word[] {
  const words: Word[] = [];
  const gapPattern = /(?:[ \n]|(?<=^|[ \n])\\(?=[ \n]|$))*/y;
  const gapAt = (at: number): string => {
    gapPattern.lastIndex = at;
    return gapPattern.exec(text)?.[0] ?? '';
  };
  for (let at = gapAt(0).length; at < text.length; ) {
    const end = endOfWord(text, at);
    if (end === undefined) {
      throw new UnderstudyError(
        'parse',
        `failed at splitting arguments, either an unbalanced jinja2 block or quotes: ${text}`,
        { origin },
      );
    }
    const gap = gapAt(end);
    words.push({ text: text.slice(at, end), gap });
    at = end + gap.length;
  }
  return words;
}

function endOfWord(text: string, start: number): number | undefined {
  const closers: string[] = [];
  let quote: string | undefined;
  let at = start;
  for (; at < text.length; at++) {
    const [character, pair] = [text.charAt(at), text.slice(at, at + 2)];
    if ((character === ' ' || character === '\n') && quote === undefined && closers.length === 0) break;
    if ((character === '"' || character === "'") && text[at - 1] !== '\\') {
      quote = quote === character ? undefined : (quote ?? character);
    }
    const closer = JINJA_BRACKETS.get(pair);
    if (closer !== undefined) closers.push(closer);
    else if (closers.includes(pair)) closers.splice(closers.lastIndexOf(pair), 1);
    else continue;
    at++;
  }
  return quote === undefined && closers.length === 0 ? at : undefined;
}

/**
 * Reads `key=value` arguments. What is left over is `_raw_params`, with its spacing and line ends.
 * In a free-form command, only the few options of the command itself count as arguments.
 */
export function parseArguments(text: string, isFreeForm: boolean, origin?: Origin): Dict {
  const args: Dict = new Map();
  let rest: string | undefined;
  let separator = '';
  const words = splitWords(text, origin);
  for (const word of words) {
    const decoded = decodeEscapes(word.text);
    const equals = decoded.search(/(?<=[^\\])=/s);
    const key = decoded.slice(0, equals);
    if (equals > 0 && (!isFreeForm || COMMAND_OPTIONS.includes(key))) {
      args.set(key.trim(), unquote(decoded.slice(equals + 1).trim()));
      continue;
    }
    const kept = equals < 0 && decoded.includes('=') ? decoded.replaceAll('\\=', '=') : word.text;
    const trailing = keptOf(word.gap, word === words.at(-1));
    rest = (rest ?? '') + separator + kept + trailing;
    separator = trailing.endsWith('\n') ? '' : ' ';
  }
  return rest === undefined ? args : args.set('_raw_params', rest);
}

/** A lone backslash joins two lines; and one space before each word is dropped, since words are joined by one again. */
function keptOf(gap: string, isLast: boolean): string {
  return gap
    .replace(/\\ ?( *)\n?/g, '$1\0')
    .replace(isLast ? / ( *)(?=\0)/g : / ( *)(?![ \n])/g, '$1')
    .replaceAll('\0', '');
}

function decodeEscapes(text: string): string {
  return text.replace(
    /\\(?:U([\da-fA-F]{8})|u([\da-fA-F]{4})|x([\da-fA-F]{2})|([\\'"abfnrtv]))/g,
    (whole, long, short, byte, simple) => {
      if (simple !== undefined) return CONTROL_ESCAPES[simple] ?? simple;
      const code = Number.parseInt(long ?? short ?? byte, 16);
      return code <= 0x10ffff ? String.fromCodePoint(code) : whole;
    },
  );
}

function unquote(text: string): string {
  return /^(["'])(.*[^\\])?\1$/s.test(text) ? text.slice(1, -1) : text;
}
