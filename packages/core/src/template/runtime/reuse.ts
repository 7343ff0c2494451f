import type { Value } from '../../values/value.ts';
import type { Binding, Scope } from '../api.ts';

/** A rendered variable, and all the bindings that went into it, in the order of their first use. */
export interface RenderedVariable {
  readonly value: Value;
  readonly trusted: boolean;
  readonly reads: ReadonlyMap<string, Binding | undefined>;
}

/** Either a finished render, or the name that the render read next and a branch for each binding seen there. */
interface Step {
  rendered?: RenderedVariable;
  name?: string;
  branches?: WeakMap<object, Step>;
}

const UNBOUND = {};

/**
 * Remembers rendered variables. A render is decided by the bindings that it reads, and each read by those before
 * it, so the renders of one binding form a decision tree. Hosts that agree on a path share its result, hosts that
 * differ do not evict one another, and a branch is collected with the binding that leads to it.
 */
export class ReuseTree {
  private readonly roots = new WeakMap<object, Step>();

  find(binding: Binding, scope: Scope): RenderedVariable | undefined {
    let step = this.roots.get(binding);
    while (step?.name !== undefined) step = step.branches?.get(scope.lookup(step.name) ?? UNBOUND);
    return step?.rendered;
  }

  add(binding: Binding, rendered: RenderedVariable): void {
    let step = stepIn(this.roots, binding);
    for (const [name, read] of rendered.reads) {
      if (step.name !== name || !step.branches) [step.name, step.branches] = [name, new WeakMap()];
      step = stepIn(step.branches, read ?? UNBOUND);
    }
    step.rendered = rendered;
  }
}

function stepIn(branches: WeakMap<object, Step>, key: object): Step {
  const step = branches.get(key) ?? {};
  branches.set(key, step);
  return step;
}
