import type { Host } from '../connection/host.ts';
import { UnderstudyError } from '../errors/error.ts';
import type { Scope, Templar } from '../template/api.ts';
import type { Bindings } from '../template/bindings.ts';
import type { Dict } from '../values/value.ts';
import type { Controller } from './controller.ts';
import type { Module } from './define.ts';

/** More of a task than the authors' API promises, for a module that runs others' code against it. */
export interface TaskAccess {
  readonly scope: Scope;
  readonly templar: Templar;
  /** Where short names are tried first. */
  readonly collections: readonly string[];
  /** The task as it is written. */
  describe(): Dict;
  /** Whether no host had a hand in one of its arguments. */
  isTrusted(argument: string): boolean;
  /** Runs a module on the same host, without `module_defaults`, and with these variables on top of the task's. */
  invoke(module: Module, calledAs: string, args: Dict, how: { checkMode: boolean; variables: Bindings }): Promise<Dict>;
  /** Works on the host as the user who logs in. */
  withoutBecome<T>(work: (host: Host) => Promise<T>): Promise<T>;
}

export interface HasTaskAccess {
  readonly task: TaskAccess;
}

export function taskAccessOf(controller: Controller & Partial<HasTaskAccess>): TaskAccess {
  if (controller.task) return controller.task;
  throw new UnderstudyError('unsupported', 'This module runs only as a task of a playbook');
}
