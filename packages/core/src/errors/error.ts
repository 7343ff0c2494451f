import { type ErrorCode, type ErrorSubcode, isSubcode, SUBCODES } from './codes.ts';
import type { Origin } from './origin.ts';

export interface ErrorDetails {
  readonly origin?: Origin | undefined;
  /** What the user can do about it, such as "Did you mean 'copy'?". */
  readonly hint?: string | undefined;
  readonly cause?: unknown;
}

/** A fault in the user's input or on a host. It is shown as a message; any other error is a bug. */
export class UnderstudyError extends Error {
  readonly code: ErrorCode;
  /** The cause within that code, where it has several. */
  readonly subcode: ErrorSubcode | undefined;
  /** The innermost known place. Outer layers fill it in only while it is unset. */
  origin: Origin | undefined;
  hint: string | undefined;
  /** How the run got there, innermost first: the variables being rendered, then the includes. */
  readonly trail: { readonly what: string; readonly origin?: Origin | undefined }[] = [];

  constructor(code: ErrorCode | ErrorSubcode, message: string, details: ErrorDetails = {}) {
    super(message, { cause: details.cause });
    this.code = isSubcode(code) ? SUBCODES[code] : code;
    this.subcode = isSubcode(code) ? code : undefined;
    this.origin = details.origin;
    this.hint = details.hint;
  }

  /** A copy that says something else. One error may reach several tasks, so its own message is never edited. */
  withMessage(message: string): UnderstudyError {
    const copy = new UnderstudyError(this.subcode ?? this.code, message, this);
    copy.trail.push(...this.trail);
    return copy;
  }
}

export function hasCode(error: unknown, code: ErrorCode | ErrorSubcode): error is UnderstudyError {
  return error instanceof UnderstudyError && (error.code === code || error.subcode === code);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
