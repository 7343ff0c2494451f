import { checkedText } from '../../values/arithmetic.ts';
import { literalEval } from '../../values/literal.ts';
import { toStr } from '../../values/repr.ts';
import { Float, PyObject, sequenceItems, type Value } from '../../values/value.ts';
import type { Context } from '../context.ts';

/** Makes one result of the pieces that a template, a macro or a captured block printed. */
export type Join = (pieces: readonly Value[], context: Context) => Value;

export function joinAsText(pieces: readonly Value[]): string {
  let text = '';
  for (const piece of pieces) if (piece !== null) text = checkedText(text + toStr(piece));
  return text;
}

/** Text, read back as a list, dict or boolean if it looks like one. */
const joinAndReadContainers: Join = (pieces, context) => {
  const only = pieces.length === 1 ? pieces[0] : undefined;
  if (typeof only === 'boolean' || (typeof only === 'string' && context.isKeptText(only))) return only;
  // Printing plain data and reading it back would give an equal value.
  if ((Array.isArray(only) || only instanceof Map) && isLiteral(only)) return only;
  const text = joinAsText(pieces);
  return looksLikeData(text) ? (literalEval(text, { jsonNames: true }) ?? text) : text;
};

/** A lone value as it is; text is read back as any literal but a quoted string. */
const joinAndReadLiterals: Join = (pieces, context) => {
  const [first = null] = pieces;
  if (pieces.length <= 1 && (typeof first !== 'string' || context.isKeptText(first))) return first;
  const text = checkedText(pieces.map(toStr).join(''));
  const value = /^[ \t]/.test(text) ? undefined : literalEval(text);
  return value === undefined || typeof value === 'string' ? text : value;
};

const joinKeepingTypes: Join = (pieces) => {
  const shown = pieces.filter((piece) => piece !== null);
  return shown.length <= 1 ? (shown[0] ?? null) : joinAsText(shown);
};

export const JOINS = { containers: joinAndReadContainers, literals: joinAndReadLiterals, nothing: joinKeepingTypes };

export function looksLikeData(text: string): boolean {
  return text[0] === '[' || text[0] === '{' || text === 'True' || text === 'False';
}

function isLiteral(value: Value): boolean {
  if (typeof value !== 'object' || value === null) return true;
  if (value instanceof Float) return Number.isFinite(value.value);
  if (value instanceof PyObject) return false;
  for (const member of value instanceof Map ? value.values() : (sequenceItems(value) ?? []))
    if (!isLiteral(member)) return false;
  return true;
}
