import { ModuleFailure } from '@understudy/core';

/** Fails the task with the message of the first condition that holds. */
export function refuseFirst(...faults: (readonly [condition: unknown, message: string])[]): void {
  const fault = faults.find(([applies]) => applies);
  if (fault) throw new ModuleFailure(fault[1]);
}
