import type { Task } from '../../playbook/model.ts';
import type { Batch } from '../batch.ts';
import { comparePaths } from '../cursor.ts';
import type { HostProgress, Upcoming } from '../host-progress.ts';
import { type Failures, performMeta, performTask, planTask } from '../perform.ts';

/** No host starts a task before every host has finished the one before it. */
export async function runLinear(batch: Batch): Promise<void> {
  for (let step = takeEarliest(batch); step; step = takeEarliest(batch)) {
    const { task, hosts, first } = step;
    batch.run.signal.throwIfAborted();
    if (task.module === 'meta') {
      await performMeta(batch, task, hosts);
      continue;
    }
    const plan = await planTask(batch, task, first, batch.run.nextTaskId());
    const failures = await performTask(batch, plan, hosts);
    if (plan.errorsAreFatal) failTheRest(batch, failures);
    if (hasTooManyFailures(batch)) {
      for (const { name } of batch.reachable) batch.run.failed.add(name);
      batch.ending = 'run';
      batch.project.emit({ type: 'no-hosts-remaining' });
      return;
    }
  }
}

/** The hosts that are furthest behind move to their next task; the others wait for them. */
function takeEarliest(batch: Batch): { task: Task; hosts: HostProgress[]; first: HostProgress } | undefined {
  let earliest: [HostProgress, Upcoming][] = [];
  for (const progress of batch.hosts) {
    const upcoming = batch.peek(progress);
    if (!upcoming) continue;
    const leader = earliest[0]?.[1];
    const order = leader ? comparePaths(upcoming.path, leader.path) : -1;
    if (order < 0) earliest = [[progress, upcoming]];
    else if (order === 0 && upcoming.task === leader?.task) earliest.push([progress, upcoming]);
  }
  for (const [progress, upcoming] of earliest) batch.take(progress, upcoming);
  const [first, upcoming] = earliest[0] ?? [];
  return first && upcoming && { task: upcoming.task, hosts: earliest.map(([progress]) => progress), first };
}

/**
 * `any_errors_fatal` and `run_once`: every other host fails where it stands. As in Ansible, such a host may pass through
 * a `rescue` and finish the play, and is still left out of later plays; and under `run_once` this is its second failure.
 */
function failTheRest(batch: Batch, { failed, unreachable }: Failures): void {
  if (failed.length + unreachable.length === 0) return;
  const already = new Set(failed);
  for (const progress of batch.reachable.filter((each) => !already.has(each))) {
    batch.fail(progress);
    batch.run.failed.add(progress.name);
  }
}

function hasTooManyFailures({ prepared, hosts, run, failedEarlier }: Batch): boolean {
  if (prepared.maxFailPercentage === undefined) return false;
  const failed = hosts.filter(({ name }) => run.failed.has(name) && !failedEarlier.has(name));
  return failed.length / hosts.length > prepared.maxFailPercentage / 100;
}
