import { UnderstudyError } from '../../errors/error.ts';
import type { Origin } from '../../errors/origin.ts';
import { fault } from '../../values/fault.ts';
import { Markup } from '../../values/markup.ts';
import { truthy } from '../../values/truth.ts';
import { PyObject, type Value } from '../../values/value.ts';
import { isConstant, mentions } from '../syntax/analysis.ts';
import type { Body, Expression, NodeOf, Parameter, Statement } from '../syntax/tree.ts';

import { assign } from './assign.ts';
import { extend, importNames, include, runBlock } from './composition.ts';
import { ExpressionCompiler, invoke } from './expressions.ts';
import type { Evaluate, Execute, Frame } from './frame.ts';
import { runLoop } from './loop.ts';
import { Macro, type MacroParts } from './macro.ts';
import { settle, unrolled } from './values.ts';

/** Turns the statements of one template into closures. */
export class StatementCompiler {
  readonly blocks = new Map<string, Execute>();
  private readonly expressions = new ExpressionCompiler();

  /** `originAt` is given for a file, whose errors then carry a line and column. */
  constructor(private readonly originAt: ((offset: number) => Origin) | undefined) {}

  body(statements: Body): Execute {
    const steps = statements.map((statement) => this.located(statement));
    if (steps.length === 1 && steps[0]) return steps[0];
    return (frame, out) => {
      for (const step of steps) {
        const jump = step(frame, out);
        if (jump) return jump;
      }
      return undefined;
    };
  }

  private located(statement: Statement): Execute {
    const [execute, originAt] = [this.statement(statement), this.originAt];
    if (!originAt || statement.kind === 'text') return execute;
    return (frame, out) => {
      try {
        return execute(frame, out);
      } catch (error) {
        if (error instanceof UnderstudyError) error.origin ??= originAt(statement.at);
        throw error;
      }
    };
  }

  private statement(node: Statement): Execute {
    switch (node.kind) {
      case 'text':
        return (_, out) => void out.push(node.text);
      case 'output':
        return this.output(node.value);
      case 'do':
        return this.using(node.value, () => undefined);
      case 'set':
        return this.using(node.value, (value, frame) => void assign(frame, node.target, value));
      case 'if':
        return this.choice(node);
      case 'for':
        return this.loop(node);
      case 'break':
      case 'continue':
        return () => node.kind;
      case 'capture':
        return this.capture(node);
      case 'with':
        return this.with(node);
      case 'macro': {
        const parts = this.macroParts(node.name, node.parameters, node.body);
        return (frame) => void frame.set(node.name, new Macro(parts, frame));
      }
      case 'callBlock':
        return this.callBlock(node);
      case 'block':
        if (this.blocks.has(node.name)) throw fault(`block '${node.name}' defined twice`);
        this.blocks.set(node.name, this.body(node.body));
        return (frame, out) => runBlock(node, frame, out);
      case 'extends':
        return this.using(node.value, (name, frame, out) => extend(frame, name, out));
      case 'include':
        return this.using(node.template, (name, frame, out) => include(node, name, frame, out));
      case 'import':
        return this.using(node.template, (name, frame) => importNames(node, name, frame));
    }
  }

  /** A statement that evaluates one expression and does something with its value. */
  private using(
    expression: NodeOf<'set'>['value'],
    act: (value: Value, frame: Frame, out: Value[]) => undefined,
  ): Execute {
    const evaluate = this.expressions.compile(expression);
    return (frame, out) => act(evaluate(frame), frame, out);
  }

  private choice(node: NodeOf<'if'>): Execute {
    const [test, body, otherwise] = [
      this.expressions.compile(node.test),
      this.body(node.body),
      this.body(node.otherwise),
    ];
    return (frame, out) => (truthy(test(frame)) ? body(frame, out) : otherwise(frame, out));
  }

  private loop(node: NodeOf<'for'>): Execute {
    const parts = {
      ...node,
      test: node.test && this.expressions.compile(node.test),
      body: this.body(node.body),
      otherwise: this.body(node.otherwise),
    };
    return this.using(node.items, (items, frame, out) => runLoop(parts, items, frame, out));
  }

  private output(node: Expression): Execute {
    const evaluate = this.expressions.compile(node);
    return printing((frame) => {
      const value = evaluate(frame);
      // Up to 2.18, Jinja makes plain text of a constant as it compiles the template.
      const isFolded = value instanceof Markup && !frame.run.context.environment.dialect.keepsTypes && isConstant(node);
      return isFolded ? value.text : value;
    });
  }

  private capture({ target, filters, body }: NodeOf<'capture'>): Execute {
    const [execute, steps] = [this.body(body), filters.map((filter) => this.expressions.application(filter))];
    const evaluate: Evaluate = (frame) =>
      steps.reduce((value, step) => step(frame, value), frame.child().capture(execute));
    return target === undefined ? printing(evaluate) : (frame) => void assign(frame, target, evaluate(frame));
  }

  private with(node: NodeOf<'with'>): Execute {
    const assignments = node.assignments.map(([target, value]) => [target, this.expressions.compile(value)] as const);
    const body = this.body(node.body);
    return (frame, out) => {
      const inner = frame.child();
      for (const [target, value] of assignments) assign(inner, target, value(frame));
      return body(inner, out);
    };
  }

  private macroParts(name: string, parameters: readonly Parameter[], body: Body): MacroParts {
    return {
      name,
      parameters: parameters.map((each) => ({
        name: each.name,
        fallback: each.fallback && this.expressions.compile(each.fallback),
      })),
      body: this.body(body),
      takes: { varargs: mentions(body, 'varargs'), kwargs: mentions(body, 'kwargs'), caller: mentions(body, 'caller') },
    };
  }

  private callBlock(node: NodeOf<'callBlock'>): Execute {
    const [callee, args] = [this.expressions.compile(node.callee), this.expressions.arguments(node.args)];
    const caller = this.macroParts('caller', node.parameters, node.body);
    return printing((frame) =>
      invoke(
        callee(frame),
        args.positional(frame, []),
        new Map(args.keywords(frame)).set('caller', new Macro(caller, frame)),
      ),
    );
  }
}

function printing(evaluate: Evaluate): Execute {
  return (frame, out) => void out.push(printable(evaluate(frame), frame));
}

/** A value as it stands now, whatever the template does to it later. */
function printable(value: Value, frame: Frame): Value {
  if (typeof value !== 'object') return value;

  if (value instanceof PyObject) value.assertDefined?.();
  const { defersErrors } = frame.run.context.environment.dialect;
  return frame.own(settle(defersErrors ? value : unrolled(value), defersErrors));
}
