import { forEachLimited } from '../../concurrency/for-each-limited.ts';
import { Semaphore } from '../../concurrency/semaphore.ts';
import { UnderstudyError } from '../../errors/error.ts';
import type { Task } from '../../playbook/model.ts';
import type { Batch } from '../batch.ts';
import { dispatchTask } from '../dispatch.ts';
import type { HostProgress } from '../host-progress.ts';
import { runMeta } from '../meta.ts';
import { type PreparedTask, prepareTask } from '../prepare-task.ts';

/**
 * Each host goes at its own pace, with at most `forks` tasks running at once.
 * Pinned, a host keeps its fork until its play is over, so no more than `forks` hosts have begun and not finished.
 */
export async function runFree(batch: Batch, isPinned: boolean): Promise<void> {
  const forks = batch.project.settings.get('DEFAULT_FORKS');
  if (batch.prepared.maxFailPercentage !== undefined) {
    batch.project.warn(
      'Using max_fail_percentage with the free strategy is not supported, as tasks are executed independently on each host',
    );
  }
  const strategy = new FreeStrategy(batch, new Semaphore(forks));
  await forEachLimited(batch.hosts, isPinned ? forks : batch.hosts.length, (progress) => strategy.runHost(progress));
}

class FreeStrategy {
  /** For each task that a host has reached, what the hosts share of it. */
  private readonly shared = new Map<Task | string, { id: number; throttle?: Semaphore }>();
  private isStopped = false;

  constructor(
    private readonly batch: Batch,
    private readonly forks: Semaphore,
  ) {}

  async runHost(progress: HostProgress): Promise<void> {
    const { batch } = this;
    try {
      for (let upcoming = batch.peek(progress); upcoming && !this.isStopped; upcoming = batch.peek(progress)) {
        batch.run.signal.throwIfAborted();
        batch.take(progress, upcoming);
        await this.runNext(upcoming.task, progress);
      }
    } catch (error) {
      this.isStopped = true;
      throw error;
    }
  }

  private async runNext(task: Task, progress: HostProgress): Promise<void> {
    const { batch } = this;
    if (task.module === 'meta') return runMeta(batch, task, [progress]);
    // Each host loads an included file for itself, so only its place says that a task is the same one.
    const key = task.origin?.line === undefined ? task : JSON.stringify(task.origin);
    const shared = this.shared.get(key) ?? { id: batch.run.nextTaskId() };
    this.shared.set(key, shared);
    const prepared = await prepareTask(batch, task, progress, shared.id);
    this.checkLockstep(prepared);
    shared.throttle ??= new Semaphore(prepared.width);
    await shared.throttle.use(() =>
      this.forks.use(() => dispatchTask(batch, { ...prepared, runsOnce: false }, [progress])),
    );
  }

  /** What needs the hosts in step cannot be kept here. */
  private checkLockstep({ task, mustRunOnce, runsOnce, errorsAreFatal }: PreparedTask): void {
    const { warn } = this.batch.project;
    if (mustRunOnce) {
      const message = `The '${task.action}' module bypasses the host loop, which is currently not supported in the free strategy`;
      throw new UnderstudyError('bad-task', message, { origin: task.origin });
    }
    if (runsOnce)
      warn(
        'Using run_once with the free strategy is not currently supported. This task will still be executed for every host in the inventory list.',
      );
    else if (errorsAreFatal)
      warn(
        'Using any_errors_fatal with the free strategy is not supported, as tasks are executed independently on each host',
      );
  }
}
