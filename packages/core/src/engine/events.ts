import type { Origin } from '../errors/origin.ts';
import type { ResultEvent, TaskEvent, TaskInfo } from '../task/events.ts';
import type { Dict, Value } from '../values/value.ts';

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
      readonly origin?: Origin | undefined;
    }
  | { readonly type: 'no-hosts-matched' | 'no-hosts-remaining' }
  | { readonly type: 'task-start'; readonly task: TaskInfo; readonly hosts: readonly string[] }
  | { readonly type: 'host-start' | 'host-end'; readonly task: TaskInfo; readonly host: string }
  | TaskEvent
  | ({ readonly type: 'result'; readonly hasItems: boolean; readonly ignored: boolean } & ResultEvent)
  | {
      readonly type: 'included';
      readonly task: TaskInfo;
      /** A file's path or a role's name. */
      readonly what: string;
      readonly hosts: readonly string[];
      readonly label: Value | undefined;
    }
  | { readonly type: 'notified'; readonly handler: string; readonly host: string }
  | { readonly type: 'warning' | 'deprecation' | 'notice'; readonly text: string }
  | {
      readonly type: 'message';
      readonly text: string;
      /** Shown from this many `-v` on. */
      readonly verbosity: number;
      /** Set for what a callback plugin prints, which has its own line ends and colours. */
      readonly stream?: 'stdout' | 'stderr';
    }
  | ({ readonly type: 'recap' } & Recap);

/** If it returns a promise, the run waits for that before it ends. */
export type Reporter = (event: RunEvent) => void;
