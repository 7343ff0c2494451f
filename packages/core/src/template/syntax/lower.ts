import type { Logic, NodeList, Tag } from 'nunjucks/src/parser.js';
import type { Expression, Statement } from './tree.ts';

// The rules that nunjucks has right are inherited, and give its own nodes. These functions turn them into ours.

export function lowerLogic(node: Logic<Expression>): Expression {
  if (!('typename' in node)) return node;
  if (node.typename === 'Not')
    return { kind: 'unary', at: node.colno, operator: 'not', operand: lowerLogic(node.target) };
  const left = lowerLogic(node.left);
  return {
    kind: 'binary',
    at: left.at,
    operator: node.typename === 'Or' ? 'or' : 'and',
    left,
    right: lowerLogic(node.right),
  };
}

export function lowerBody(node: NodeList<Expression, Statement> | Tag<Expression, Statement> | null): Statement[] {
  if (node === null) return [];
  if (!('typename' in node)) return [node];
  switch (node.typename) {
    case 'NodeList':
      return node.children.flatMap(lowerBody);
    case 'If':
      return [
        { kind: 'if', at: node.cond.at, test: node.cond, body: lowerBody(node.body), otherwise: lowerBody(node.else_) },
      ];
    case 'Extends':
      return [{ kind: 'extends', at: node.colno, value: node.template }];
    case 'Output': {
      const [child] = node.children;
      return [
        'typename' in child
          ? { kind: 'text', at: node.colno, text: child.value }
          : { kind: 'output', at: child.at, value: child },
      ];
    }
  }
}
