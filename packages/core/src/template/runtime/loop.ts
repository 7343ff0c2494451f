import { iterate } from '../../values/collections.ts';
import { equals } from '../../values/compare.ts';
import { fault } from '../../values/fault.ts';
import { checkLimit } from '../../values/limits.ts';
import { PyFunction } from '../../values/signature.ts';
import { truthy } from '../../values/truth.ts';
import { PyObject, type Value } from '../../values/value.ts';
import type { Target } from '../syntax/tree.ts';
import { undefinedValue } from '../undefined.ts';
import { assign } from './assign.ts';
import type { Evaluate, Execute, Frame } from './frame.ts';

export interface LoopParts {
  readonly target: Target;
  readonly test: Evaluate | undefined;
  readonly recursive: boolean;
  readonly body: Execute;
  readonly otherwise: Execute;
}

/** Runs a `for` statement over `source`. Each pass has a scope of its own. */
export function runLoop(parts: LoopParts, source: Value, frame: Frame, out: Value[], depth = 0): undefined {
  const scopeFor = (item: Value): Frame => {
    const scope = frame.child();
    assign(scope, parts.target, item);
    return scope;
  };
  const recurse = (inner: Value): Value =>
    frame.run.context.deeper(() => frame.capture((_, innerOut) => runLoop(parts, inner, frame, innerOut, depth + 1)));
  const { test } = parts;
  const items = iterate(source).filter((item) => !test || truthy(test(scopeFor(item))));
  const loop = new Loop(items, depth, parts.recursive ? recurse : undefined);
  for (const item of items) {
    const scope = scopeFor(item);
    loop.index++;
    scope.set('loop', loop);
    if (parts.body(scope, out) === 'break') break;
    checkLimit('pieces', out.length, 'The number of pieces that a template prints');
  }
  if (items.length === 0) parts.otherwise(frame.child(), out);
}

/** The variable `loop`. */
class Loop extends PyObject {
  readonly typeName = 'LoopContext';
  index = -1;
  lastSeen: Value | undefined;

  constructor(
    readonly items: readonly Value[],
    readonly depth: number,
    private readonly recurse: ((items: Value) => Value) | undefined,
  ) {
    super();
  }

  repr(): string {
    return `<LoopContext ${this.index + 1}/${this.items.length}>`;
  }

  override attribute(name: string): Value | undefined {
    return ATTRIBUTES.get(name)?.(this);
  }

  override call([items = null]: readonly Value[]): Value {
    if (!this.recurse) throw fault("The loop must have the 'recursive' marker to be called recursively.");
    return this.recurse(items);
  }
}

function neighbour({ items, index }: Loop, step: number, which: string): Value {
  const item = items[index + step];
  return item === undefined ? undefinedValue(`there is no ${which} item`) : item;
}

function changed(loop: Loop, values: Value[]): boolean {
  const same = loop.lastSeen !== undefined && equals(loop.lastSeen, values);
  loop.lastSeen = values;
  return !same;
}

function cycle({ index }: Loop, choices: readonly Value[]): Value {
  if (choices.length === 0) throw fault('no items for cycling given');
  return choices[index % choices.length] ?? null;
}

const ATTRIBUTES = new Map<string, (loop: Loop) => Value>([
  ['index', ({ index }) => index + 1],
  ['index0', ({ index }) => index],
  ['revindex', ({ index, items }) => items.length - index],
  ['revindex0', ({ index, items }) => items.length - index - 1],
  ['first', ({ index }) => index === 0],
  ['last', ({ index, items }) => index === items.length - 1],
  ['length', ({ items }) => items.length],
  ['depth', ({ depth }) => depth + 1],
  ['depth0', ({ depth }) => depth],
  ['previtem', (loop) => neighbour(loop, -1, 'previous')],
  ['nextitem', (loop) => neighbour(loop, 1, 'next')],
  ['cycle', (loop) => new PyFunction('cycle', (args) => cycle(loop, args))],
  ['changed', (loop) => new PyFunction('changed', (args) => changed(loop, [...args]))],
]);
