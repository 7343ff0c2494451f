import { hasCode, UnderstudyError } from '../errors/error.ts';
import { constant } from '../template/bindings.ts';
import { isTemplate, OMIT } from '../template/index.ts';
import { repr, toStr } from '../values/repr.ts';
import { truthy } from '../values/truth.ts';
import { Stack } from '../variables/layers.ts';
import { firstFalseCondition } from './conditions.ts';
import { createContext, inPlaceOf, type TaskContext } from './context.ts';
import { type Effect, isVariablesEffect } from './effects.ts';

/** The context for acting on the host that `delegate_to` names. The task's `when` already sees that host. */
export function resolveDelegate(context: TaskContext): TaskContext | Promise<TaskContext> {
  return context.inputs.task.inherited.keywords.has('delegate_to') ? readDelegate(context) : context;
}

async function readDelegate(context: TaskContext): Promise<TaskContext> {
  try {
    const name = await delegateName(context);
    return name === undefined ? context : await delegatedTo(name, context);
  } catch (error) {
    const mayBeSkipped = hasCode(error, 'undefined') && context.inputs.services.dialect.skipsBeforeDelegating;
    if (mayBeSkipped && (await firstFalseCondition(context, 'when'))) return context;
    throw error;
  }
}

/** A template that gives no name is an error, since the task must not run on its own host instead. */
async function delegateName({ inputs, keywords }: TaskContext): Promise<string | undefined> {
  for (const level of inputs.task.inherited.keywords.get('delegate_to')?.toReversed() ?? []) {
    if (level.value === '') return undefined;
    const value = (await keywords.render('delegate_to', level))?.value ?? null;
    if (value === OMIT) continue;
    if (truthy(value) && typeof value !== 'object') return toStr(value);
    const message = truthy(value)
      ? `delegate_to must name one host, and gives ${repr(value)}`
      : `Empty hostname produced from delegate_to: "${toStr(level.value)}"`;
    throw new UnderstudyError('bad-task', message, { origin: level.origin });
  }
  return undefined;
}

async function delegatedTo(name: string, context: TaskContext): Promise<TaskContext> {
  const { inputs, own } = context;
  const other = await inputs.otherHost(name);
  const onBehalfOf = new Map([['inventory_hostname', constant(inputs.host)]]);
  const scope = new Stack([other.variables, onBehalfOf, own], 'replace');
  return inPlaceOf(context, createContext(inputs, own, { name: other.name, label: name, scope }));
}

/** `delegate_facts`: the variables and facts among these effects become the delegate's. */
export async function delegateFacts(context: TaskContext, effects: readonly Effect[]): Promise<readonly Effect[]> {
  const { delegate, keywords, inputs } = context;
  if (!delegate) return effects;
  // In a loop Ansible goes by the keyword as it is written, where any template counts as true.
  const written = inputs.task.inherited.keywords.get('delegate_facts')?.at(-1)?.value;
  const isLoopedTemplate = inputs.task.loop && typeof written === 'string' && isTemplate(written);
  if (!((await keywords.boolean('delegate_facts')) || isLoopedTemplate)) return effects;
  return effects.map((effect) => (isVariablesEffect(effect) ? { ...effect, host: delegate.name } : effect));
}
