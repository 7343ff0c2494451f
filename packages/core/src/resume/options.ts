import type { PlaybookOptions } from '../engine/options.ts';

/** Each mirrors the flag of that name. */
export interface ResumeOptions extends PlaybookOptions {
  /** Only say where each host would go on. */
  readonly listResume?: boolean | undefined;
  /** What to do with a step that had begun and not ended. Without it, the terminal is asked. */
  readonly inFlight?: 'rerun' | 'skip' | undefined;
  readonly acceptChangedVars?: boolean | undefined;
  readonly acceptOvertaken?: boolean | undefined;
  readonly acceptReturningHosts?: boolean | undefined;
}
