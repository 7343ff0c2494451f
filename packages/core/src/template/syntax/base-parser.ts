import { Parser } from 'nunjucks/src/parser.js';
import { checkLimit } from '../../values/limits.ts';
import { type Syntax, SyntaxFault, Tokenizer } from './tokenizer.ts';
import type { Expression, Statement } from './tree.ts';

const TOKEN_NAMES: Readonly<Record<string, string>> = {
  'variable-end': 'end of print statement',
  'block-end': 'end of statement block',
  string: 'string',
  int: 'integer',
};

/** nunjucks' parser over Jinja's tokens, with the small steps that the rules are written in. */
export abstract class BaseParser extends Parser<Expression, Statement> {
  protected readonly tokenizer: Tokenizer;
  private readonly end: number;
  private depth = 0;

  constructor(source: string, syntax: Syntax, isExpression: boolean) {
    const tokenizer = new Tokenizer(source, syntax, isExpression);
    super(tokenizer);
    this.tokenizer = tokenizer;
    this.end = source.length;
  }

  /** The offset of the next token. */
  protected get at(): number {
    return this.peekToken()?.colno ?? this.end;
  }

  protected override fail(message: string): never {
    throw new SyntaxFault(message.replace(/^parse\w+: /, ''), this.at);
  }

  protected unexpected(wanted: string): never {
    const token = this.peekToken();
    return this.fail(
      `expected ${wanted}, got '${token ? (TOKEN_NAMES[token.type] ?? token.value) : 'end of template'}'`,
    );
  }

  protected override advanceAfterVariableEnd(): void {
    if (!this.skip('variable-end')) this.unexpected("token 'end of print statement'");
  }

  /** With no name, the tag's own name is still to be read. Jinja allows Python's colon at the end of a tag. */
  protected override advanceAfterBlockEnd(name?: string): void {
    if (name === undefined) this.symbol();
    this.skipOperator(':');
    if (!this.skip('block-end')) this.unexpected("token 'end of statement block'");
  }

  protected sees(type: string, value?: string): boolean {
    const token = this.peekToken();
    return token?.type === type && (value === undefined || token.value === value);
  }

  protected skipOperator(operator: string): boolean {
    return this.skipValue('operator', operator);
  }

  /** Skips whichever of these operators comes next. */
  protected skipOneOf<T extends string>(operators: readonly T[]): T | undefined {
    return this.sees('operator') ? operators.find((operator) => this.skipOperator(operator)) : undefined;
  }

  protected expectOperator(operator: string): void {
    if (!this.skipOperator(operator)) this.unexpected(`token '${operator}'`);
  }

  protected expectSymbol(name: string): void {
    if (!this.skipSymbol(name)) this.unexpected(`token '${name}'`);
  }

  protected symbol(): string {
    return this.sees('symbol') ? this.text() : this.unexpected("token 'name'");
  }

  /** The text of the next token, whatever it is. */
  protected text(): string {
    return this.nextToken()?.value ?? '';
  }

  /** Members with commas between them, up to and including the closing bracket. */
  protected separated<T>(close: string, member: () => T): T[] {
    const members: T[] = [];
    while (!this.skipOperator(close)) {
      members.push(member());
      if (!this.sees('operator', close)) this.expectOperator(',');
    }
    return members;
  }

  protected nested<T>(rule: () => T): T {
    checkLimit('nesting', ++this.depth, 'The nesting of this template');
    const result = rule();
    this.depth--;
    return result;
  }
}
