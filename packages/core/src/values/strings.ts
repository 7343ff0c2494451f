/** The letters that stand for a control character after a backslash. */
export const CONTROL_ESCAPES: Readonly<Record<string, string>> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

/** The characters that Python's `str.isspace` accepts. */
export const WHITESPACE =
  ' \t\n\r\v\f\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000';

const WORD = new RegExp(`[^${WHITESPACE}]+`, 'g');
const LINE_END = /\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]/g;
const SURROGATE = /[\ud800-\udfff]/;

/** Something to index and slice by code point: the text itself unless it holds surrogates. */
export function codePoints(text: string): string | string[] {
  return SURROGATE.test(text) ? Array.from(text) : text;
}

export function textLength(text: string): number {
  return codePoints(text).length;
}

/** `text[start:end]`. */
export function sliceText(text: string, start?: number, end?: number): string {
  const part = codePoints(text).slice(start, end);
  return typeof part === 'string' ? part : part.join('');
}

/** Python's `str.splitlines`. */
export function splitLines(text: string, keepEnds = false): string[] {
  const lines: string[] = [];
  let start = 0;
  for (const { 0: ending, index } of text.matchAll(LINE_END)) {
    lines.push(text.slice(start, keepEnds ? index + ending.length : index));
    start = index + ending.length;
  }
  if (start < text.length) lines.push(text.slice(start));
  return lines;
}

export function lstrip(text: string, characters = WHITESPACE): string {
  let start = 0;
  for (const character of text) {
    if (!characters.includes(character)) break;
    start += character.length;
  }
  return text.slice(start);
}

export function rstrip(text: string, characters = WHITESPACE): string {
  let end = text.length;
  while (end > 0) {
    const width = (text.codePointAt(end - 2) ?? 0) > 0xffff ? 2 : 1;
    if (!characters.includes(text.slice(end - width, end))) break;
    end -= width;
  }
  return text.slice(0, end);
}

export function strip(text: string, characters = WHITESPACE): string {
  return lstrip(rstrip(text, characters), characters);
}

/** Python's `str.split`: on runs of whitespace when there is no separator, and at most `limit` times. */
export function split(text: string, separator?: string, limit = -1): string[] {
  if (separator === undefined) {
    const words = [...text.matchAll(WORD)];
    return words
      .slice(0, limit < 0 ? undefined : limit + 1)
      .map((word, n) => (n === limit ? text.slice(word.index) : word[0]));
  }
  const parts = text.split(separator);
  return limit < 0 || parts.length <= limit ? parts : [...parts.slice(0, limit), parts.slice(limit).join(separator)];
}

export function rsplit(text: string, separator?: string, limit = -1): string[] {
  return split(reverseText(text), separator && reverseText(separator), limit)
    .map(reverseText)
    .reverse();
}

export function reverseText(text: string): string {
  return Array.from(text).reverse().join('');
}

/** Python's `str.partition`. */
export function partition(text: string, separator: string): [string, string, string] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, '', ''] : [text.slice(0, at), separator, text.slice(at + separator.length)];
}

/** Python's `str.replace`. */
export function replaceText(text: string, old: string, replacement: string, count = -1): string {
  if (old !== '') return split(text, old, count).join(replacement);
  return [...text, ''].map((each, index) => (count < 0 || index < count ? replacement + each : each)).join('');
}

/** The letters that stand for two, and have a form in which only the first of those is a capital. */
const DIGRAPHS = ['ǅ', 'ǈ', 'ǋ', 'ǲ'];

/** A letter whose capital is several, as `ß`, keeps only the first of them a capital. */
export function capitalize(text: string): string {
  const capital = sliceText(text, 0, 1).toUpperCase();
  const first =
    DIGRAPHS.find((each) => each.toUpperCase() === capital) ??
    sliceText(capital, 0, 1) + sliceText(capital, 1).toLowerCase();
  return first + sliceText(text, 1).toLowerCase();
}
