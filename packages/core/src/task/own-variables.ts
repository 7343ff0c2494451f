import { registerName } from '../playbook/model.ts';
import { type Bindings, untrusted } from '../template/bindings.ts';
import { toStr } from '../values/repr.ts';
import { type Dict, isDict } from '../values/value.ts';
import { isReservedFact, withoutPrefixes } from '../variables/facts.ts';
import type { TaskContext } from './context.ts';
import type { Effect } from './effects.ts';
import { exposeTask } from './register.ts';
import { forRegister } from './results.ts';

// A task's own conditions, and its later items, see what it has produced before the run does.

export function exposeResult(context: TaskContext, result: Dict): void {
  const {
    inputs: { task },
    own,
    loop,
  } = context;
  exposeTask(context, result, loop && (() => new Map([['results', [...new Set([...loop.earlierResults, result])]]])));
  const name = registerName(task);
  if (name !== undefined) own.set(name, untrusted(forRegister(result), task.origin));
}

export function exposeVariables(context: TaskContext, effects: readonly Effect[]): void {
  for (const effect of effects) if (effect.kind === 'addFacts') exposeFacts(context, effect.facts);
  for (const effect of effects)
    if (effect.kind === 'setVariables' && !effect.host) exposeBindings(context, effect.bindings);
}

/** Under `delegate_facts`, the variables that an item sets are seen by the later items, but not by its own conditions. */
export function exposeDelegatedVariables(context: TaskContext, effects: readonly Effect[]): void {
  for (const effect of effects)
    if (effect.kind === 'setVariables' && effect.host) exposeBindings(context, effect.bindings);
}

function exposeBindings({ own }: TaskContext, bindings: Bindings): void {
  for (const [name, binding] of bindings) own.set(name, binding);
}

function exposeFacts({ inputs, own, scope }: TaskContext, facts: Dict): void {
  const known = scope.lookup('ansible_facts')?.value;
  if (isDict(known)) own.set('ansible_facts', untrusted(new Map([...known, ...withoutPrefixes(facts)])));
  if (!inputs.services.settings.get('INJECT_FACTS_AS_VARS')) return;
  for (const [name, value] of facts) if (!isReservedFact(toStr(name))) own.set(toStr(name), untrusted(value));
}
