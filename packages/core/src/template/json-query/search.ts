import { messageOf } from '../../errors/error.ts';
import { asDict, isMapping, itemOf, sliceOf } from '../../values/collections.ts';
import { compare, equals } from '../../values/compare.ts';
import { type Data, toValue } from '../../values/data.ts';
import { fault } from '../../values/fault.ts';
import { expectText } from '../../values/signature.ts';
import { truthy } from '../../values/truth.ts';
import type { Value } from '../../values/value.ts';
import { contextual } from '../context.ts';
import { arrayOf, callFunction, Reference, typeOf } from './functions.ts';

// The jmespath library parses. Its evaluator works on JavaScript's values, which lose large integers, floats
// and the order of keys, so the tree is evaluated here.

type Node =
  | { type: 'Identity' | 'Current' }
  | { type: 'Field'; name: string }
  | { type: 'Literal'; value: Data }
  | { type: 'Index'; value: number }
  | { type: 'Slice'; children: (number | null)[] }
  | { type: 'Flatten' | 'NotExpression' | 'ExpressionReference'; children: [Node] }
  | { type: 'Subexpression' | 'IndexExpression' | 'Pipe' | 'OrExpression' | 'AndExpression'; children: [Node, Node] }
  | { type: 'Projection' | 'ValueProjection' | 'FilterProjection'; children: [Node, Node, Node?] }
  | { type: 'Comparator'; name: 'EQ' | 'NE' | 'LT' | 'LTE' | 'GT' | 'GTE'; children: [Node, Node] }
  | { type: 'MultiSelectList'; children: Node[] }
  | { type: 'MultiSelectHash'; children: { name: string; value: Node }[] }
  | { type: 'Function'; name: string; children: Node[] };

async function parse(query: string): Promise<Node> {
  const library = (await import('jmespath')).default as unknown as { compile(query: string): Node };
  try {
    return library.compile(query);
  } catch (error) {
    throw fault(`JMESPathError in json_query filter plugin:\n${messageOf(error)} in the expression ${query}`);
  }
}

export const jsonQuery = contextual('data expr', (context, data, query) => {
  const source = expectText(query);
  typeOf(data);
  return evaluate(
    context.library(`json_query ${source}`, () => parse(source)),
    data,
  );
});

/** In JMESPath every number is true. */
const holds = (value: Value): boolean => typeOf(value) === 'number' || truthy(value);

function evaluate(node: Node, value: Value): Value {
  switch (node.type) {
    case 'Identity':
    case 'Current':
      return value;
    case 'Field':
      return (isMapping(value) ? itemOf(value, node.name) : null) ?? null;
    case 'Literal':
      return toValue(node.value);
    case 'Index':
      return arrayOf(value)?.at(node.value) ?? null;
    case 'Slice':
      return Array.isArray(value) ? sliceOf(value, ...node.children.map((bound) => bound ?? undefined)) : null;
    case 'Flatten':
      return arrayOf(evaluate(node.children[0], value))?.flatMap((item) => arrayOf(item) ?? [item]) ?? null;
    case 'NotExpression':
      return !holds(evaluate(node.children[0], value));
    case 'ExpressionReference':
      return new Reference((item) => evaluate(node.children[0], item));
    case 'Subexpression':
    case 'IndexExpression':
    case 'Pipe':
      return node.children.reduce((current: Value, child) => evaluate(child, current), value);
    case 'OrExpression':
    case 'AndExpression': {
      const left = evaluate(node.children[0], value);
      return holds(left) === (node.type === 'OrExpression') ? left : evaluate(node.children[1], value);
    }
    case 'Projection':
    case 'ValueProjection':
    case 'FilterProjection':
      return project(node.type === 'ValueProjection', node.children, value);
    case 'Comparator':
      return comparison(node.name, evaluate(node.children[0], value), evaluate(node.children[1], value));
    case 'MultiSelectList':
      return value === null ? null : node.children.map((child) => evaluate(child, value));
    case 'MultiSelectHash':
      return value === null ? null : new Map(node.children.map((pair) => [pair.name, evaluate(pair.value, value)]));
    case 'Function':
      return callFunction(
        node.name,
        node.children.map((child) => evaluate(child, value)),
      );
  }
}

function project(overValues: boolean, [source, each, condition]: [Node, Node, Node?], value: Value): Value {
  const base = evaluate(source, value);
  const items = overValues ? asDict(base)?.values() : arrayOf(base);
  if (!items) return null;
  return [...items]
    .filter((item) => !condition || holds(evaluate(condition, item)))
    .map((item) => evaluate(each, item))
    .filter((item) => item !== null);
}

function comparison(name: 'EQ' | 'NE' | 'LT' | 'LTE' | 'GT' | 'GTE', a: Value, b: Value): Value {
  if (name === 'EQ' || name === 'NE') return (typeOf(a) === typeOf(b) && equals(a, b)) === (name === 'EQ');
  if (![a, b].every((operand) => ['number', 'string'].includes(typeOf(operand)))) return null;
  const order = compare(a, b);
  return { LT: order < 0, LTE: order <= 0, GT: order > 0, GTE: order >= 0 }[name];
}
