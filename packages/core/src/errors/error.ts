import type { Origin } from './origin.ts';

/** What went wrong, in the terms that decide the exit code and how a task ends. */
export type ErrorCode =
  /** Bad command-line arguments or settings. */
  | 'usage'
  /** A playbook, role, inventory or variables file that cannot be understood. */
  | 'parse'
  /** A template or expression that is broken, or failed while it ran. */
  | 'template'
  /** A template needed a variable that has no value. */
  | 'undefined'
  | 'vault'
  /** The host cannot be reached, or the connection to it was lost. */
  | 'unreachable'
  /** sudo or su refused. */
  | 'become'
  /** Something that Ansible can do and Understudy refuses by name. */
  | 'unsupported'
  /** Input beyond one of the documented limits. */
  | 'limit'
  | 'failed';

export interface ErrorDetails {
  readonly origin?: Origin | undefined;
  /** What the user can do about it, such as "Did you mean 'copy'?". */
  readonly hint?: string | undefined;
  readonly cause?: unknown;
}

/** A fault in the user's input or on a host. It is shown as a message; any other error is a bug. */
export class UnderstudyError extends Error {
  readonly code: ErrorCode;
  /** The innermost known place. Outer layers fill it in only while it is unset. */
  origin: Origin | undefined;
  hint: string | undefined;
  /** How the run got there, innermost first: the variables being rendered, then the includes. */
  readonly trail: { readonly what: string; readonly origin?: Origin | undefined }[] = [];

  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}) {
    super(message, { cause: details.cause });
    this.code = code;
    this.origin = details.origin;
    this.hint = details.hint;
  }
}

export function hasCode(error: unknown, code: ErrorCode): error is UnderstudyError {
  return error instanceof UnderstudyError && error.code === code;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
