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
const JINJA_BRACKETS = [
  ['{{', '}}'],
  ['{%', '%}'],
  ['{#', '#}'],
] as const;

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

/** Each kind of bracket is counted by itself, between one space and the next. So `{{%` opens two, and `%}}` closes two. */
function endOfWord(text: string, start: number): number | undefined {
  let depths = JINJA_BRACKETS.map(() => 0);
  let quote: string | undefined;
  for (const { 1: piece = '', index } of text.slice(start).matchAll(/([^ \n]*)(?:[ \n]|$)/g)) {
    for (const [mark] of piece.matchAll(/(?<!\\)["']/g)) quote = quote === mark ? undefined : (quote ?? mark);
    depths = JINJA_BRACKETS.map(([open, close], kind) =>
      Math.max(0, (depths[kind] ?? 0) + piece.split(open).length - piece.split(close).length),
    );
    if (quote === undefined && depths.every((depth) => depth === 0)) return start + index + piece.length;
  }
  return undefined;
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
  if (isFreeForm && /^[ \n]+$/.test(text)) return args.set('_raw_params', text);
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
    rest ??= isFreeForm && word === words[0] ? leadOf(text) : '';
    rest += separator + kept + trailing;
    separator = trailing.endsWith('\n') ? '' : ' ';
  }
  return rest === undefined ? args : args.set('_raw_params', rest);
}

/** The spaces and line ends before the first word are kept, but for a lone space at the start of its line. */
function leadOf(text: string): string {
  return (/^[ \n]*/.exec(text)?.[0] ?? '').replace(/(?<=^|\n) $/, '');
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
