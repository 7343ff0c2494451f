import type { InventoryHost } from '../inventory/inventory.ts';
import type { Role, Task } from '../playbook/model.ts';
import { advance, afterClearedFailure, type Cursor, chainOf, fail, forgive, type Position, taskAt } from './cursor.ts';

/** The task that a host would run next. */
export interface Upcoming {
  readonly task: Task;
  readonly cursor: Cursor;
  readonly path: readonly number[];
}

/** How far one host has got in one play. */
export class HostProgress {
  readonly name: string;
  /** What tasks have notified since the last flush. Which handlers that means is decided at the next. */
  readonly notifications = new Set<string>();
  readonly dueHandlers = new Set<Task>();
  /** How far along the list of handlers it was when a failure cut a flush short. */
  interruptedFlush: number | undefined;
  /** By identity: the roles of which a task has run here, and those of them that have reached their end. */
  readonly startedRoles = new Set<string>();
  readonly completedRoles = new Set<string>();
  /** The role that `meta: end_role` is leaving. */
  endedRole: Role | undefined;
  /** The task that `--start-at-task` is looking for. */
  startAt: Task | undefined;
  /** Looked up once for each position; null when there is none. */
  upcoming: Upcoming | null | undefined;
  private at: Position;
  /** Where it was when a failure took it out of a block, until it runs again. */
  private failedOutAt: Cursor | undefined;

  constructor(
    readonly host: InventoryHost,
    position: Position,
  ) {
    this.name = host.name;
    this.at = position;
  }

  /** The task that it is running or ran last. */
  get position(): Position {
    return this.at;
  }

  /** The same, for a host that is known to be at a task. */
  get cursor(): Cursor {
    if (typeof this.at === 'string') throw new Error(`${this.name} has no cursor, as it has ${this.at}`);
    return this.at;
  }

  get hasHandlersToRun(): boolean {
    return this.notifications.size + this.dueHandlers.size > 0;
  }

  moveTo(position: Position): void {
    this.at = position;
    this.upcoming = undefined;
    this.failedOutAt = undefined;
  }

  /**
   * Goes to the nearest `rescue` or `always`, or out of the run. Other hosts' failures can bring a host down twice
   * before it runs again. As in Ansible, the second time counts only if the first left it in the same block.
   */
  fail(): void {
    if (this.failedOutAt) return;
    const [from, to] = [this.at, fail(this.at)];
    this.moveTo(to);
    if (typeof from === 'string') return;
    const handlers = handlerListOf(from);
    // The tasks of a handler that includes a file have their own places in Ansible's list.
    if (handlers && (typeof to === 'string' || !handlerListOf(to)))
      this.interruptedFlush = handlers.index + (from === handlers ? 0 : from.index + 1);
    if (typeof to === 'string' || to.block !== from.block || forcesHandlers(to)) this.failedOutAt = from;
  }

  /** For `meta: clear_host_errors`. */
  clearFailure(): void {
    const from = this.failedOutAt;
    const position = from ? afterClearedFailure(handlerListOf(from)?.parent ?? from) : this.at;
    this.moveTo(typeof position === 'string' ? 'finished' : forgive(position));
  }
}

/** For a cursor in a flush, its position in the list of handlers. */
function handlerListOf(cursor: Cursor): Cursor | undefined {
  return chainOf(cursor).find((each) => taskAt(each)?.isHandler);
}

/** Whether this is the `always` that `force_handlers` puts around a part of the play. */
function forcesHandlers(cursor: Cursor): boolean {
  const next = advance(cursor);
  return typeof next !== 'string' && next.block === cursor.block && taskAt(next)?.implicit === 'flush_handlers';
}
