import { withDeadline } from '../concurrency/deadline.ts';
import { UnderstudyError } from '../errors/error.ts';
import { createContext, type TaskContext } from './context.ts';

/** Gives up the module's work when the task's `timeout` runs out. */
export async function withinTimeout<T>(context: TaskContext, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const seconds = await timeoutOf(context);
  return withDeadline(context.inputs.services.signal, seconds, () => timedOut(context, seconds), work);
}

/**
 * A context whose regular expressions yield to `timeout` too. As in Ansible, nothing else that happens before the
 * module runs, such as a slow lookup, is held to it.
 */
export async function limitPatterns(context: TaskContext): Promise<TaskContext> {
  const { inputs, own } = context;
  // A `timeout` that cannot be read is an error only if the task is not skipped.
  const seconds = await timeoutOf(context).catch(() => 0);
  if (seconds <= 0) return context;
  const templar = inputs.services.templar.withRegexTimeout(seconds, () => timedOut(context, seconds));
  return { ...context, ...createContext({ ...inputs, services: { ...inputs.services, templar } }, own) };
}

export function hasTimeout({ inputs: { task, services } }: TaskContext): boolean {
  return task.inherited.keywords.has('timeout') || services.settings.get('TASK_TIMEOUT') > 0;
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
