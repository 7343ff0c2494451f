import type { Logic } from 'nunjucks/src/parser.js';
import { parseInteger } from '../../values/convert.ts';
import { Float, type Operator, type Value } from '../../values/value.ts';
import { BaseParser } from './base-parser.ts';
import { lowerLogic } from './lower.ts';
import type { Application, Arguments, Comparison, Expression } from './tree.ts';

const CONSTANTS = new Map<string, Value>([
  ['true', true],
  ['True', true],
  ['false', false],
  ['False', false],
  ['none', null],
  ['None', null],
]);
const NO_ARGUMENTS: Arguments = { positional: [], keywords: [] };

/** Jinja's expressions, from the loosest rule to the tightest. `or`, `and` and `not` are nunjucks' own. */
export class ExpressionParser extends BaseParser {
  /** A whole source that is one expression. */
  bareExpression(): Expression {
    const expression = this.parseExpression();
    return this.peekToken() ? this.unexpected('the end of the expression') : expression;
  }

  /** Where nunjucks' rules ask for an expression, Jinja also takes a tuple without brackets. */
  protected override parseExpression(): Expression {
    return this.tuple(() => this.expression());
  }

  protected tuple(member: () => Expression): Expression {
    const first = member();
    if (!this.sees('operator', ',')) return first;
    const items = [first];
    while (this.skipOperator(',') && !this.seesTupleEnd()) items.push(member());
    return { kind: 'tuple', at: first.at, items };
  }

  private seesTupleEnd(): boolean {
    return !this.peekToken() || this.sees('variable-end') || this.sees('block-end') || this.sees('operator', ')');
  }

  protected expression(): Expression {
    let value = this.logic();
    while (this.skipSymbol('if')) {
      const test = this.logic();
      const otherwise = this.skipSymbol('else') ? this.nested(() => this.expression()) : undefined;
      value = { kind: 'conditional', at: value.at, test, value, otherwise };
    }
    return value;
  }

  protected logic(): Expression {
    return lowerLogic(this.parseOr());
  }

  protected override parseNot(): Logic<Expression> {
    return this.peekToken() ? this.nested(() => super.parseNot()) : this.unexpected('an expression');
  }

  protected override parseIn(): Expression {
    const first = this.sum();
    const rest: [Comparison, Expression][] = [];
    for (let operator = this.comparison(); operator; operator = this.comparison()) rest.push([operator, this.sum()]);
    return rest.length === 0 ? first : { kind: 'compare', at: first.at, first, rest };
  }

  private comparison(): Comparison | undefined {
    if (this.skipSymbol('in')) return 'in';
    if (!this.skipSymbol('not')) return this.skipOneOf(['==', '!=', '<', '<=', '>', '>=']);
    this.expectSymbol('in');
    return 'not in';
  }

  private sum(): Expression {
    return this.binary(['+', '-'], () => this.concat());
  }

  private concat(): Expression {
    const product = (): Expression =>
      this.binary(['*', '/', '//', '%'], () => this.binary(['**'], () => this.filtered(this.unary())));
    const first = product();
    const items = [first];
    while (this.skipOperator('~')) items.push(product());
    return items.length === 1 ? first : { kind: 'concat', at: first.at, items };
  }

  private binary(operators: readonly Operator[], operand: () => Expression): Expression {
    let left = operand();
    for (let operator = this.skipOneOf(operators); operator; operator = this.skipOneOf(operators)) {
      left = { kind: 'binary', at: left.at, operator, left, right: operand() };
    }
    return left;
  }

  private filtered(operand: Expression): Expression {
    const { at } = operand;
    if (this.skipOperator('|')) return this.filtered({ kind: 'apply', at, operand, step: this.filter() });
    if (this.sees('operator', '('))
      return this.filtered({ kind: 'call', at, callee: operand, args: this.callArguments() });
    if (!this.skipSymbol('is')) return operand;
    const negated = this.skipSymbol('not');
    const test: Expression = { kind: 'apply', at, operand, step: this.test() };
    return this.filtered(negated ? { kind: 'unary', at, operator: 'not', operand: test } : test);
  }

  protected filter(): Application {
    const [at, name] = [this.at, this.dottedName()];
    return { kind: 'filter', at, name, args: this.sees('operator', '(') ? this.callArguments() : NO_ARGUMENTS };
  }

  /** A test may take one argument without brackets, as in `is divisibleby 3`. */
  private test(): Application {
    const test = { kind: 'test', at: this.at, name: this.dottedName() } as const;
    if (this.sees('operator', '(')) return { ...test, args: this.callArguments() };
    if (this.sees('symbol', 'is')) this.fail('You cannot chain multiple tests with is');
    const isValue =
      ['symbol', 'string', 'int', 'float'].some((type) => this.sees(type)) ||
      this.sees('operator', '[') ||
      this.sees('operator', '{');
    if (!isValue || ['else', 'or', 'and'].some((word) => this.sees('symbol', word)))
      return { ...test, args: NO_ARGUMENTS };
    return { ...test, args: { positional: [this.postfix(this.primary())], keywords: [] } };
  }

  private dottedName(): string {
    let name = this.symbol();
    while (this.skipOperator('.')) name += `.${this.symbol()}`;
    return name;
  }

  private unary(): Expression {
    const [at, operator] = [this.at, this.skipOneOf(['-', '+'])];
    return operator
      ? { kind: 'unary', at, operator, operand: this.nested(() => this.unary()) }
      : this.postfix(this.primary());
  }

  private postfix(object: Expression): Expression {
    const { at } = object;
    if (this.sees('operator', '('))
      return this.postfix({ kind: 'call', at, callee: object, args: this.callArguments() });
    if (this.skipOperator('[')) return this.postfix(this.subscript(object));
    if (!this.skipOperator('.')) return object;
    if (this.sees('int')) return this.postfix({ kind: 'item', at, object, key: this.primary() });
    return this.postfix({ kind: 'attribute', at, object, name: this.symbol() });
  }

  private subscript(object: Expression): Expression {
    const bound = (): Expression | undefined =>
      this.sees('operator', ':') || this.sees('operator', ']') ? undefined : this.parseExpression();
    const bounds = [bound()];
    while (bounds.length < 3 && this.skipOperator(':')) bounds.push(bound());
    const { at } = object;
    this.expectOperator(']');
    if (bounds.length > 1) return { kind: 'slice', at, object, bounds };
    return { kind: 'item', at, object, key: bounds[0] ?? { kind: 'tuple', at, items: [] } };
  }

  protected callArguments(): Arguments {
    const positional: Expression[] = [];
    const keywords: [string, Expression][] = [];
    const starred: { rest?: Expression; keywordRest?: Expression } = {};
    this.expectOperator('(');
    this.separated(')', () => {
      const star = this.skipOneOf(['*', '**']);
      if (star) starred[star === '*' ? 'rest' : 'keywordRest'] = this.expression();
      else if (this.seesKeyword()) keywords.push(this.keyword());
      else if (keywords.length > 0 || starred.rest || starred.keywordRest)
        this.fail('invalid syntax for function call expression');
      else positional.push(this.expression());
    });
    const repeated = keywords.find(([name], index) => keywords.findIndex(([other]) => other === name) < index);
    if (repeated) this.fail(`keyword argument repeated: ${repeated[0]}`);
    return { positional, keywords, ...starred };
  }

  private seesKeyword(): boolean {
    return (
      this.sees('symbol') && this.tokenizer.following?.type === 'operator' && this.tokenizer.following.value === '='
    );
  }

  private keyword(): [string, Expression] {
    const name = this.symbol();
    this.expectOperator('=');
    return [name, this.expression()];
  }

  private primary(): Expression {
    const { at } = this;
    if (this.sees('symbol')) {
      const name = this.symbol();
      const value = CONSTANTS.get(name);
      return value === undefined ? { kind: 'name', at, name } : { kind: 'constant', at, value };
    }
    if (this.skipOperator('[')) return { kind: 'list', at, items: this.separated(']', () => this.expression()) };
    if (this.skipOperator('{')) return { kind: 'dict', at, pairs: this.separated('}', () => this.pair()) };
    if (!this.skipOperator('(')) return { kind: 'constant', at, value: this.literal() };
    const inner: Expression = this.sees('operator', ')') ? { kind: 'tuple', at, items: [] } : this.parseExpression();
    this.expectOperator(')');
    return inner;
  }

  private pair(): [Expression, Expression] {
    const key = this.expression();
    this.expectOperator(':');
    return [key, this.expression()];
  }

  private literal(): Value {
    if (this.sees('int')) return parseInteger(this.text(), 0) ?? this.fail('the integer is too long');
    if (this.sees('float')) return new Float(Number(this.text().replaceAll('_', '')));
    if (!this.sees('string')) this.unexpected('an expression');
    let text = '';
    while (this.sees('string')) text += this.text();
    return text;
  }
}
