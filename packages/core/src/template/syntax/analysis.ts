import { isPureMethod } from '../../values/methods/attribute.ts';
import { type Node, walk } from './tree.ts';

export const LOOKUP_FUNCTIONS: ReadonlySet<string> = new Set(['lookup', 'query', 'q']);
const PURE_FUNCTIONS = new Set([...LOOKUP_FUNCTIONS, 'range', 'dict', 'namespace', 'now', 'undef']);

/** The variables that Jinja fetches before a template starts: those named outside any inner scope, taken or not. */
export function outerNames(root: unknown): string[] {
  const [read, assigned] = [new Set<string>(), new Set<unknown>()];
  const visit = (node: Node): boolean => {
    if (node.kind === 'name') read.add(node.name);
    if (node.kind === 'for') walk(node.items, visit);
    if (node.kind === 'macro') assigned.add(node.name);
    if (node.kind === 'set' || node.kind === 'capture' || node.kind === 'import') {
      for (const name of leaves(node.kind === 'import' ? node.names : node.target)) assigned.add(name);
    }
    return node.kind === 'if' || !('body' in node);
  };
  walk(root, visit);
  return [...read].filter((name) => !assigned.has(name));
}

function leaves(tree: unknown): unknown[] {
  return Array.isArray(tree) ? tree.flatMap(leaves) : [tree];
}

/**
 * Whether a template could tell that the values it reads are shared: by changing one, or by dumping YAML, which
 * marks repeated objects. Such a template gets copies; all others are spared the cost.
 */
export function needsOwnValues(root: unknown): boolean {
  return some(root, (node) => {
    if (node.kind === 'filter') return node.name.endsWith('_yaml') && node.name.includes('to_');
    if (node.kind !== 'call') return ['include', 'import', 'extends', 'callBlock'].includes(node.kind);
    const { callee } = node;
    return callee.kind === 'attribute'
      ? !isPureMethod(callee.name)
      : callee.kind !== 'name' || !PURE_FUNCTIONS.has(callee.name);
  });
}

/** The nodes that every render evaluates, unless it fails first. */
export function unconditionalNodes(root: unknown): Set<Node> {
  const nodes = new Set<Node>();
  const visit = (node: Node): boolean => {
    nodes.add(node);
    const first = firstPartOf(node);
    if (first) walk(first, visit);
    return !first && !['macro', 'callBlock', 'block'].includes(node.kind);
  };
  // What a template that extends another has outside its blocks is not shown.
  if (!some(root, (node) => node.kind === 'extends')) walk(root, visit);
  return nodes;
}

/** For a node that branches, the part that decides. */
function firstPartOf(node: Node): Node | undefined {
  if (node.kind === 'if' || node.kind === 'conditional') return node.test;
  if (node.kind === 'for') return node.items;
  if (node.kind === 'compare' && node.rest.length > 1) return node.first;
  return node.kind === 'binary' && (node.operator === 'and' || node.operator === 'or') ? node.left : undefined;
}

export function mentions(root: unknown, name: string): boolean {
  return some(root, (node) => node.kind === 'name' && node.name === name);
}

/** Whether Jinja could work the expression out as it compiles the template. */
export function isConstant(root: unknown): boolean {
  return !some(root, (node) => node.kind === 'name' || node.kind === 'call');
}

export function namesLookup(root: unknown): boolean {
  return some(root, (node) => node.kind === 'name' && LOOKUP_FUNCTIONS.has(node.name));
}

function some(root: unknown, test: (node: Node) => boolean): boolean {
  let found = false;
  walk(root, (node) => {
    found ||= test(node);
    return !found;
  });
  return found;
}
