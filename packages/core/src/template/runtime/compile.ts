import { needsOwnValues, outerNames } from '../syntax/analysis.ts';
import { parseExpression, parseTemplate } from '../syntax/parse.ts';
import { FILE_SYNTAX, type Syntax } from '../syntax/tokenizer.ts';
import { ExpressionCompiler } from './expressions.ts';
import type { Template } from './frame.ts';
import { StatementCompiler } from './statements.ts';

export function compileTemplate(source: string, given: Syntax, file?: string): Template {
  const { body, syntax, originAt } = parseTemplate(source, given, file);
  const compiler = new StatementCompiler(file === undefined ? undefined : originAt);
  return {
    body: compiler.body(body),
    blocks: compiler.blocks,
    syntax,
    outerNames: outerNames(body),
    needsOwnValues: needsOwnValues(body),
    soleName: /^\{\{\s*(\w+)\s*\}\}\n?$/.exec(source)?.[1],
    trailingNewlines: countTrailingNewlines(source),
  };
}

/** A template whose one piece is the expression's value, untouched. */
export function compileBareExpression(source: string, rendersStrings: boolean): Template {
  const tree = parseExpression(source);
  const evaluate = new ExpressionCompiler(rendersStrings).compile(tree);
  return {
    body: (frame, out) => void out.push(evaluate(frame)),
    blocks: new Map(),
    syntax: FILE_SYNTAX,
    outerNames: outerNames(tree),
    needsOwnValues: needsOwnValues(tree),
    soleName: undefined,
    trailingNewlines: 0,
  };
}

export function countTrailingNewlines(text: string): number {
  let count = 0;
  while (text[text.length - 1 - count] === '\n') count++;
  return count;
}
