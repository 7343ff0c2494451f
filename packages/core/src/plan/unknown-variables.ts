import { ignore } from '../concurrency/promises.ts';
import { type Cause, Unknown } from '../errors/unknown.ts';
import { registerExpressions, registerName, type Task } from '../playbook/model.ts';
import type { TaskContext } from '../task/context.ts';
import type { Effect } from '../task/effects.ts';
import type { Binding } from '../template/api.ts';
import { type Bindings, constant } from '../template/bindings.ts';
import { repr, toStr } from '../values/repr.ts';
import { PyObject, type Value } from '../values/value.ts';
import type { Layer } from '../variables/layers.ts';

/** A variable whose value only the real run will have. Whatever reads it, by whatever way, depends on its cause. */
export function unknownBinding(cause: Cause): Binding {
  return {
    trusted: false,
    get value(): never {
      throw new Unknown(cause);
    },
  };
}

export function unknownBindings(names: Iterable<string>, cause: Cause): Bindings {
  return new Map(Array.from(names, (name) => [name, unknownBinding(cause)]));
}

/** The variables that a task's `register` sets. */
export function registeredNames(task: Task): string[] {
  const name = registerName(task);
  return name === undefined ? Array.from(registerExpressions(task)?.keys() ?? [], toStr) : [name];
}

/** What becomes of the effects of a task that may not run. Facts are true of a host whether or not they are gathered. */
export async function blurred(context: TaskContext, effects: readonly Effect[], cause: Cause): Promise<Effect[]> {
  const kept: Effect[] = [];
  for (const effect of effects) {
    if (effect.kind === 'addFacts') kept.push(effect);
    if (effect.kind !== 'setVariables') continue;
    const names: string[] = [];
    for (const [name, { value }] of effect.bindings)
      if (effect.host || !(await hasValue(context, name, value).catch(ignore))) names.push(name);
    kept.push({ ...effect, layer: 'setFacts', bindings: unknownBindings(names, cause) });
  }
  return kept;
}

/** A variable that would be set to what it is already stays known. */
async function hasValue({ inputs, scope }: TaskContext, name: string, value: Value): Promise<boolean> {
  const now = await inputs.services.templar.variable(name, scope);
  return now !== undefined && repr(now.value) === repr(value);
}

/** No playbook can write this name. */
const MARK = ' undecided';

/** Goes with an include that may not happen, among its loop's variables, and so reaches each task inside. */
export class Undecided extends PyObject {
  readonly typeName = 'Undecided';

  constructor(
    readonly cause: Cause,
    /** The variables of its loop, if that is unknown too. */
    readonly unknownNames: readonly string[],
  ) {
    super();
  }

  static around(variables: Layer): Undecided | undefined {
    const value = variables.get(MARK)?.value;
    return value instanceof Undecided ? value : undefined;
  }

  addTo(loopVariables: Bindings): Bindings {
    const known = [...loopVariables].filter(([name]) => !this.unknownNames.includes(name));
    return new Map([...known, [MARK, constant(this)]]);
  }

  /** Hosts enter an include together if this is the same. */
  repr(): string {
    return `<${this.cause.title}>`;
  }
}
