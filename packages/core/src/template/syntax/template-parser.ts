import type { Tag } from 'nunjucks/src/parser.js';
import { ExpressionParser } from './expression-parser.ts';
import { lowerBody } from './lower.ts';
import type { Application, Body, Expression, Parameter, Statement, Target } from './tree.ts';

/** Jinja's statements. The loop over a body, `if` and `extends` are nunjucks' own. */
export class TemplateParser extends ExpressionParser {
  private loops = 0;

  template(): Body {
    return lowerBody(this.parse());
  }

  protected override parseStatement(): Tag<Expression, Statement> | null {
    const name = this.sees('symbol') ? (this.peekToken()?.value ?? '') : this.fail('tag name expected');
    if (name !== 'elseif' && this.breakOnBlocks?.includes(name)) return null;
    if (name === 'if') return this.nested(() => this.parseIf());
    return name === 'extends' ? this.parseExtends() : this.nested(() => this.statement(name, this.at));
  }

  private statement(name: string, at: number): Statement {
    const rule = this.rules.get(name);
    if (!rule)
      this.fail(
        `Encountered unknown tag '${name}'.${this.breakOnBlocks ? ` Expected '${this.breakOnBlocks.at(-1)}'.` : ''}`,
      );
    this.nextToken();
    const statement = rule(at);
    this.advanceAfterBlockEnd(name);
    return statement;
  }

  /** Each reads from after the tag's name to just before the end of its last tag. */
  private readonly rules = new Map<string, (at: number) => Statement>([
    ['for', (at) => this.forLoop(at)],
    ['set', (at) => this.set(at)],
    ['with', (at) => this.with(at)],
    [
      'filter',
      (at) => ({
        kind: 'capture',
        at,
        target: undefined,
        filters: [this.filter(), ...this.filters()],
        body: this.closedBody('endfilter'),
      }),
    ],
    [
      'macro',
      (at) => ({
        kind: 'macro',
        at,
        name: this.symbol(),
        parameters: this.parameters(),
        body: this.closedBody('endmacro'),
      }),
    ],
    ['call', (at) => this.callBlock(at)],
    ['block', (at) => this.block(at)],
    ['include', (at) => this.include(at)],
    ['import', (at) => this.importWhole(at)],
    ['from', (at) => this.importNames(at)],
    ['print', (at) => ({ kind: 'output', at, value: this.expression() })],
    ['do', (at) => ({ kind: 'do', at, value: this.parseExpression() })],
    ['break', (at) => this.jump('break', at)],
    ['continue', (at) => this.jump('continue', at)],
  ]);

  /** Ends the current tag, and reads up to and including the name of one of `ends`. */
  private body(...ends: string[]): [Body, string] {
    this.advanceAfterBlockEnd('');
    const body = lowerBody(this.parseUntilBlocks(...ends));
    if (!this.peekToken()) this.fail(`Unexpected end of template. Expected '${ends.at(-1)}'.`);
    return [body, this.symbol()];
  }

  private closedBody(end: string): Body {
    return this.body(end)[0];
  }

  private forLoop(at: number): Statement {
    const target = this.targets();
    this.expectSymbol('in');
    const items = this.tuple(() => this.logic());
    const test = this.skipSymbol('if') ? this.expression() : undefined;
    const recursive = this.skipSymbol('recursive');
    this.loops++;
    const [body, end] = this.body('else', 'endfor');
    this.loops--;
    return {
      kind: 'for',
      at,
      target,
      items,
      test,
      recursive,
      body,
      otherwise: end === 'else' ? this.closedBody('endfor') : [],
    };
  }

  private jump(kind: 'break' | 'continue', at: number): Statement {
    return this.loops > 0 ? { kind, at } : this.fail(`'${kind}' outside loop`);
  }

  private targets(): Target {
    const first = this.target();
    if (!this.sees('operator', ',')) return first;
    const targets = [first];
    while (this.skipOperator(',') && !this.sees('symbol', 'in')) targets.push(this.target());
    return targets;
  }

  private target(): Target {
    if (this.skipOperator('(')) {
      const inner = this.nested(() => this.targets());
      this.expectOperator(')');
      return inner;
    }
    const name = this.symbol();
    return this.skipOperator('.') ? { namespace: name, name: this.symbol() } : name;
  }

  private set(at: number): Statement {
    const target = this.targets();
    if (this.skipOperator('=')) return { kind: 'set', at, target, value: this.parseExpression() };
    return { kind: 'capture', at, target, filters: this.filters(), body: this.closedBody('endset') };
  }

  private filters(): Application[] {
    const filters: Application[] = [];
    while (this.skipOperator('|')) filters.push(this.filter());
    return filters;
  }

  private with(at: number): Statement {
    const assignments: [Target, Expression][] = [];
    while (!this.sees('block-end')) {
      if (assignments.length > 0) this.expectOperator(',');
      const target = this.targets();
      this.expectOperator('=');
      assignments.push([target, this.expression()]);
    }
    return { kind: 'with', at, assignments, body: this.closedBody('endwith') };
  }

  private parameters(): Parameter[] {
    this.expectOperator('(');
    return this.separated(')', () => ({
      name: this.symbol(),
      fallback: this.skipOperator('=') ? this.expression() : undefined,
    }));
  }

  private callBlock(at: number): Statement {
    const parameters = this.sees('operator', '(') ? this.parameters() : [];
    const call = this.expression();
    if (call.kind !== 'call') this.fail('expected call');
    return {
      kind: 'callBlock',
      at,
      callee: call.callee,
      args: call.args,
      parameters,
      body: this.closedBody('endcall'),
    };
  }

  private block(at: number): Statement {
    const [name, scoped, required] = [this.symbol(), this.skipSymbol('scoped'), this.skipSymbol('required')];
    const body = this.closedBody('endblock');
    this.skipSymbol(name);
    return { kind: 'block', at, name, scoped, required, body };
  }

  private include(at: number): Statement {
    const template = this.expression();
    const ignoreMissing = this.skipSymbol('ignore');
    if (ignoreMissing) this.expectSymbol('missing');
    return { kind: 'include', at, template, ignoreMissing, withContext: this.parseWithContext() ?? true };
  }

  private importWhole(at: number): Statement {
    const template = this.expression();
    this.expectSymbol('as');
    return { kind: 'import', at, template, names: this.symbol(), withContext: this.parseWithContext() ?? false };
  }

  private importNames(at: number): Statement {
    const template = this.expression();
    const names: [string, string][] = [];
    this.expectSymbol('import');
    do {
      const name = this.symbol();
      names.push([name, this.skipSymbol('as') ? this.symbol() : name]);
    } while (this.skipOperator(',') && !this.sees('symbol', 'with') && !this.sees('symbol', 'without'));
    return { kind: 'import', at, template, names, withContext: this.parseWithContext() ?? false };
  }
}
