import type { Token, TokenSource } from 'nunjucks/src/parser.js';
import { unescapeText } from '../../values/literal.ts';
import { rstrip, WHITESPACE } from '../../values/strings.ts';

/** How a template is written. */
export interface Syntax {
  readonly blockStart: string;
  readonly blockEnd: string;
  readonly variableStart: string;
  readonly variableEnd: string;
  readonly commentStart: string;
  readonly commentEnd: string;
  readonly trimBlocks: boolean;
  readonly lstripBlocks: boolean;
  readonly keepTrailingNewline: boolean;
  readonly newline: string;
  /** Ansible's habit for strings in YAML: inside `{{ }}`, a backslash in a literal is just a backslash. */
  readonly literalBackslashes: boolean;
  /** Whether a first line of `#jinja2:` is a header. */
  readonly readsHeader: boolean;
}

export const FILE_SYNTAX: Syntax = {
  blockStart: '{%',
  blockEnd: '%}',
  variableStart: '{{',
  variableEnd: '}}',
  commentStart: '{#',
  commentEnd: '#}',
  trimBlocks: true,
  lstripBlocks: false,
  keepTrailingNewline: false,
  newline: '\n',
  literalBackslashes: false,
  readsHeader: true,
};

export const INLINE_SYNTAX: Syntax = { ...FILE_SYNTAX, literalBackslashes: true };

export class SyntaxFault extends Error {
  constructor(
    message: string,
    readonly at: number,
  ) {
    super(message);
  }
}

const SPACE = new RegExp(`[${WHITESPACE}]*`, 'y');
const CODE_TOKENS = [
  ['symbol', /[A-Za-z_\u{aa}-\u{10ffff}][\w\u{aa}-\u{10ffff}]*/uy],
  ['string', /'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"/sy],
  ['operator', /\/\/|\*\*|[=!<>]=|[-+*/%~[\](){}<>=.:|,;]/y],
  ['float', /(?<!\.)\d+(?:_\d+)*(?:(?:\.\d+(?:_\d+)*)?e[+-]?\d+(?:_\d+)*|\.\d+(?:_\d+)*)/iy],
  ['int', /0b(?:_?[01])+|0o(?:_?[0-7])+|0x(?:_?[\da-f])+|[1-9](?:_?\d)*|0(?:_?0)*/iy],
] as const;
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

const escaped = (text: string): string => text.replace(/[^\w\s]/g, '\\$&');

/**
 * Jinja's tokens, in the shape that nunjucks' parser reads. Whitespace control, comments and raw blocks are all
 * dealt with here, so the parser sees only finished text and plain tags. Newlines must already be `\n`.
 */
export class Tokenizer implements TokenSource {
  readonly tags = { VARIABLE_START: '{{', VARIABLE_END: '}}' };
  private readonly tokens: Token[] = [];
  private next = 0;
  private at = 0;

  constructor(
    private readonly source: string,
    private readonly syntax: Syntax,
    isExpression: boolean,
  ) {
    if (isExpression) this.code(undefined, false);
    else this.template();
  }

  nextToken(): Token | null {
    return this.tokens[this.next++] ?? null;
  }

  /** The token after the one that the parser has peeked at. */
  get following(): Token | undefined {
    return this.tokens[this.next];
  }

  private template(): void {
    const { blockStart, variableStart, commentStart } = this.syntax;
    const starts = [blockStart, variableStart, commentStart].sort((a, b) => b.length - a.length);
    const opening = new RegExp(`(${starts.map(escaped).join('|')})([-+]?)`, 'g');
    for (let tag = this.find(opening); tag; tag = this.find(opening)) {
      this.text(tag.index, tag[2], tag[1] !== variableStart);
      this.at = tag.index + tag[0].length;
      if (tag[1] === variableStart) this.variable();
      else if (tag[1] === blockStart) this.block();
      else this.comment();
    }
    this.text(this.source.length, '+', false);
  }

  /** The text up to a tag, less what the tag's sign or `lstrip_blocks` takes from its end. */
  private text(end: number, sign: string | undefined, isBlock: boolean): void {
    let text = this.source.slice(this.at, end);
    if (sign === '-') text = rstrip(text);
    else if (sign === '' && isBlock && this.syntax.lstripBlocks) {
      const lineStart = this.source.lastIndexOf('\n', end - 1) + 1;
      if (lineStart >= this.at && rstrip(this.source.slice(lineStart, end)) === '')
        text = this.source.slice(this.at, lineStart);
    }
    if (text !== '') this.push('data', text.replaceAll('\n', this.syntax.newline));
  }

  private variable(): void {
    this.push('variable-start', '{{');
    const sign = this.code(this.syntax.variableEnd, this.syntax.literalBackslashes);
    this.push('variable-end', '}}', this.at - this.syntax.variableEnd.length);
    this.afterTag(sign, false);
  }

  private block(): void {
    const { blockStart, blockEnd } = this.syntax;
    const raw = this.take(new RegExp(`\\s*raw\\s*(-?)${escaped(blockEnd)}`, 'y'));
    if (!raw) {
      this.push('block-start', '{%');
      const sign = this.code(blockEnd, false);
      this.push('block-end', '%}', this.at - blockEnd.length);
      this.afterTag(sign, true);
      return;
    }
    this.afterTag(raw[1], false);
    const end = this.find(new RegExp(`${escaped(blockStart)}([-+]?)\\s*endraw\\s*([-+]?)${escaped(blockEnd)}`, 'g'));
    if (!end) throw new SyntaxFault('Missing end of raw directive', this.at);
    this.text(end.index, end[1], true);
    this.at = end.index + end[0].length;
    this.afterTag(end[2], true);
  }

  private comment(): void {
    const end = this.find(new RegExp(`([-+]?)${escaped(this.syntax.commentEnd)}`, 'g'));
    if (!end) throw new SyntaxFault('Missing end of comment tag', this.at);
    this.at = end.index + end[0].length;
    this.afterTag(end[1], true);
  }

  private afterTag(sign: string | undefined, isBlock: boolean): void {
    if (sign === '-') this.take(SPACE);
    else if (sign === '' && isBlock && this.syntax.trimBlocks) this.take(/\n/y);
  }

  /** Reads tokens up to `end`, which counts only outside brackets, and gives the sign before it. */
  private code(end: string | undefined, literalBackslashes: boolean): string {
    const closers: string[] = [];
    const signs = end === this.syntax.blockEnd ? ['', '-', '+'] : ['', '-'];
    for (this.take(SPACE); this.at < this.source.length; this.take(SPACE)) {
      const sign =
        end === undefined || closers.length > 0
          ? undefined
          : signs.find((each) => this.source.startsWith(each + end, this.at));
      if (sign !== undefined) {
        this.at += (sign + end).length;
        return sign;
      }
      const { type, value, colno } = this.codeToken(literalBackslashes);
      if (type !== 'operator') continue;
      const closer = CLOSERS[value];
      if (closer) closers.push(closer);
      else if (')]}'.includes(value) && closers.pop() !== value) throw new SyntaxFault(`unexpected '${value}'`, colno);
    }
    if (end !== undefined)
      throw new SyntaxFault(`unexpected end of template, expected '${closers.at(-1) ?? end}'`, this.at);
    return '';
  }

  private codeToken(literalBackslashes: boolean): Token {
    const at = this.at;
    for (const [type, pattern] of CODE_TOKENS) {
      const text = this.take(pattern)?.[0];
      if (text === undefined) continue;
      if (type !== 'string') return this.push(type, text, at);
      const body = text.slice(1, -1).replaceAll('\n', this.syntax.newline);
      const value = literalBackslashes ? body : unescapeText(body);
      if (value === undefined) throw new SyntaxFault('truncated escape in a string', at);
      return this.push(type, value, at);
    }
    throw new SyntaxFault(`unexpected char ${JSON.stringify(this.source[at])} at ${at}`, at);
  }

  private push(type: string, value: string, colno = this.at): Token {
    const token = { type, value, colno };
    this.tokens.push(token);
    return token;
  }

  private find(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    return pattern.exec(this.source);
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    const match = this.find(pattern);
    if (match) this.at += match[0].length;
    return match;
  }
}
