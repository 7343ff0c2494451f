import { checkedText } from '../../values/arithmetic.ts';
import { Bytes } from '../../values/bytes.ts';
import { literalEval } from '../../values/literal.ts';
import { KeptText, Secret } from '../../values/marked.ts';
import { Markup } from '../../values/markup.ts';
import { toStr } from '../../values/repr.ts';
import { Float, PyObject, Range, sequenceItems, type Value } from '../../values/value.ts';
import { OMITTED } from '../omit.ts';
import { withoutOmitted, withoutTuples } from './values.ts';

/** Makes one result of the pieces that a template, a macro or a captured block printed. */
export type Join = (pieces: readonly Value[]) => Value;

export function joinAsText(pieces: readonly Value[]): string {
  let text = '';
  for (const piece of pieces)
    if (piece !== null) text = checkedText(text + (piece instanceof Bytes ? piece.toData() : toStr(piece)));
  return text;
}

/** Text, read back as a list, dict or boolean if it looks like one. */
const joinAndReadContainers: Join = (pieces) => {
  const only = pieces.length === 1 ? pieces[0] : undefined;
  if (typeof only === 'boolean' || only instanceof KeptText) return only;
  // Printing plain data and reading it back would give an equal value.
  if ((Array.isArray(only) || only instanceof Map) && isLiteral(only)) return only;
  const text = joinAsText(pieces);
  const data = looksLikeData(text) ? literalEval(text, { jsonNames: true }) : undefined;
  return data ?? (only instanceof Markup ? only : text);
};

/** A lone value as it is; text is read back as any literal but a quoted string. */
const joinAndReadLiterals: Join = (pieces) => {
  const [first = null] = pieces;
  if (pieces.length <= 1 && typeof first !== 'string') return first instanceof Secret ? first.text : first;
  const text = checkedText(pieces.map(toStr).join(''));
  const value = /^[ \t]/.test(text) ? undefined : literalEval(text);
  return value === undefined || typeof value === 'string' ? text : value;
};

const joinKeepingTypes: Join = (pieces) => {
  const shown = pieces.filter((piece) => piece !== null);
  if (shown.length <= 1) return shown[0] ?? null;
  return joinAsText(shown.filter((piece) => piece !== OMITTED).map((piece) => withoutOmitted(withoutTuples(piece))));
};

export const JOINS = { containers: joinAndReadContainers, literals: joinAndReadLiterals, nothing: joinKeepingTypes };

export function looksLikeData(text: string): boolean {
  return text[0] === '[' || text[0] === '{' || text === 'True' || text === 'False';
}

function isLiteral(value: Value): boolean {
  if (typeof value !== 'object' || value === null) return true;
  if (value instanceof Float) return Number.isFinite(value.value);
  if (value instanceof PyObject || value instanceof Range) return false;
  if (value instanceof Map) for (const key of value.keys()) if (!isLiteral(key)) return false;
  for (const member of value instanceof Map ? value.values() : (sequenceItems(value) ?? []))
    if (!isLiteral(member)) return false;
  return true;
}
