import type { Host } from './host.ts';

/** A program that stays on a host from task to task, as the task's user, and answers each line with one line. */
export interface Resident {
  /** Starts it anew. It counts only if it answers this line with `ready`. */
  start(greeting: string): Promise<void>;
  /** Undefined if it is not running, and so has done nothing. Empty if it ended before it answered. */
  ask(line: string): Promise<string | undefined>;
}

/** A host that can keep one. It is no part of the module API. */
export interface KeepsResidents {
  /** Undefined where the shell would not outlive the task. */
  resident(argv: readonly string[]): Promise<Resident | undefined>;
}

export async function residentOn(
  host: Host & Partial<KeepsResidents>,
  argv: readonly string[],
): Promise<Resident | undefined> {
  return host.resident?.(argv);
}
