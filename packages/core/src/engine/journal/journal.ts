import { UnderstudyError } from '../../errors/error.ts';
import type { Task } from '../../playbook/model.ts';
import type { TaskInfo } from '../events.ts';
import type { HostProgress } from '../host-progress.ts';
import type { Outcome } from '../task/outcome.ts';
import { type Entry, printOf, restore, type StepName, store } from './entries.ts';
import type { JournalFile } from './file.ts';

/** For each host that has passed a task before, its outcome, unless another host ran the task for all. */
export type Recalled = ReadonlyMap<HostProgress, Outcome | undefined>;

export type Ended = Extract<Entry, { kind: 'ended' }>;

/** What an earlier run did. */
export interface Past {
  readonly steps: ReadonlyMap<string, readonly Ended[]>;
  /** The prints of the tasks that failed or were cut off. Only these may have been edited. */
  readonly mendable: ReadonlySet<string>;
}

/** Entries wait in memory until a host is about to change, or until there are this many. */
const MAX_WAITING = 2000;

/** Writes down what a run does, and tells a resumed run what has been done. */
export class Journal {
  private waiting: (() => Entry)[] = [];
  private readonly inFlight = new Set<string>();
  private readonly recalledCounts = new Map<string, number>();
  private flushing: NodeJS.Immediate | undefined;

  /** Without a file it is a rehearsal: a pass that only checks the past against the playbook as it is now. */
  constructor(
    private readonly file: JournalFile | undefined,
    private readonly past?: Past,
  ) {}

  get isRehearsal(): boolean {
    return this.file === undefined;
  }

  /** On disk before anything reaches the host, so that a killed run is known to have been in the middle of it. */
  stepBegins(host: string, task: Task, info: TaskInfo): void {
    if (this.inFlight.has(host)) return;
    this.inFlight.add(host);
    this.waiting.push(() => ({ kind: 'began', ...nameOf(host, task, info) }));
    this.flush();
  }

  stepEnded(host: string, task: Task, info: TaskInfo, outcome: Outcome | undefined): void {
    this.waiting.push(() => ({ kind: 'ended', ...nameOf(host, task, info), outcome: outcome && store(task, outcome) }));
    if (this.waiting.length >= MAX_WAITING) this.flush();
    if (this.inFlight.delete(host)) this.flushing ??= setImmediate(() => this.flush());
  }

  hostFailed(host: string, isOwnFault: boolean): void {
    if (!this.next(host)) this.waiting.push(() => ({ kind: 'failed', host, isOwnFault }));
  }

  hostForgiven(host: string): void {
    this.waiting.push(() => ({ kind: 'forgiven', host }));
  }

  /** Whether the host's next past step was to gather facts; undefined if it has no past left. */
  gathersNext(host: string): boolean | undefined {
    const step = this.next(host);
    return step && step.gathers === true;
  }

  /** Takes the next past step of each of these hosts, which must be this task. */
  recall(task: Task, info: TaskInfo, hosts: readonly HostProgress[]): Recalled | undefined {
    if (!this.past) return undefined;
    const recalled = new Map<HostProgress, Outcome | undefined>();
    for (const progress of hosts) {
      const step = this.next(progress.name);
      if (!step) continue;
      if (step.print !== printOf(task) && !this.past.mendable.has(step.print)) {
        const now = step.title === info.title ? 'it has been edited since' : `'${info.title}' now stands in its place`;
        throw refusal(step, now, task);
      }
      this.recalledCounts.set(progress.name, (this.recalledCounts.get(progress.name) ?? 0) + 1);
      recalled.set(progress, step.outcome && restore(step.outcome));
    }
    return recalled;
  }

  /** After a rehearsal, no past step may be left over. */
  requireAllRecalled(): void {
    const [left] = [...(this.past?.steps.keys() ?? [])].flatMap((host) => this.next(host) ?? []);
    if (left) throw refusal(left, 'the playbook no longer leads there', undefined);
  }

  close(hasSucceeded: boolean): void {
    if (hasSucceeded) this.waiting = [];
    this.flush();
    if (hasSucceeded) this.file?.remove();
    else this.file?.close();
  }

  private next(host: string): Ended | undefined {
    return this.past?.steps.get(host)?.[this.recalledCounts.get(host) ?? 0];
  }

  private flush(): void {
    clearImmediate(this.flushing);
    this.flushing = undefined;
    if (this.waiting.length > 0) this.file?.append(JSON.stringify(this.waiting.map((entry) => entry())));
    this.waiting = [];
  }
}

function nameOf(host: string, task: Task, { title }: TaskInfo): StepName {
  return { host, title, print: printOf(task), gathers: task.implicit === 'gather_facts' || undefined };
}

function refusal({ title, host }: StepName, cause: string, task: Task | undefined): UnderstudyError {
  return new UnderstudyError(
    'failed',
    `The run cannot be resumed: the task '${title}' has already run on ${host}, and ${cause}`,
    {
      origin: task?.origin,
      hint: 'Only the task that failed, and what follows it, may change. Undo the edit, or run without --resume.',
    },
  );
}
