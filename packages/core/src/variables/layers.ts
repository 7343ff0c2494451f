import type { Binding, Scope } from '../template/api.ts';
import { mergeDicts } from '../values/merge.ts';
import { isDict } from '../values/value.ts';

/** Variables by name. A `Map` is one; others make their bindings when asked. */
export interface Layer {
  get(name: string): Binding | undefined;
  keys(): Iterable<string>;
}

/** What `hash_behaviour` says of a dict that is defined twice. */
export type HashBehaviour = 'replace' | 'merge';

/** Layers on top of each other: the last one that defines a name wins. Nothing is copied. */
export class Stack implements Layer, Scope {
  constructor(
    readonly layers: readonly Layer[],
    protected readonly behaviour: HashBehaviour,
  ) {}

  get(name: string): Binding | undefined {
    let found: Binding | undefined;
    for (let index = this.layers.length - 1; index >= 0; index--) {
      const binding = this.layers[index]?.get(name);
      if (!binding) continue;
      if (found && !isDict(binding.value)) break;
      found = found ? merged(binding, found) : binding;
      if (this.behaviour === 'replace' || !isDict(found.value)) break;
    }
    return found;
  }

  keys(): Iterable<string> {
    const names = new Set<string>();
    for (const layer of this.layers) for (const name of layer.keys()) names.add(name);
    return names;
  }

  lookup(name: string): Binding | undefined {
    return this.get(name);
  }

  names(): Iterable<string> {
    return this.keys();
  }

  /** This stack with one more layer on top, which replaces whatever `hash_behaviour` says. */
  with(top: Layer): Stack {
    return new Stack([this, top], 'replace');
  }
}

/** A stack of layers that never change, such as the defaults of a play's hundred roles. It remembers its answers. */
export class FixedStack extends Stack {
  private readonly answers = new Map<string, Binding | null>();

  override get(name: string): Binding | undefined {
    let answer = this.answers.get(name);
    if (answer === undefined) {
      answer = super.get(name) ?? null;
      this.answers.set(name, answer);
    }
    return answer ?? undefined;
  }
}

/** What makes each of some variables. A maker must give the same binding for as long as its value is the same. */
export type Makers = Readonly<Record<string, () => Binding | undefined>>;

/** A layer whose bindings are made on demand. Nearly every lookup passes the magic variables, so each level of them is one. */
export class Computed implements Layer {
  private readonly makers: ReadonlyMap<string, () => Binding | undefined>;

  /** The `unlisted` names can be read, but are not among its keys. */
  constructor(
    makers: Makers,
    private readonly unlisted: readonly string[] = [],
  ) {
    this.makers = new Map(Object.entries(makers));
  }

  get(name: string): Binding | undefined {
    return this.makers.get(name)?.();
  }

  keys(): Iterable<string> {
    return [...this.makers.keys()].filter((name) => !this.unlisted.includes(name) && this.get(name));
  }
}

/** Remembers what `make` gave until `version` gives something else. */
export function untilChanged<T>(version: () => unknown, make: () => T): () => T {
  let last: { readonly version: unknown; readonly value: T } | undefined;
  return () => {
    const now = version();
    if (!last || last.version !== now) last = { version: now, value: make() };
    return last.value;
  };
}

const merges = new WeakMap<Binding, WeakMap<Binding, Binding>>();

/** The same two bindings give the same merged one, so that its rendering can be reused. */
export function merged(lower: Binding, upper: Binding): Binding {
  if (!isDict(lower.value) || !isDict(upper.value)) return upper;
  const byUpper = merges.get(lower) ?? new WeakMap<Binding, Binding>();
  const binding = byUpper.get(upper) ?? {
    value: mergeDicts(lower.value, upper.value, { recursive: true }),
    trusted: lower.trusted && upper.trusted,
    origin: upper.origin,
  };
  merges.set(lower, byUpper.set(upper, binding));
  return binding;
}
