// What ansible-core 2.21 adds to `register`: the variable `_task`, and names that are mapped to expressions.
import { UnderstudyError } from '../errors/error.ts';
import { registerExpressions } from '../playbook/model.ts';
import type { Binding } from '../template/api.ts';
import { untrusted } from '../template/bindings.ts';
import { toDict } from '../values/data.ts';
import { toStr } from '../values/repr.ts';
import { type Dict, isDict } from '../values/value.ts';
import type { TaskContext } from './context.ts';
import type { Effect } from './effects.ts';
import { hasSucceeded, type Outcome } from './outcome.ts';
import { forRegister } from './results.ts';

const UNDEFINED: Binding = { value: '{{ undef() }}', trusted: true };

/** `ofLoop` is what the loop has given so far, and `classic` what a plain `register` would hold. */
export function exposeTask(context: TaskContext, result: Dict, ofLoop?: () => Dict, classic = result): void {
  const { task, services } = context.inputs;
  const expressions = registerExpressions(task);
  if (!expressions && services.dialect.name !== 'native') return;
  context.own.set('_task', {
    trusted: false,
    // Few tasks read it.
    get value() {
      const loop_result = ofLoop && forRegister(ofLoop());
      return toDict({ result: forRegister(result), loop_result, polymorphic_result: forRegister(classic) });
    },
  });
  // As variables, they can use one another in any order.
  for (const [name, expression] of expressions ?? [])
    context.own.set(toStr(name), { value: `{{ ${toStr(expression)} }}`, trusted: true, origin: task.origin });
}

/** An expression that fails is the task's failure. If that has failed or been skipped anyway, the name is undefined. */
export async function withRegistered(context: TaskContext, outcome: Outcome): Promise<Outcome> {
  const { task, services } = context.inputs;
  const expressions = registerExpressions(task);
  if (!expressions) return outcome;
  const { result } = outcome;
  const items = task.loop && result.get('results');
  const last = Array.isArray(items) ? items.findLast(isDict) : undefined;
  exposeTask(context, last ?? result, items ? () => result : undefined, result);

  const bindings = new Map<string, Binding>();
  for (const name of Array.from(expressions.keys(), toStr)) {
    try {
      bindings.set(name, untrusted((await services.templar.variable(name, context.scope))?.value ?? null, task.origin));
    } catch (error) {
      if (hasSucceeded(outcome.status) || !(error instanceof UnderstudyError)) throw error;
      bindings.set(name, UNDEFINED);
    }
  }
  const effect: Effect = { kind: 'setVariables', layer: 'setFacts', bindings };
  return { ...outcome, effects: [...outcome.effects, effect] };
}
