import { forEachLimited } from '../concurrency/for-each-limited.ts';
import { UnderstudyError } from '../errors/error.ts';
import type { TaskInfo } from '../task/events.ts';
import type { Outcome } from '../task/outcome.ts';
import { runTask } from '../task/run-task.ts';
import { applyOutcome } from './apply-outcome.ts';
import type { Batch } from './batch.ts';
import type { HostProgress } from './host-progress.ts';
import { enterIncludes } from './includes.ts';
import type { RunTurn } from './interceptor.ts';
import type { PreparedTask } from './prepare-task.ts';
import { takeTurn } from './take-turn.ts';

/** Gets the outcome of a task for each host that has reached it, and applies it. Returns them in the hosts' order. */
export async function dispatchTask(
  batch: Batch,
  prepared: PreparedTask,
  hosts: readonly HostProgress[],
): Promise<Outcome[]> {
  const { info, runsOnce, width } = prepared;
  if (!(await isWanted(batch, info))) return [];
  const { emit } = batch.project;
  const runners = runsOnce ? hosts.slice(0, 1) : hosts;
  const outcomes = new Map<HostProgress, Outcome>();

  // A task is announced only when some host really runs it.
  let isAnnounced = false;
  const announceAndRun: RunTurn = (inputs) => {
    if (!isAnnounced)
      emit(
        { type: 'task-start', task: info, hosts: namesOf(runners.filter((each) => !outcomes.has(each))) },
        prepared.task,
      );
    isAnnounced = true;
    emit({ type: 'host-start', task: info, host: inputs.host });
    return runTask(inputs);
  };

  await forEachLimited(runners, width, async (progress) => {
    batch.run.signal.throwIfAborted();
    const outcome = await takeTurn(batch, prepared, progress, runsOnce ? hosts : [progress], announceAndRun);
    if (isAnnounced) emit({ type: 'host-end', task: info, host: progress.name });
    outcomes.set(progress, outcome);
    await applyOutcome(batch, prepared, outcome);
  });

  // In the order of the hosts, not of their answers, so that a run does the same every time.
  const inOrder = runners.flatMap((progress) => outcomes.get(progress) ?? []);
  return typeof prepared.task.module === 'string'
    ? [...inOrder, ...(await enterIncludes(batch, prepared, inOrder))]
    : inOrder;
}

function namesOf(hosts: readonly HostProgress[]): string[] {
  return hosts.map(({ name }) => name);
}

/** `--step`. */
async function isWanted({ run }: Batch, { title }: TaskInfo): Promise<boolean> {
  if (!run.isStepping) return true;
  if (!run.options.terminal) throw new UnderstudyError('usage', '--step needs a terminal to ask on');
  const answer =
    (await run.options.terminal.ask(`Perform task: TASK: ${title} (N)o/(y)es/(c)ontinue: `, { echo: true })) ?? '';
  if (/^c(ontinue)?$/i.test(answer)) run.isStepping = false;
  return /^(y|yes|c|continue)$/i.test(answer);
}
