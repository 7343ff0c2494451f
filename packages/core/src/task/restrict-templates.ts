import { createContext, inPlaceOf, isNoLog, type TaskContext } from './context.ts';
import { heldToTimeout } from './timeout.ts';

/** Has the task's templates keep to its `no_log` and its `timeout`. Most tasks have neither, and cost no promise. */
export function restrictTemplates(context: TaskContext): TaskContext | Promise<TaskContext> {
  const { task, services } = context.inputs;
  const { keywords } = task.inherited;
  const bySetting = services.settings.get('DEFAULT_NO_LOG') || services.settings.get('TASK_TIMEOUT') > 0;
  return bySetting || keywords.has('no_log') || keywords.has('timeout') ? restricted(context) : context;
}

async function restricted(context: TaskContext): Promise<TaskContext> {
  const { inputs, own } = context;
  const plain = inputs.services.templar;
  const discreet = (await isNoLog(context).catch(() => true)) ? plain.withNoLog() : plain;
  const templar = await heldToTimeout(discreet, context);
  return inPlaceOf(context, createContext({ ...inputs, services: { ...inputs.services, templar } }, own));
}
