import type { Bindings } from '../template/bindings.ts';
import type { Dict, Value } from '../values/value.ts';
import type { Effect } from './effects.ts';
import type { Explanation, ResultEvent, Status, TaskInfo } from './events.ts';
import { censored, statusOf } from './results.ts';

/** What came of a task on one host, and all that the run is to do about it. */
export interface Outcome {
  readonly host: string;
  readonly status: Status;
  readonly result: Dict;
  /** It failed or was unreachable, and the task said to go on. */
  readonly ignored: boolean;
  readonly effects: readonly Effect[];
  /** The names that it notifies. */
  readonly notify: readonly string[];
  readonly includes: readonly IncludeRequest[];
  /** Without it, the outcome takes effect and is not shown. */
  readonly presentation?: Presentation | undefined;
}

/** A file or a role that an include asks for. */
export interface IncludeRequest {
  readonly args: Dict;
  readonly loopVariables: Bindings;
  readonly label?: Value | undefined;
}

export interface Presentation {
  readonly noLog: boolean;
  /** Its items have been shown one by one. */
  readonly hasItems?: boolean | undefined;
  readonly delegate?: string | undefined;
  readonly diffMode?: boolean | undefined;
  readonly explanation?: Explanation | undefined;
}

/** What came of an item that was started before its turn: it was skipped, or has a result that is yet to be judged. */
export type EarlyAttempt = { readonly skipped: Attempt } | { readonly called: Attempt };

/** A result with what goes beside it, as one step hands it to the next. */
export interface Attempt {
  readonly result: Dict;
  readonly effects?: readonly Effect[] | undefined;
  readonly notify?: readonly string[] | undefined;
  readonly includes?: readonly IncludeRequest[] | undefined;
  /** What to show as the delegate, if none was resolved. */
  readonly delegate?: string | undefined;
  readonly diffMode?: boolean | undefined;
  readonly explanation?: Explanation | undefined;
}

/** An outcome that asks nothing of the run. */
export function plainOutcome(host: string, result: Dict, presentation?: Presentation): Outcome {
  return {
    host,
    status: statusOf(result),
    result,
    ignored: false,
    effects: [],
    notify: [],
    includes: [],
    presentation,
  };
}

export function hasSucceeded(status: Status): boolean {
  return status === 'ok' || status === 'changed';
}

/** It failed or was unreachable, and the task does not say to go on. */
export function stopsHost({ status, ignored }: Pick<Outcome, 'status' | 'ignored'>): boolean {
  return (status === 'failed' || status === 'unreachable') && !ignored;
}

/** What may be shown of an outcome. */
export function resultEventOf(task: TaskInfo, { host, status, result, presentation }: Outcome): ResultEvent {
  const { noLog, delegate, diffMode, explanation } = presentation ?? {};
  const shown = noLog ? { result: censored(result), explanation: undefined } : { result, explanation, diffMode };
  return { task, host, delegate, status, ...shown };
}
