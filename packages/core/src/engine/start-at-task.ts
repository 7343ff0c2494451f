import { type Task, titleOf } from '../playbook/model.ts';
import { fnmatch } from '../values/fnmatch.ts';

/** Whether `--start-at-task` names this task. */
export function isStartTask(task: Task, wanted: string): boolean {
  const matches = (name: string): boolean => name === wanted || fnmatch(name, wanted);
  return task.name !== '' && (matches(task.name) || matches(titleOf(task)));
}
