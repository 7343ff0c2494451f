import type { TaskInputs } from '../task/inputs.ts';
import type { Outcome } from '../task/outcome.ts';
import type { Batch } from './batch.ts';
import type { HostProgress } from './host-progress.ts';
import type { RunTurn } from './interceptor.ts';
import type { PreparedTask } from './prepare-task.ts';
import { watchOtherSlices } from './slices.ts';

/** Gets one host's outcome, which counts for `sharers`. Every outcome passes the run's interceptor here. */
export async function takeTurn(
  batch: Batch,
  prepared: PreparedTask,
  progress: HostProgress,
  sharers: readonly HostProgress[],
  run: RunTurn,
): Promise<Outcome> {
  const turn = {
    cursor: progress.cursor,
    inputs: await inputsOf(batch, prepared, progress),
    play: batch.prepared,
    project: batch.project,
    hosts: sharers.map(({ name }) => name),
    cursors: new Map(sharers.map(({ name, cursor }) => [name, cursor])),
    missingHosts: () => batch.missingHosts(),
  };
  return batch.run.interceptor.outcomeOf(turn, run);
}

export async function inputsOf(
  batch: Batch,
  { task, info }: PreparedTask,
  { host }: HostProgress,
): Promise<TaskInputs> {
  const { project, prepared, run } = batch;
  return {
    task,
    info,
    host: host.name,
    variables: watchOtherSlices(project.hosts, await batch.scope(host, task), info),
    folder: prepared.play.folder,
    services: run.services,
    async otherHost(name) {
      const other = project.inventory.findOrOutsider(name);
      return { name: other.name, variables: await batch.delegateScope(other, task) };
    },
    beforeChange: undefined,
  };
}
