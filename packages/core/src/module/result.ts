import type { CommandResult } from '../connection/host.ts';
import type { Data, DataObject } from '../values/data.ts';

/** What `--diff` shows: two texts, two sets of attributes, or text that is ready to print. */
export type Diff = {
  readonly before?: Data;
  readonly after?: Data;
  readonly before_header?: string;
  readonly after_header?: string;
  readonly prepared?: string;
  /** Set in place of a text that is binary, or to the size limit that it is beyond. */
  readonly src_binary?: number;
  readonly dst_binary?: number;
  readonly src_larger?: number;
  readonly dst_larger?: number;
};

/**
 * What a module returns, with Ansible's names. `stdout_lines` and `stderr_lines` are added for it,
 * and an `rc` other than 0 fails the task unless `failed` says otherwise.
 */
export interface ModuleResult extends DataObject {
  readonly changed?: boolean;
  readonly failed?: boolean;
  readonly skipped?: boolean;
  readonly diff?: Diff | readonly Diff[];
  readonly warnings?: readonly string[];
}

/** Thrown by a module to fail its task with a message and, optionally, more of a result. */
export class ModuleFailure extends Error {
  readonly result: ModuleResult;

  constructor(
    message: string,
    result: ModuleResult | CommandResult = {},
    /** What the user can do about it. It is shown, but is no part of the result. */
    readonly hint?: string,
    /** With an `UnderstudyError` as its `cause`, the failure is shown with that error's place. */
    options?: ErrorOptions,
  ) {
    super(message, options);
    this.result = { ...result };
  }
}
