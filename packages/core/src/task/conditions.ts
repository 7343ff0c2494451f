import { entriesOf } from '../playbook/inherited.ts';
import type { Located } from '../playbook/located.ts';
import type { Task } from '../playbook/model.ts';
import { toDict } from '../values/data.ts';
import type { TaskContext } from './context.ts';
import type { Attempt } from './outcome.ts';
import { exposeResult } from './own-variables.ts';

export type ConditionKeyword = 'when' | 'until' | 'changed_when' | 'failed_when';

/** The result of a task whose `when` is false. Undefined if the task is to run. */
export async function skipUnlessWhen(context: TaskContext): Promise<Attempt | undefined> {
  const unmet = await firstFalseCondition(context, 'when');
  return unmet && skippedFor(context, unmet);
}

export function skippedFor(context: TaskContext, unmet: Located): Attempt {
  const result = toDict({
    changed: false,
    skipped: true,
    skip_reason: 'Conditional result was False',
    false_condition: unmet.value,
  });
  exposeResult(context, result);
  return { result };
}

/** A list of conditions stops at the first that is false, so a later one may rely on an earlier. */
export async function firstFalseCondition(
  { inputs: { task, services }, scope }: TaskContext,
  keyword: ConditionKeyword,
): Promise<Located | undefined> {
  for (const condition of entriesOf(task.inherited.keywords, keyword)) {
    if (!(await services.templar.condition(condition.value, scope, condition.origin))) return condition;
  }
  return undefined;
}

export function hasConditions(task: Task, keyword: ConditionKeyword): boolean {
  return task.inherited.keywords.has(keyword) && entriesOf(task.inherited.keywords, keyword).length > 0;
}
