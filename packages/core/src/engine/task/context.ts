import type { Foresight } from '../../connection/shell/foresight.ts';
import type { InventoryHost } from '../../inventory/inventory.ts';
import type { Task } from '../../playbook/model.ts';
import type { Binding, Scope } from '../../template/api.ts';
import type { Stack } from '../../variables/layers.ts';
import type { Batch } from '../batch.ts';
import type { Effect } from '../effects.ts';
import type { TaskInfo } from '../events.ts';
import type { KeywordReader } from '../keyword-reader.ts';

/** One task on one host. */
export interface TaskContext {
  readonly batch: Batch;
  readonly task: Task;
  readonly info: TaskInfo;
  readonly host: InventoryHost;
  /** The host's variables, under the task's own. */
  readonly scope: Stack;
  /** What the task has defined for itself so far: its item, its registered result, the facts of earlier items. */
  readonly own: Map<string, Binding>;
  readonly keywords: KeywordReader;
  /** Set while it runs a loop that may look ahead. */
  readonly foresight?: Foresight | undefined;
  /** What its module has done to the run so far. */
  readonly effects: Effect[];
}

/** The host that a task acts on, which is its own unless it is delegated. */
export interface Target {
  readonly name: string;
  readonly scope: Scope;
}

/** One item of it, or all of it if it has no loop, once its condition has held. */
export interface ItemContext extends TaskContext {
  readonly target: Target;
  readonly delegate: string | undefined;
  readonly noLog: boolean;
}
