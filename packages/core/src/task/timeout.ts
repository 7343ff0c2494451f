import { withDeadline } from '../concurrency/deadline.ts';
import { UnderstudyError } from '../errors/error.ts';
import type { Templar } from '../template/api.ts';
import type { TaskContext } from './context.ts';

/** Gives up the module's work when the task's `timeout` runs out. */
export async function withinTimeout<T>(context: TaskContext, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const seconds = await timeoutOf(context);
  return withDeadline(context.inputs.services.signal, seconds, () => timedOut(context, seconds), work);
}

/**
 * The templar of a task with a `timeout`, whose regular expressions yield to it. As in Ansible, nothing else that
 * happens before the module runs, such as a slow lookup, is held to it.
 */
export async function heldToTimeout(templar: Templar, context: TaskContext): Promise<Templar> {
  // A `timeout` that cannot be read is an error only if the task is not skipped.
  const seconds = await timeoutOf(context).catch(() => 0);
  return seconds > 0 ? templar.withRegexTimeout(seconds, () => timedOut(context, seconds)) : templar;
}

async function timeoutOf({ keywords, inputs }: TaskContext): Promise<number> {
  return (await keywords.number('timeout')) ?? inputs.services.settings.get('TASK_TIMEOUT');
}

function timedOut({ inputs: { task } }: TaskContext, seconds: number): UnderstudyError {
  return new UnderstudyError(
    'timeout',
    `The ${task.action} action failed to execute in the expected time frame (${seconds}) and was terminated`,
  );
}
