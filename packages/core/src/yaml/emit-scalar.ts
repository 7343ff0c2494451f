import { hexEscape } from '../values/repr.ts';
import type { ScalarNode, ScalarStyle } from './represent.ts';
import type { Writer } from './writer.ts';

export interface ScalarContext {
  readonly inFlow: boolean;
  /** A key written without `?`, which must stay on one line. */
  readonly isKey: boolean;
}

export const LINE_BREAK = /[\n\r\x85\u2028\u2029]/;
/** libyaml escapes everything beyond the Basic Multilingual Plane, emoji included. */
const SPECIAL = /[^\n -~\x85\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/u;
const SPECIAL_IN_ASCII = /[^\n -~]/u;
const BLOCK_INDICATOR = /^(?:---|\.\.\.|[#,[\]{}&*!|>'"%@`]|[?-](?: |$))|:(?: |$)| #/;
const FLOW_INDICATOR = /[,?[\]{}:]/;
const ESCAPES: Readonly<Record<string, string>> = {
  '\0': '0',
  '\x07': 'a',
  '\b': 'b',
  '\t': 't',
  '\n': 'n',
  '\v': 'v',
  '\f': 'f',
  '\r': 'r',
  '\x1b': 'e',
  '"': '"',
  '\\': '\\',
  '\x85': 'N',
  '\xa0': '_',
  '\u2028': 'L',
  '\u2029': 'P',
};

export function emitScalar(out: Writer, node: ScalarNode, context: ScalarContext, allowUnicode: boolean): void {
  const special = allowUnicode ? SPECIAL : SPECIAL_IN_ASCII;
  const style = chooseStyle(node, context, special);
  const tag = node.tag ?? (style !== '' && !node.readsQuoted ? '!' : undefined);
  if (tag) out.word(tag);
  out.nested(false, () => {
    if (style === '|' || style === '>') return writeBlock(out, node.text, style);
    out.word(style);
    if (style === '"') writeEscaped(out, node.text, !context.isKey, special);
    else writeFolded(out, style === "'" ? node.text.replaceAll("'", "''") : node.text, !context.isKey);
    out.write(style);
  });
}

function chooseStyle(
  { text, style, readsPlain }: ScalarNode,
  { inFlow, isKey }: ScalarContext,
  special: RegExp,
): ScalarStyle {
  if (style === '"' || special.test(text) || / [\n\x85\u2028\u2029]/.test(text)) return '"';
  if (style === '|' || style === '>') return inFlow || isKey || text === '' || text.endsWith(' ') ? '"' : style;
  if (LINE_BREAK.test(text)) return isKey || /[\n\x85\u2028\u2029] /.test(text) ? '"' : "'";
  const needsQuotes = /^ | $/.test(text) || BLOCK_INDICATOR.test(text) || (inFlow && FLOW_INDICATOR.test(text));
  return style === '' && readsPlain && !needsQuotes ? '' : "'";
}

/** Plain and single-quoted text: a lone space past the width becomes a line break, and a line break needs two. */
function writeFolded(out: Writer, text: string, mayFold: boolean): void {
  for (const { 0: piece, index } of text.matchAll(/ +|[\n\x85\u2028\u2029]+|[^ \n\x85\u2028\u2029]+/g)) {
    if (LINE_BREAK.test(piece)) {
      for (const each of piece.startsWith('\n') ? `\n${piece}` : piece) out.lineBreak(each);
      out.align();
    } else if (piece === ' ' && mayFold && out.isPastWidth && index > 0 && index < text.length - 1) out.align();
    else out.write(piece);
  }
}

function writeEscaped(out: Writer, text: string, mayFold: boolean, special: RegExp): void {
  const characters = [...text];
  for (const [index, each] of characters.entries()) {
    const isInnerGap = each === ' ' && index > 0 && index < characters.length - 1 && characters[index - 1] !== ' ';
    if (isInnerGap && mayFold && out.isPastWidth) {
      out.align();
      if (characters[index + 1] === ' ') out.write('\\');
    } else if (special.test(each) || LINE_BREAK.test(each) || each === '"' || each === '\\') {
      out.write(
        each in ESCAPES ? `\\${ESCAPES[each]}` : hexEscape(each).replace(/(?<=..)./g, (digit) => digit.toUpperCase()),
      );
    } else out.write(each);
  }
}

function writeBlock(out: Writer, text: string, style: '|' | '>'): void {
  const chomping = /(^|\n)\n$/.test(text) ? '+' : '';
  out.word(`${style}${/^[ \n]/.test(text) ? out.step : ''}${text.endsWith('\n') ? chomping : '-'}`);
  out.lineBreak();
  const lines = text.split('\n');
  for (const [index, line] of lines.entries()) {
    if (line !== '') out.align();
    if (style === '>' && line !== '') writeFolded(out, line, true);
    else if (line !== '') out.write(line);
    if (index === lines.length - 1) return;
    // Between two lines that folding would join, a line break is written twice.
    if (style === '>' && /^\S/.test(line) && /^\n*\S/.test(lines.slice(index + 1).join('\n'))) out.lineBreak();
    out.lineBreak();
  }
}
