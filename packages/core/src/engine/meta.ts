import { UnderstudyError } from '../errors/error.ts';
import { suggest } from '../errors/suggest.ts';
import { roleOf, type Task } from '../playbook/model.ts';
import { firstFalseCondition } from '../task/conditions.ts';
import { resolveConnection } from '../task/connection.ts';
import { createContext, targetOf } from '../task/context.ts';
import { resolveDelegate } from '../task/delegate.ts';
import type { TaskInputs } from '../task/inputs.ts';
import { type Outcome, plainOutcome, resultEventOf } from '../task/outcome.ts';
import { toDict } from '../values/data.ts';
import { toStr } from '../values/repr.ts';
import type { Batch } from './batch.ts';
import { topOf } from './cursor.ts';
import { flushHandlers } from './handlers.ts';
import type { HostProgress } from './host-progress.ts';
import { changeInventory } from './inventory-effects.ts';
import { prepareTask } from './prepare-task.ts';
import { inputsOf, takeTurn } from './take-turn.ts';

interface MetaAction {
  /** Otherwise it is judged and done once, for the whole batch. */
  readonly forEachHost?: true;
  readonly ignoresWhen?: true;
  /** What Ansible says happens instead, when it is skipped. */
  goingOn?(host: string): string;
  /** Returns what `-vv` says of it. */
  perform(batch: Batch, progress: HostProgress, task: Task): string | Promise<string>;
}

const ACTIONS: Readonly<Record<string, MetaAction>> = {
  noop: { forEachHost: true, ignoresWhen: true, perform: () => 'noop' },

  flush_handlers: {
    goingOn: (host) => `not running handlers for ${host}`,
    forEachHost: true,
    async perform(batch, progress, { isHandler, origin }) {
      if (isHandler) throw new UnderstudyError('bad-task', 'flush_handlers cannot be used as a handler', { origin });
      await flushHandlers(batch, progress);
      return `triggered running handlers for ${progress.name}`;
    },
  },

  refresh_inventory: {
    ignoresWhen: true,
    async perform({ project, run }) {
      await project.readInventory();
      for (const effect of run.inventoryEffects) changeInventory(project.inventory, effect);
      return 'inventory successfully refreshed';
    },
  },

  clear_facts: {
    goingOn: (host) => `not clearing facts and fact cache for ${host}`,
    perform({ project, hosts }) {
      for (const { name } of hosts) project.variables.clearFacts(name);
      return 'facts cleared';
    },
  },

  clear_host_errors: {
    goingOn: (host) => `not clearing host error state for ${host}`,
    perform({ run, hosts, givenUp }) {
      for (const progress of hosts) {
        for (const out of [run.failed, run.unreachable, givenUp]) out.delete(progress.name);
        progress.clearFailure();
      }
      return 'cleared host errors';
    },
  },

  end_batch: {
    goingOn: () => 'continuing current batch',
    perform(batch) {
      for (const progress of batch.hosts) leave(batch, progress);
      return 'ending batch';
    },
  },

  end_play: {
    goingOn: () => 'continuing play',
    perform(batch) {
      for (const progress of batch.hosts) leave(batch, progress);
      batch.ending = 'play';
      return 'ending play';
    },
  },

  end_host: {
    goingOn: (host) => `continuing execution for ${host}`,
    forEachHost: true,
    perform(batch, progress) {
      leave(batch, progress);
      batch.remove(progress);
      return `ending play for ${progress.name}`;
    },
  },

  end_role: {
    forEachHost: true,
    perform(_, progress, task) {
      progress.endedRole = roleOf(task);
      if (progress.endedRole && !task.isHandler) return `ending role ${progress.endedRole.name} for ${progress.name}`;
      throw new UnderstudyError('parse', "Cannot execute 'end_role' from outside of a role", { origin: task.origin });
    },
  },

  role_complete: {
    forEachHost: true,
    perform(_, progress, task) {
      const role = task.implicit && roleOf(task);
      if (role && progress.startedRoles.has(role.identity)) progress.completedRoles.add(role.identity);
      if (role === progress.endedRole) progress.endedRole = undefined;
      return `role_complete for ${progress.name}`;
    },
  },

  reset_connection: {
    forEachHost: true,
    ignoresWhen: true,
    async perform(batch, progress, task) {
      const prepared = await prepareTask(batch, task, progress, 0);
      const context = await resolveDelegate(createContext(await inputsOf(batch, prepared, progress)));
      await batch.run.services.connections.reset(await resolveConnection(context, targetOf(context)));
      return 'reset connection';
    },
  },
};

/**
 * Ends the play for a host. As in Ansible, a failure that it is still dealing with counts only if that is in a block at
 * the top of its play or role, even in its `rescue`. From 2.18 it is forgiven if the host stands directly in any `rescue`.
 */
function leave({ project }: Batch, progress: HostProgress): void {
  const { position } = progress;
  if (typeof position === 'string') return;
  const top = topOf(position);
  const isForgiven = project.era.minor >= 18 && position.phase === 'rescue';
  progress.moveTo((top?.failing || top?.rescuing) && !isForgiven ? 'failed' : 'finished');
}

/** A `meta` task, for the hosts that have reached it. Its outcome only says whether its condition holds. */
export async function runMeta(batch: Batch, task: Task, hosts: readonly HostProgress[]): Promise<void> {
  const name = toStr(task.args.get('_raw_params') ?? '');
  const action = Object.hasOwn(ACTIONS, name) ? ACTIONS[name] : undefined;
  if (action?.ignoresWhen && task.inherited.keywords.has('when'))
    batch.project.warn(`${name} task does not support when conditional`);

  for (const progress of action?.forEachHost ? hosts : hosts.slice(0, 1)) {
    if (task.implicit) {
      await action?.perform(batch, progress, task);
      continue;
    }
    const prepared = await prepareTask(batch, task, progress, batch.run.nextTaskId());
    const outcome = await takeTurn(batch, prepared, progress, action?.forEachHost ? [progress] : hosts, (inputs) => {
      batch.project.emit({ type: 'task-start', task: inputs.info, hosts: [inputs.host] }, task);
      return judgeMeta(inputs, name, action);
    });
    const said =
      outcome.status === 'ok' ? await action?.perform(batch, progress, task) : outcome.result.get('skip_reason');
    if (!outcome.presentation) continue;
    batch.project.say(`META: ${toStr(said ?? '')}`, 2);
    if (outcome.status === 'skipped')
      batch.project.emit({ type: 'result', ...resultEventOf(prepared.info, outcome), hasItems: false, ignored: false });
  }
}

/** As in Ansible, an error here is not the task's failure: it ends the run. */
async function judgeMeta(inputs: TaskInputs, name: string, action: MetaAction | undefined): Promise<Outcome> {
  const { host, task } = inputs;
  if (!action) {
    const details = { origin: task.origin, hint: suggest(name, Object.keys(ACTIONS)) };
    throw new UnderstudyError('bad-task', `invalid meta action requested: ${name}`, details);
  }
  const holds = action.ignoresWhen || !(await firstFalseCondition(createContext(inputs), 'when'));
  const goingOn = action.goingOn?.(host);
  const reason = `${name} conditional evaluated to False${goingOn ? `, ${goingOn}` : ''}`;
  const msg = name === 'end_host' ? reason.replace('False', 'false') : name;
  const result = toDict(holds ? { changed: false } : { msg, skipped: true, skip_reason: reason });
  return plainOutcome(host, result, { noLog: false });
}
