import { entriesOf } from '../../playbook/inherited.ts';
import type { Located } from '../../playbook/located.ts';
import type { Task } from '../../playbook/model.ts';
import type { Scope, Templar } from '../../template/api.ts';

export type ConditionKeyword = 'when' | 'until' | 'changed_when' | 'failed_when';

/** A list of conditions stops at the first that is false, so a later one may rely on an earlier. */
export async function firstFalseCondition(
  task: Task,
  keyword: ConditionKeyword,
  scope: Scope,
  templar: Templar,
): Promise<Located | undefined> {
  for (const condition of entriesOf(task.inherited.keywords, keyword)) {
    if (!(await templar.condition(condition.value, scope, condition.origin))) return condition;
  }
  return undefined;
}

export function hasConditions(task: Task, keyword: ConditionKeyword): boolean {
  return task.inherited.keywords.has(keyword) && entriesOf(task.inherited.keywords, keyword).length > 0;
}
