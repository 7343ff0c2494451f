import { roleOf, type Task } from '../playbook/model.ts';
import { untrusted } from '../template/bindings.ts';
import { toDict } from '../values/data.ts';
import { toStr } from '../values/repr.ts';
import { truthy } from '../values/truth.ts';
import type { Dict } from '../values/value.ts';
import type { Batch } from './batch.ts';
import { applyEffect } from './effects.ts';
import type { TaskInfo } from './events.ts';
import { notify } from './handlers.ts';
import type { HostProgress } from './host-progress.ts';
import { censored, forRegister, isIncluding, type Outcome, registerName } from './task/outcome.ts';
import { keepVariables } from './task/produced.ts';

/**
 * Lets a task's outcome take effect: on the host's place, its variables, its handlers, the counts and the output.
 * `sharers` are the hosts that get its variables and its failure: under `run_once`, all of them.
 */
export async function record(
  batch: Batch,
  task: Task,
  info: TaskInfo,
  progress: HostProgress,
  outcome: Outcome,
  sharers: readonly HostProgress[],
): Promise<void> {
  const { project } = batch;
  const { status, result, noLog, ignored } = outcome;
  if (outcome.isRecalled) for (const effect of outcome.effects ?? []) applyEffect(batch, effect);
  const register = registerName(task);
  if (register !== undefined) {
    const binding = untrusted(forRegister(result), task.origin);
    for (const { name } of sharers) project.variables.set(name, 'setFacts', register, binding);
  }

  if (status === 'failed' || status === 'unreachable') recordFailure(batch, task, progress, outcome, sharers);
  else if (status === 'skipped') batch.run.stats.count(progress.name, 'skipped');
  else await recordSuccess(batch, task, progress, outcome, sharers);

  const role = roleOf(task);
  if (role && status !== 'skipped' && status !== 'unreachable') progress.startedRoles.add(role.identity);
  if (isIncluding(task, status) || outcome.isRecalled) return;
  project.emit({
    type: 'result',
    task: info,
    host: progress.name,
    delegate: outcome.hasItems ? undefined : outcome.items[0]?.delegate,
    status,
    result: noLog ? censored(result) : result,
    explanation: noLog ? undefined : outcome.explanation,
    // Under no_log the items are hidden, so Ansible reports the task as it would one without a loop.
    hasItems: outcome.hasItems && !outcome.noLog,
    ignored,
  });
}

async function recordSuccess(
  batch: Batch,
  task: Task,
  progress: HostProgress,
  outcome: Outcome,
  sharers: readonly HostProgress[],
): Promise<void> {
  const { status, items } = outcome;
  if (isIncluding(task, status)) return;
  if (status === 'changed') {
    for (const name of new Set(items.flatMap((item) => item.notify))) await notify(batch, progress, task, name);
    batch.run.stats.count(progress.name, 'changed');
  }
  for (const { produced, factsHost } of items) {
    const owners = factsHost === undefined ? sharers.map(({ name }) => name) : [factsHost];
    if (produced) for (const owner of owners) keepVariables(batch.project.variables, owner, produced);
  }
  batch.run.stats.count(progress.name, 'ok');
}

function recordFailure(
  batch: Batch,
  task: Task,
  progress: HostProgress,
  { status, result, ignored }: Outcome,
  sharers: readonly HostProgress[],
): void {
  const { stats, unreachable } = batch.run;
  if (ignored) {
    stats.count(progress.name, 'ok', 'ignored');
    if (status === 'failed' && truthy(result.get('changed') ?? false)) stats.count(progress.name, 'changed');
  } else if (status === 'unreachable') {
    stats.count(progress.name, 'unreachable');
    unreachable.add(progress.name);
    batch.remove(progress);
  } else {
    for (const other of sharers) if (other !== progress) batch.fail(other);
    const isRescued = batch.fail(progress, true);
    stats.count(progress.name, isRescued ? 'rescued' : 'failed');
    if (!isRescued) return;
    batch.project.variables.set(progress.name, 'setFacts', 'ansible_failed_task', untrusted(describe(task)));
    batch.project.variables.set(progress.name, 'setFacts', 'ansible_failed_result', untrusted(forRegister(result)));
  }
}

function describe({ name, action, args, tags, inherited }: Task): Dict {
  const keywords = [...inherited.keywords].map(([keyword, values]) => [toStr(keyword), values.at(-1)?.value]);
  return toDict({ ...Object.fromEntries(keywords), name, action, args, tags });
}
