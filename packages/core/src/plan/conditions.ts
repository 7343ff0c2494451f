import { type Cause, Unknown } from '../errors/unknown.ts';
import { entriesOf } from '../playbook/inherited.ts';
import type { Located } from '../playbook/located.ts';
import type { ConditionKeyword } from '../task/conditions.ts';
import type { TaskContext } from '../task/context.ts';
import { isTemplate } from '../template/index.ts';

/** Both are undefined if all the conditions hold. */
export interface Decision {
  readonly unmet?: Located;
  readonly dependsOn?: Cause | undefined;
}

/** Judges a keyword's conditions, of which one that is false outweighs any unknown. `around` is an unknown before them. */
export async function decide(context: TaskContext, keyword: ConditionKeyword, around?: Cause): Promise<Decision> {
  let dependsOn = around;
  for (const condition of entriesOf(context.inputs.task.inherited.keywords, keyword)) {
    try {
      if (!(await holds(context, condition))) return { unmet: condition };
    } catch (error) {
      // Any other error may be that of a condition which relies on an unknown one before it.
      dependsOn ??= causeOf(error);
      if (error instanceof Unknown && (await hasFalsePart(context, condition))) return { unmet: condition };
    }
  }
  return { dependsOn };
}

export function causeOf(error: unknown): Cause {
  if (error instanceof Unknown) return error.cause;
  throw error;
}

async function holds({ inputs, scope }: TaskContext, { value, origin }: Located): Promise<boolean> {
  return inputs.services.templar.condition(value, scope, origin);
}

async function hasFalsePart(context: TaskContext, { value, origin }: Located): Promise<boolean> {
  for (const part of typeof value === 'string' ? conjuncts(value) : [])
    if (!(await holds(context, { value: part, origin }).catch(() => true))) return true;
  return false;
}

/** The parts of `a and b and c`. None if the expression as a whole is anything else. */
export function conjuncts(expression: string): string[] {
  const tokens = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[()[\]{},]|[\w.]+/gs;
  const ends: number[] = [];
  let depth = 0;
  for (const { 0: token, index } of expression.matchAll(tokens)) {
    depth += Number('([{'.includes(token)) - Number(')]}'.includes(token));
    if (depth === 0 && ['or', 'if', ','].includes(token)) return [];
    if (depth === 0 && token === 'and') ends.push(index);
  }
  if (ends.length === 0 || isTemplate(expression)) return [];
  return [0, ...ends.map((end) => end + 'and'.length)].map((start, at) => expression.slice(start, ends[at]).trim());
}
