import { CharacterSet, category, NEWLINE, stepBack } from './characters.ts';
import type { Assertion } from './tree.ts';

export const atStart: Assertion = (_, at) => at === 0;
export const atLineStart: Assertion = (text, at) => at === 0 || text.charCodeAt(at - 1) === NEWLINE;
export const atEnd: Assertion = (text, at) => at === text.length;
export const atLineEnd: Assertion = (text, at) => at === text.length || text.charCodeAt(at) === NEWLINE;
/** `$` also matches before a last newline. */
export const atLastLineEnd: Assertion = (text, at) => at >= text.length - 1 && atLineEnd(text, at);

/** `\b`, or `\B` when `wanted` is false. */
export function atBoundary(wanted: boolean, ascii = false, inEmptyText = false): Assertion {
  const word = new CharacterSet(category('w', ascii));
  const isWord = (text: string, at: number): boolean =>
    at >= 0 && at < text.length && word.has(text.codePointAt(at) ?? 0);
  return (text, at) =>
    (text !== '' || inEmptyText) && (isWord(text, stepBack(text, at)) !== isWord(text, at)) === wanted;
}
