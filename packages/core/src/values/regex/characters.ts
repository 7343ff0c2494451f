import { WHITESPACE } from '../strings.ts';

export type CodeTest = (code: number) => boolean;

export const NEWLINE = 10;
const ASCII_END = 128;

/** The number of UTF-16 units that a code point takes. */
export const unitsOf = (code: number): number => (code > 0xffff ? 2 : 1);

/** `codePointAt`, but faster for ASCII. */
export function codeAt(text: string, at: number): number {
  const unit = text.charCodeAt(at);
  return unit < ASCII_END ? unit : (text.codePointAt(at) ?? 0);
}

/** The offset of the code point that ends at `at`. */
export const stepBack = (text: string, at: number): number => at - (at < 2 ? 1 : unitsOf(codeAt(text, at - 2)));

/** The code points that one character of a pattern accepts. */
export class CharacterSet {
  /** The answers for ASCII so far: 1 for yes, -1 for no. */
  private readonly known = Array<number>(ASCII_END).fill(0);

  constructor(private readonly test: CodeTest) {}

  has(code: number): boolean {
    const known = code < ASCII_END ? this.known[code] : 0;
    return known === 0 ? this.learn(code) : known === 1;
  }

  /** Where a run of at most `most` members ends; or of other characters, when `members` is false. */
  endOfRun(text: string, start: number, most: number, members = true): number {
    let at = start;
    for (let count = 0; count < most && at < text.length; count++) {
      const code = codeAt(text, at);
      if (this.has(code) !== members) break;
      at += unitsOf(code);
    }
    return at;
  }

  /** The last offset up to `end` at which a member starts; `start` if there is none after that. */
  lastMember(text: string, start: number, end: number): number {
    let at = end;
    while (at > start && !(at < text.length && this.has(codeAt(text, at)))) at = stepBack(text, at);
    return at;
  }

  private learn(code: number): boolean {
    const isMember = this.test(code);
    if (code < ASCII_END) this.known[code] = isMember ? 1 : -1;
    return isMember;
  }
}

const matching =
  (pattern: RegExp): CodeTest =>
  (code) =>
    pattern.test(String.fromCodePoint(code));

const ASCII_CATEGORIES = { d: matching(/\d/), w: matching(/\w/), s: matching(/[ \t-\r]/) };
/** Unicode's classes take milliseconds to compile, so they are tried only beyond ASCII. */
const UNICODE_CATEGORIES: typeof ASCII_CATEGORIES = {
  d: (code) => (code < ASCII_END ? ASCII_CATEGORIES.d(code) : /\p{Nd}/u.test(String.fromCodePoint(code))),
  w: (code) => (code < ASCII_END ? ASCII_CATEGORIES.w(code) : /[\p{L}\p{N}]/u.test(String.fromCodePoint(code))),
  s: (code) => WHITESPACE.includes(String.fromCodePoint(code)),
};

/** The test for `\d`, `\w` or `\s`, or for the opposite when the letter is a capital. */
export function category(letter: string, ascii = false): CodeTest {
  const small = letter.toLowerCase();
  const test = (ascii ? ASCII_CATEGORIES : UNICODE_CATEGORIES)[small === 'd' || small === 'w' ? small : 's'];
  return letter === small ? test : (code) => !test(code);
}

/** A code point and its other cases. A letter whose other case is several letters has none. */
export function casesOf(code: number, ascii = false): number[] {
  if (ascii && code >= ASCII_END) return [code];
  const character = String.fromCodePoint(code);
  const upper = character.toUpperCase();
  return [character, character.toLowerCase(), upper, upper.toLowerCase()]
    .filter((each) => each.length === character.length)
    .map((each) => each.codePointAt(0) ?? code);
}
