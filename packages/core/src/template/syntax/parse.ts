import { UnderstudyError } from '../../errors/error.ts';
import type { Origin } from '../../errors/origin.ts';
import { SourceText } from '../../yaml/origins.ts';
import { ExpressionParser } from './expression-parser.ts';
import { splitHeader } from './header.ts';
import { TemplateParser } from './template-parser.ts';
import { FILE_SYNTAX, type Syntax, SyntaxFault } from './tokenizer.ts';
import type { Body, Expression } from './tree.ts';

export interface ParsedTemplate {
  readonly body: Body;
  /** After the `#jinja2:` header has had its say. */
  readonly syntax: Syntax;
  /** The place of an offset in the tree. */
  originAt(offset: number): Origin;
}

/** Parses a template. Errors carry a position only when it is the whole of a `file`. */
export function parseTemplate(source: string, given: Syntax, file?: string): ParsedTemplate {
  const { text, syntax, headerLines } = splitHeader(source.replace(/\r\n?/g, '\n'), given);
  const lines = new SourceText(file ?? '<template>', '\n'.repeat(headerLines) + text);
  const originAt = (offset: number): Origin => lines.originAt(offset + headerLines);
  try {
    const body = new TemplateParser(
      syntax.keepTrailingNewline ? text : text.replace(/\n$/, ''),
      syntax,
      false,
    ).template();
    return { body, syntax, originAt };
  } catch (error) {
    if (!(error instanceof SyntaxFault)) throw error;
    throw file === undefined
      ? inlineError(error, source)
      : new UnderstudyError('template', `template error: ${error.message}`, { origin: originAt(error.at) });
  }
}

/** Parses an expression that stands without braces, as a condition does. */
export function parseExpression(source: string): Expression {
  try {
    return new ExpressionParser(source, FILE_SYNTAX, true).bareExpression();
  } catch (error) {
    throw error instanceof SyntaxFault ? inlineError(error, source) : error;
  }
}

function inlineError({ message }: SyntaxFault, source: string): UnderstudyError {
  return new UnderstudyError('template', `template error while templating string: ${message}. String: ${source}`);
}

/** Whether text may hold a template: a cheap check that parses nothing. */
export function isTemplate(text: string): boolean {
  return /\{[{%#]|^#jinja2:/.test(text);
}
