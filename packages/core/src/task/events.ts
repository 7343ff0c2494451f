import type { UnderstudyError } from '../errors/error.ts';
import type { Origin } from '../errors/origin.ts';
import type { Module } from '../module/define.ts';
import type { Dict, Value } from '../values/value.ts';

export type Status = 'ok' | 'changed' | 'skipped' | 'failed' | 'unreachable';

export interface TaskInfo {
  /** The same for all hosts that run this task together. */
  readonly id: number;
  /** With its role's name in front. */
  readonly title: string;
  readonly role: string | undefined;
  /** As the playbook wrote it. */
  readonly action: string;
  /** The full name of its module, if that is not computed. */
  readonly module: string | undefined;
  /** How that module asks for its results to be shown. */
  readonly display?: Module['display'];
  readonly origin: Origin | undefined;
  readonly isHandler: boolean;
  /** Its arguments as they are written, unless it may have `no_log`. */
  readonly args?: Dict | undefined;
}

/** Why a task failed, beyond what its result says. */
export type Explanation = Pick<UnderstudyError, 'origin' | 'hint' | 'trail'>;

export interface HostEvent {
  readonly task: TaskInfo;
  readonly host: string;
  readonly delegate: string | undefined;
}

export interface ResultEvent extends HostEvent {
  readonly status: Status;
  /** With Ansible's keys. Under `no_log` it only says that it is censored. */
  readonly result: Dict;
  readonly explanation: Explanation | undefined;
  /** The task ran in diff mode, so the user wants to see the result's `diff`. */
  readonly diffMode?: boolean | undefined;
}

/** What a task tells while it runs. */
export type TaskEvent =
  | ({ readonly type: 'item-result'; readonly label: Value } & ResultEvent)
  | ({ readonly type: 'retry'; readonly retriesLeft: number; readonly result: Dict } & HostEvent)
  | ({ readonly type: 'async'; readonly state: 'polled' | 'ok' | 'failed'; readonly jobId: string } & HostEvent)
  | ({ readonly type: 'output'; readonly stream: 'stdout' | 'stderr'; readonly chunk: Buffer } & HostEvent);
