import type { UnderstudyError } from '../errors/error.ts';
import type { Origin } from '../errors/origin.ts';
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
  readonly origin: Origin | undefined;
  readonly isHandler: boolean;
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
}

export interface HostStats {
  ok: number;
  changed: number;
  unreachable: number;
  failed: number;
  skipped: number;
  rescued: number;
  ignored: number;
}

export interface Recap {
  readonly stats: ReadonlyMap<string, Readonly<HostStats>>;
  /** From set_stats, by host; `_run` holds what is for the whole run. */
  readonly customStats: ReadonlyMap<string, Dict>;
}

/** Everything that a run has to say. Secrets are removed before an event is made. */
export type RunEvent =
  | { readonly type: 'playbook-start'; readonly file: string; readonly name: string; readonly plays: number }
  | {
      readonly type: 'play-start';
      readonly name: string;
      readonly patterns: readonly string[];
      readonly hosts: readonly string[];
      readonly inLockstep: boolean;
    }
  | { readonly type: 'no-hosts-matched' | 'no-hosts-remaining' }
  | { readonly type: 'task-start'; readonly task: TaskInfo; readonly hosts: readonly string[] }
  | { readonly type: 'host-start' | 'host-end'; readonly task: TaskInfo; readonly host: string }
  | ({ readonly type: 'item-result'; readonly label: Value } & ResultEvent)
  | ({ readonly type: 'result'; readonly hasItems: boolean; readonly ignored: boolean } & ResultEvent)
  | ({ readonly type: 'retry'; readonly retriesLeft: number; readonly result: Dict } & HostEvent)
  | ({ readonly type: 'async'; readonly state: 'polled' | 'ok' | 'failed'; readonly jobId: string } & HostEvent)
  | {
      readonly type: 'included';
      readonly task: TaskInfo;
      /** A file's path or a role's name. */
      readonly what: string;
      readonly hosts: readonly string[];
      readonly label: Value | undefined;
    }
  | ({ readonly type: 'output'; readonly stream: 'stdout' | 'stderr'; readonly chunk: Buffer } & HostEvent)
  | { readonly type: 'notified'; readonly handler: string; readonly host: string }
  | { readonly type: 'warning' | 'deprecation' | 'notice'; readonly text: string }
  /** Shown from this many `-v` on. */
  | { readonly type: 'message'; readonly text: string; readonly verbosity: number }
  | ({ readonly type: 'recap' } & Recap);
