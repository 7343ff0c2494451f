import { asNumber, checkedText, negate, operate } from '../../values/arithmetic.ts';
import { asDict, contains, iterate, sliceOf } from '../../values/collections.ts';
import { compare, equals, storedKey } from '../../values/compare.ts';
import { fault } from '../../values/fault.ts';
import { toStr, typeName } from '../../values/repr.ts';
import { expectInt, expectText, NO_KEYWORDS, optional, PyFunction } from '../../values/signature.ts';
import { truthy } from '../../values/truth.ts';
import { type Dict, type Keywords, PyObject, Tuple, type Value } from '../../values/value.ts';
import { getAttribute, getItem } from '../members.ts';
import { LOOKUP_FUNCTIONS } from '../syntax/analysis.ts';
import type { Application, Arguments, Comparison, Expression, NodeOf } from '../syntax/tree.ts';
import { Blank, callDeferring, Missing } from '../undefined.ts';
import type { Evaluate, Frame } from './frame.ts';
import { unrolled } from './values.ts';

const COMPARISONS: Readonly<Record<Comparison, (a: Value, b: Value) => boolean>> = {
  '==': equals,
  '!=': (a, b) => !equals(a, b),
  '<': (a, b) => compare(a, b, '<') < 0,
  '<=': (a, b) => compare(a, b, '<=') <= 0,
  '>': (a, b) => compare(a, b, '>') > 0,
  '>=': (a, b) => compare(a, b, '>=') >= 0,
  in: (a, b) => contains(b, a),
  'not in': (a, b) => !contains(b, a),
};

const UNARY = { not: (value: Value) => !truthy(value), '-': negate, '+': (value: Value) => asNumber('+', value) };
const EMBEDDED_TEMPLATE = /\{\{.*\}\}|\{%.*%\}/s;

export interface CompiledArguments {
  /** The positional arguments, after any that are given here. */
  positional(frame: Frame, first: Value[]): Value[];
  keywords(frame: Frame): Keywords;
}

/** Turns expressions into closures. */
export class ExpressionCompiler {
  /** With `rendersStrings`, a string literal that holds `{{ }}` is itself rendered, as in `lookup('file', '{{ a }}/b')`. */
  constructor(private readonly rendersStrings = false) {}

  compile(node: Expression): Evaluate {
    switch (node.kind) {
      case 'constant':
        return this.constant(node.value);
      case 'name':
        return (frame) => frame.get(node.name);
      case 'list':
      case 'tuple':
      case 'concat':
        return this.sequence(node);
      case 'dict':
        return this.dict(node);
      case 'attribute': {
        const object = this.compile(node.object);
        return (frame) => getAttribute(object(frame), node.name);
      }
      case 'item': {
        const [object, key] = [this.compile(node.object), this.compile(node.key)];
        return (frame) => getItem(object(frame), key(frame));
      }
      case 'slice':
        return this.slice(node);
      case 'call':
        return this.call(node);
      case 'apply': {
        const [operand, apply] = [this.compile(node.operand), this.application(node.step)];
        return (frame) => apply(frame, operand(frame));
      }
      case 'unary': {
        const [operand, apply] = [this.compile(node.operand), UNARY[node.operator]];
        return (frame) => apply(operand(frame));
      }
      case 'binary':
        return this.binary(node);
      case 'compare':
        return this.comparison(node);
      case 'conditional':
        return this.conditional(node);
    }
  }

  application({ kind, name, args }: Application): (frame: Frame, operand: Value) => Value {
    const { positional, keywords } = this.arguments(args);
    return (frame, operand) => {
      const { context } = frame.run;
      return context.plugin(kind, name)(context, positional(frame, [operand]), keywords(frame));
    };
  }

  arguments(args: Arguments, terms: ExpressionCompiler = this): CompiledArguments {
    const positional = args.positional.map((each) => terms.compile(each));
    const keywords = args.keywords.map(([name, each]) => [name, this.compile(each)] as const);
    const [rest, keywordRest] = [
      args.rest && this.compile(args.rest),
      args.keywordRest && this.compile(args.keywordRest),
    ];
    return {
      positional(frame, values) {
        for (const each of positional) values.push(each(frame));
        return rest ? values.concat(iterate(rest(frame))) : values;
      },
      keywords(frame) {
        if (keywords.length === 0 && !keywordRest) return NO_KEYWORDS;
        const values = new Map(keywords.map(([name, each]) => [name, each(frame)]));
        if (keywordRest) for (const [name, value] of unpacked(keywordRest(frame))) values.set(expectText(name), value);
        return values;
      },
    };
  }

  private constant(value: Value): Evaluate {
    if (this.rendersStrings && typeof value === 'string' && EMBEDDED_TEMPLATE.test(value)) {
      return (frame) => frame.own(frame.run.context.render(value));
    }
    return () => value;
  }

  private sequence({ kind, items }: NodeOf<'list' | 'tuple' | 'concat'>): Evaluate {
    const members = items.map((item) => this.compile(item));
    if (kind === 'concat')
      return (frame) => members.reduce((text, member) => checkedText(text + toStr(member(frame))), '');
    const list = (frame: Frame): Value[] => members.map((member) => member(frame));
    return kind === 'list' ? list : (frame) => new Tuple(list(frame));
  }

  private dict(node: NodeOf<'dict'>): Evaluate {
    const pairs = node.pairs.map(([key, member]) => [this.compile(key), this.compile(member)] as const);
    return (frame) => {
      const dict: Dict = new Map();
      for (const [key, member] of pairs) dict.set(storedKey(dict, key(frame)), member(frame));
      return dict;
    };
  }

  private slice(node: NodeOf<'slice'>): Evaluate {
    const object = this.compile(node.object);
    const bounds = node.bounds.map((bound) => bound && this.compile(bound));
    return (frame) => {
      const value = object(frame);
      const given = bounds.map((bound) => bound?.(frame));
      if (value instanceof Blank) throw value.error();
      return value instanceof Missing ? value : sliceOf(value, ...given.map((bound) => optional(bound, expectInt)));
    };
  }

  private call(node: NodeOf<'call'>): Evaluate {
    const isLookup = node.callee.kind === 'name' && LOOKUP_FUNCTIONS.has(node.callee.name);
    const isRange = node.callee.kind === 'name' && node.callee.name === 'range';
    const callee = this.compile(node.callee);
    const { positional, keywords } = this.arguments(node.args, isLookup ? new ExpressionCompiler(true) : this);
    return (frame) => {
      const target = callee(frame);
      const { defersErrors, revisedPlugins } = frame.run.context.environment.dialect;
      const [args, named] = [positional(frame, []), keywords(frame)];
      if (target instanceof Missing && defersErrors) return target;
      const defers = defersErrors && !isLookup && target instanceof PyFunction;
      const result = defers ? callDeferring(args, named, () => target.call(args, named)) : invoke(target, args, named);
      return revisedPlugins && !isRange ? unrolled(result) : result;
    };
  }

  private binary(node: NodeOf<'binary'>): Evaluate {
    const { operator } = node;
    const [left, right] = [this.compile(node.left), this.compile(node.right)];
    if (operator !== 'and' && operator !== 'or') return (frame) => operate(operator, left(frame), right(frame));
    const decidedBy = operator === 'or';
    return (frame) => {
      const value = left(frame);
      return truthy(value) === decidedBy ? value : right(frame);
    };
  }

  private comparison(node: NodeOf<'compare'>): Evaluate {
    const first = this.compile(node.first);
    const rest = node.rest.map(([operator, operand]) => ({
      holds: COMPARISONS[operator],
      operand: this.compile(operand),
    }));
    return (frame) => {
      let left = first(frame);
      for (const { holds, operand } of rest) {
        const right = operand(frame);
        if (!holds(left, right)) return false;
        left = right;
      }
      return true;
    };
  }

  private conditional(node: NodeOf<'conditional'>): Evaluate {
    const [test, value] = [this.compile(node.test), this.compile(node.value)];
    const otherwise = node.otherwise ? this.compile(node.otherwise) : () => new Blank();
    return (frame) => (truthy(test(frame)) ? value(frame) : otherwise(frame));
  }
}

function unpacked(value: Value): Dict {
  const dict = asDict(value);
  if (!dict) throw fault(`argument after ** must be a mapping, not ${typeName(value)}`, value);
  return dict;
}

export function invoke(callee: Value, args: readonly Value[], keywords: Keywords): Value {
  if (callee instanceof PyObject && callee.call) return callee.call(args, keywords);
  throw fault(`'${typeName(callee)}' object is not callable`);
}
