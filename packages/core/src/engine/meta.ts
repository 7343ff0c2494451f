import { UnderstudyError } from '../errors/error.ts';
import { suggest } from '../errors/suggest.ts';
import { roleOf, type Task } from '../playbook/model.ts';
import { toDict } from '../values/data.ts';
import { toStr } from '../values/repr.ts';
import type { Batch } from './batch.ts';
import { forgive } from './cursor.ts';
import type { TaskInfo } from './events.ts';
import { flushHandlers } from './handlers.ts';
import type { HostProgress } from './host-progress.ts';
import { firstFalseCondition } from './task/conditions.ts';
import { resolveConnection } from './task/connection.ts';

interface MetaAction {
  /** Otherwise it is judged and done once, for the whole batch. */
  readonly forEachHost?: true;
  readonly ignoresWhen?: true;
  /** Returns what `-vv` says of it. */
  perform(batch: Batch, progress: HostProgress, task: Task): string | Promise<string>;
}

const ACTIONS: Readonly<Record<string, MetaAction>> = {
  noop: { forEachHost: true, ignoresWhen: true, perform: () => 'noop' },

  flush_handlers: {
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
      for (const change of run.inventoryChanges) change();
      return 'inventory successfully refreshed';
    },
  },

  clear_facts: {
    perform({ project, hosts }) {
      for (const { name } of hosts) project.variables.clearFacts(name);
      return 'facts cleared';
    },
  },

  clear_host_errors: {
    perform({ run, hosts }) {
      for (const progress of hosts) {
        if (run.isOut(progress.name)) run.journal?.hostForgiven(progress.name);
        run.failed.delete(progress.name);
        run.unreachable.delete(progress.name);
        if (typeof progress.place !== 'string') progress.moveTo(forgive(progress.place));
      }
      return 'cleared host errors';
    },
  },

  end_batch: {
    perform({ hosts }) {
      for (const progress of hosts) progress.moveTo('finished');
      return 'ending batch';
    },
  },

  end_play: {
    perform(batch) {
      for (const progress of batch.hosts) progress.moveTo('finished');
      batch.ending = 'play';
      return 'ending play';
    },
  },

  end_host: {
    forEachHost: true,
    perform(batch, progress) {
      progress.moveTo('finished');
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
    async perform(batch, { host }, task) {
      const scope = await batch.scope(host, task);
      await batch.run.connections.reset(await resolveConnection(batch.run, task, scope, { name: host.name, scope }));
      return 'reset connection';
    },
  },
};

export async function runMeta(
  batch: Batch,
  task: Task,
  hosts: readonly HostProgress[],
  describe: () => Promise<TaskInfo>,
): Promise<void> {
  const name = toStr(task.args.get('_raw_params') ?? '');
  const action = Object.hasOwn(ACTIONS, name) ? ACTIONS[name] : undefined;
  if (!action) {
    batch.project.emit({ type: 'task-start', task: await describe(), hosts: hosts.map((each) => each.name) });
    throw new UnderstudyError('bad-task', `invalid meta action requested: ${name}`, {
      origin: task.origin,
      hint: suggest(name, Object.keys(ACTIONS)),
    });
  }
  if (action.ignoresWhen && task.inherited.keywords.has('when'))
    batch.project.warn(`${name} task does not support when conditional`);

  for (const progress of action.forEachHost ? hosts : hosts.slice(0, 1)) {
    if (task.implicit) await action.perform(batch, progress, task);
    else await performAloud(batch, progress, task, name, action, await describe());
  }
}

async function performAloud(
  batch: Batch,
  progress: HostProgress,
  task: Task,
  name: string,
  action: MetaAction,
  info: TaskInfo,
): Promise<void> {
  const { project } = batch;
  const host = progress.name;
  project.emit({ type: 'task-start', task: info, hosts: [host] });
  const scope = await batch.scope(progress.host, task);
  if (action.ignoresWhen || !(await firstFalseCondition(task, 'when', scope, project.templar))) {
    project.say(`META: ${await action.perform(batch, progress, task)}`, 2);
    return;
  }
  const reason = `${name} conditional evaluated to False${name === 'end_host' ? `, continuing execution for ${host}` : ''}`;
  project.say(`META: ${reason}`, 2);
  const result = toDict({ msg: reason, skipped: true, skip_reason: reason });
  project.emit({
    type: 'result',
    task: info,
    host,
    delegate: undefined,
    status: 'skipped',
    result,
    explanation: undefined,
    hasItems: false,
    ignored: false,
  });
}
