import { ModuleFailure } from '@understudy/core';

/** Fails the task with the message of the first condition that holds. */
export function refuseFirst(...checks: (readonly [condition: unknown, message: string])[]): void {
  const failed = checks.find(([applies]) => applies);
  if (failed) throw new ModuleFailure(failed[1]);
}
