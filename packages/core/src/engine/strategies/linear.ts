import { type Outcome, stopsHost } from '../../task/outcome.ts';
import type { Batch } from '../batch.ts';
import { comparePaths } from '../cursor.ts';
import { dispatchTask } from '../dispatch.ts';
import type { HostProgress, Upcoming } from '../host-progress.ts';
import { runMeta } from '../meta.ts';
import { prepareTask } from '../prepare-task.ts';

/** A task, and the hosts that come to it together. */
interface Step extends Upcoming {
  readonly hosts: HostProgress[];
  readonly first: HostProgress;
}

/** No host starts a task before every host has finished the one before it. */
export async function runLinear(batch: Batch): Promise<void> {
  for (let step = takeNext(batch, []); step; step = takeNext(batch, step.path)) {
    const { task, hosts, first } = step;
    batch.run.signal.throwIfAborted();
    const present = batch.reachable;
    if (task.module === 'meta') {
      await runMeta(batch, task, hosts);
      if (batch.ending === 'run') checkPercentage(batch, present, []);
    } else {
      const prepared = await prepareTask(batch, task, first, batch.run.nextTaskId());
      const outcomes = await dispatchTask(batch, prepared, hosts);
      if (prepared.errorsAreFatal && outcomes.some(isFatal)) failTheRest(batch, present, outcomes);
      if (outcomes.length > 0) checkPercentage(batch, present, outcomes);
    }
    // A host whose own failure led it into `rescue` or `always` is not counted yet, and keeps the batch going.
    if (batch.ending === 'run' && batch.givenUp.size >= present.length) return;
  }
}

/** As in Ansible, `ignore_unreachable` does not keep a lost host from being a fatal error. */
function isFatal(outcome: Outcome): boolean {
  return stopsHost(outcome) || outcome.status === 'unreachable';
}

/**
 * The hosts that are furthest behind move to their next task; the others wait for them. As in Ansible, the play never
 * turns back for a host that `clear_host_errors` has brought in again: that one goes on once the others have finished.
 */
function takeNext(batch: Batch, last: readonly number[]): Step | undefined {
  const all = findEarliest(batch);
  const isBehind = all[0] !== undefined && comparePaths(all[0][1].path, last) <= 0;
  const ahead = isBehind ? findEarliest(batch, last) : all;
  const earliest = ahead.length > 0 ? ahead : all;
  for (const [progress, upcoming] of earliest) batch.take(progress, upcoming);
  const [first, upcoming] = earliest[0] ?? [];
  return first && upcoming && { ...upcoming, hosts: earliest.map(([progress]) => progress), first };
}

function findEarliest(batch: Batch, after?: readonly number[]): [HostProgress, Upcoming][] {
  let earliest: [HostProgress, Upcoming][] = [];
  for (const progress of batch.hosts) {
    const upcoming = batch.peek(progress);
    if (!upcoming || (after && comparePaths(upcoming.path, after) <= 0)) continue;
    const leader = earliest[0]?.[1];
    const order = leader ? comparePaths(upcoming.path, leader.path) : -1;
    if (order < 0) earliest = [[progress, upcoming]];
    else if (order === 0 && upcoming.task === leader?.task) earliest.push([progress, upcoming]);
  }
  return earliest;
}

/**
 * Every host that did not fail at this task fails where it stands. As in Ansible, such a host may pass through a
 * `rescue` and finish the play, and is still left out of later plays; and under `run_once` this is its second failure.
 */
function failTheRest(batch: Batch, hosts: readonly HostProgress[], outcomes: readonly Outcome[]): void {
  const failed = new Set(outcomes.filter(({ status }) => status === 'failed').map(({ host }) => host));
  for (const progress of hosts) if (!failed.has(progress.name)) batch.giveUpOn(progress);
}

function checkPercentage(batch: Batch, present: readonly HostProgress[], outcomes: readonly Outcome[]): void {
  if (!hasTooManyFailures(batch)) return;
  failTheRest(batch, present, outcomes);
  batch.ending = 'run';
  batch.project.emit({ type: 'no-hosts-remaining' });
}

function hasTooManyFailures({ prepared, hosts, givenUp }: Batch): boolean {
  return prepared.maxFailPercentage !== undefined && givenUp.size / hosts.length > prepared.maxFailPercentage / 100;
}
