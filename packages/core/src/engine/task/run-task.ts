import type { InventoryHost } from '../../inventory/inventory.ts';
import type { Task } from '../../playbook/model.ts';
import type { Binding } from '../../template/api.ts';
import { NO_BINDINGS } from '../../template/bindings.ts';
import { Stack } from '../../variables/layers.ts';
import type { Batch } from '../batch.ts';
import type { TaskInfo } from '../events.ts';
import { KeywordReader } from '../keyword-reader.ts';
import { ConnectionVariables } from './connection-variables.ts';
import { runItem } from './item.ts';
import { runLoop } from './loop.ts';
import { type Outcome, outcomeOf } from './outcome.ts';
import { watchOtherSlices } from './slices.ts';

/** Runs a task on one host. Nothing of the run's state changes until its outcome is recorded. */
export async function runTask(batch: Batch, task: Task, info: TaskInfo, host: InventoryHost): Promise<Outcome> {
  const { settings, templar } = batch.project;
  const variables = await batch.scope(host, task);
  const own = new Map<string, Binding>();
  if (batch.project.hosts.inOtherSlices.size > 0) watchOtherSlices(batch.project, variables, own, info);
  const scope = new Stack([new ConnectionVariables(host.name, variables, task, settings), variables, own], 'replace');
  const context = {
    batch,
    task,
    info,
    host,
    scope,
    own,
    effects: [],
    keywords: new KeywordReader(task.inherited.keywords, scope, templar),
  };
  const outcome = task.loop ? await runLoop(context, task.loop) : outcomeOf(await runItem(context, NO_BINDINGS));
  return { ...outcome, effects: context.effects };
}
