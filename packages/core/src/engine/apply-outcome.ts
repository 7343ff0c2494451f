import { registerName, roleOf, type Task } from '../playbook/model.ts';
import type { Effect } from '../task/effects.ts';
import { type Outcome, resultEventOf, stopsHost } from '../task/outcome.ts';
import { forRegister, isSet } from '../task/results.ts';
import { untrusted } from '../template/bindings.ts';
import { toDict } from '../values/data.ts';
import type { Dict } from '../values/value.ts';
import type { Batch } from './batch.ts';
import { notify } from './handlers.ts';
import type { HostProgress } from './host-progress.ts';
import { changeInventory, wouldChangeInventory } from './inventory-effects.ts';
import type { PreparedTask } from './prepare-task.ts';

/**
 * The one place where a task changes the run: its variables and inventory, the host's place and handlers, the counts
 * and the output. Under `run_once`, all the hosts get the variables and share a failure.
 */
export async function applyOutcome(
  batch: Batch,
  { task, info, runsOnce }: PreparedTask,
  outcome: Outcome,
): Promise<void> {
  const { status, result, presentation, ignored } = outcome;
  const progress = batch.progressOf(outcome.host);
  const sharers = runsOnce ? batch.reachable : [progress];

  const register = registerName(task);
  if (register !== undefined) setForAll(batch, sharers, register, forRegister(result), task);
  for (const effect of outcome.effects) applyEffect(batch, effect, sharers);
  for (const name of outcome.notify) await notify(batch, progress, task, name);
  const role = roleOf(task);
  if (role && status !== 'skipped' && status !== 'unreachable') progress.startedRoles.add(role.identity);

  // An include is counted and shown once its file has been loaded.
  if (outcome.includes.length > 0) return;
  if (stopsHost(outcome)) stopHost(batch, task, outcome, sharers);
  else count(batch, outcome);
  if (!presentation) return;
  // Under no_log the items are hidden, so Ansible reports the task as it would one without a loop.
  const hasItems = presentation.hasItems === true && !presentation.noLog;
  batch.project.emit({ type: 'result', ...resultEventOf(info, outcome), hasItems, ignored });
}

function applyEffect(batch: Batch, effect: Effect, sharers: readonly HostProgress[]): void {
  const { variables, inventory } = batch.project;
  const owners = (): string[] => ('host' in effect && effect.host ? [effect.host] : sharers.map(({ name }) => name));
  switch (effect.kind) {
    case 'setVariables':
      for (const host of owners())
        for (const [name, binding] of effect.bindings) variables.set(host, effect.layer, name, binding);
      return;
    case 'addFacts':
      for (const host of owners()) variables.addFacts(host, effect.facts);
      return;
    case 'setStats':
      return batch.run.stats.setCustom(effect.owner, effect.data, effect.aggregate);
    default:
      if (effect.kind === 'addHost' && wouldChangeInventory(inventory, effect, [])) batch.noteAddedHost(effect.host);
      changeInventory(inventory, effect);
      batch.run.inventoryEffects.push(effect);
  }
}

function count({ run: { stats } }: Batch, { host, status, result, ignored }: Outcome): void {
  if (status === 'skipped') return stats.count(host, 'skipped');
  stats.count(host, 'ok');
  if (ignored) stats.count(host, 'ignored');
  if (status === 'changed' || (status === 'failed' && isSet(result, 'changed'))) stats.count(host, 'changed');
}

function stopHost(batch: Batch, task: Task, { host, status, result }: Outcome, sharers: readonly HostProgress[]): void {
  const progress = batch.progressOf(host);
  if (status === 'unreachable') {
    batch.run.stats.count(host, 'unreachable');
    return batch.loseHost(progress);
  }
  for (const other of sharers) if (other !== progress) batch.failBystander(other);
  const isRescued = batch.failHost(progress, task);
  batch.run.stats.count(host, isRescued ? 'rescued' : 'failed');
  if (!isRescued) return;
  setForAll(batch, [progress], 'ansible_failed_task', keywordsOf(task), task);
  setForAll(batch, [progress], 'ansible_failed_result', forRegister(result), task);
}

function setForAll({ project }: Batch, hosts: readonly HostProgress[], name: string, value: Dict, task: Task): void {
  const binding = untrusted(value, task.origin);
  for (const host of hosts) project.variables.set(host.name, 'setFacts', name, binding);
}

function keywordsOf({ name, action, args, tags, inherited }: Task): Dict {
  const keywords = [...inherited.keywords].map(([keyword, values]) => [keyword, values.at(-1)?.value]);
  return toDict({ ...Object.fromEntries(keywords), name, action, args, tags });
}
