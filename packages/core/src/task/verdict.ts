import { UnderstudyError } from '../errors/error.ts';
import { firstFalseCondition, hasConditions } from './conditions.ts';
import type { TaskContext } from './context.ts';
import { delegateFacts } from './delegate.ts';
import { isInventoryEffect } from './effects.ts';
import type { Status } from './events.ts';
import { explanationOf } from './failure.ts';
import { type Attempt, hasSucceeded, type Outcome } from './outcome.ts';
import { exposeResult, exposeVariables } from './own-variables.ts';
import { statusOf } from './results.ts';

/** In this order, so that `failed_when` sees what `changed_when` decided. */
const OVERRIDES = [
  ['changed_when', 'changed'],
  ['failed_when', 'failed'],
] as const;

/** Decides whether a module's result counts as changed and as failed. The result is edited to say so. */
export async function judge(context: TaskContext, called: Attempt): Promise<Attempt> {
  const { result, diffMode } = called;
  if (!result.has('failed')) result.set('failed', ![0, '0', undefined].some((ok) => ok === result.get('rc')));
  if (!result.has('changed')) result.set('changed', false);
  const effects = await delegateFacts(context, called.effects ?? []);
  exposeVariables(context, effects);
  exposeResult(context, result);
  const explanation = result.has('skipped') ? undefined : await applyOverrides(context, called);
  const notify = await context.keywords.list('notify');
  return { result, effects, notify, diffMode, explanation: explanation ?? called.explanation };
}

/** A condition that cannot be evaluated fails the task, and leaves the rest of its result as it is. */
async function applyOverrides(context: TaskContext, { result }: Attempt): Promise<Attempt['explanation']> {
  const { task } = context.inputs;
  for (const [keyword, key] of OVERRIDES) {
    if (!hasConditions(task, keyword)) continue;
    try {
      const holds = !(await firstFalseCondition(context, keyword));
      result.set(key, holds);
      if (key === 'failed') result.set('failed_when_result', holds);
    } catch (error) {
      if (!(error instanceof UnderstudyError)) throw error;
      result.set('failed', true).set(`${keyword}_result`, error.message);
      return explanationOf(task, error);
    } finally {
      exposeResult(context, result);
    }
  }
  return undefined;
}

/** Adds what the task says about showing and ignoring its result. It never throws: if in doubt, it hides and fails. */
export async function outcomeOf(context: TaskContext, attempt: Attempt): Promise<Outcome> {
  const { result, effects = [], notify = [], includes = [], diffMode, explanation } = attempt;
  const { host, task, services } = context.inputs;
  const status = statusOf(result);
  // The inventory stays as it was, unless the task succeeds.
  if (status === 'failed' && effects.some(isInventoryEffect) && !hasConditions(task, 'changed_when'))
    result.set('changed', false);
  if (status === 'failed' && !result.has('msg') && services.dialect.failuresHaveMessage)
    result.set('msg', 'Task failed: Action failed: Unknown error.');
  const noLog =
    (await context.keywords.boolean('no_log')?.catch(() => true)) ?? services.settings.get('DEFAULT_NO_LOG');
  return {
    host,
    status,
    result,
    ignored: (await isIgnored(context, status)?.catch(() => false)) ?? false,
    effects: hasSucceeded(status) ? effects : [],
    notify: status === 'changed' ? notify : [],
    includes,
    presentation: { noLog, delegate: context.delegate?.label ?? attempt.delegate, diffMode, explanation },
  };
}

function isIgnored({ keywords }: TaskContext, status: Status): Promise<boolean | undefined> | undefined {
  if (status === 'failed') return keywords.boolean('ignore_errors');
  return status === 'unreachable' ? keywords.boolean('ignore_unreachable') : undefined;
}
