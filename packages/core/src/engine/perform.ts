import { UnderstudyError } from '../errors/error.ts';
import type { Module } from '../module/define.ts';
import { roleOf, type Task, titleOf } from '../playbook/model.ts';
import { isTemplate } from '../template/index.ts';
import { toStr } from '../values/repr.ts';
import type { Batch } from './batch.ts';
import type { TaskInfo } from './events.ts';
import type { HostProgress } from './host-progress.ts';
import { enterIncludes } from './includes.ts';
import type { Recalled } from './journal/journal.ts';
import { KeywordReader } from './keyword-reader.ts';
import { runMeta } from './meta.ts';
import { record } from './record.ts';
import { forEachLimited } from './slots.ts';
import type { Outcome } from './task/outcome.ts';
import { runTask } from './task/run-task.ts';

/** With `forks` unset, facts are gathered from this many hosts at once. Gathering changes nothing on them. */
const FACT_WIDTH = 50;

/** What is decided once for all the hosts that reach a task together, with the variables of the first. */
export interface Plan {
  readonly task: Task;
  readonly info: TaskInfo;
  readonly runsOnce: boolean;
  /** The module itself demands it. */
  readonly mustRunOnce: boolean;
  readonly errorsAreFatal: boolean;
  /** How many hosts may run it at once, by `forks` and `throttle`. */
  readonly width: number;
}

export interface Failures {
  readonly failed: readonly HostProgress[];
  readonly unreachable: readonly HostProgress[];
}

const NO_FAILURES: Failures = { failed: [], unreachable: [] };
const NOTHING_RECALLED: Recalled = new Map();

export async function planTask(batch: Batch, task: Task, first: HostProgress, id: number): Promise<Plan> {
  const { settings, templar } = batch.project;
  const module = await moduleOf(task);
  const keywords = new KeywordReader(task.inherited.keywords, await batch.scope(first.host, task), templar);
  const mustRunOnce = module?.oncePerBatch ?? false;
  const runsOnce = mustRunOnce || ((await keywords.boolean('run_once')) ?? false);
  if (runsOnce)
    batch.project.hosts.warnOfSlices(`The task '${titleOf(task)}' runs once in each slice, not once in all`);
  const forks =
    module?.kind === 'facts' && !settings.isSet('DEFAULT_FORKS') ? FACT_WIDTH : settings.get('DEFAULT_FORKS');
  return {
    task,
    info: await describe(task, keywords, id),
    runsOnce,
    mustRunOnce,
    errorsAreFatal: runsOnce || ((await keywords.boolean('any_errors_fatal')) ?? settings.get('ANY_ERRORS_FATAL')),
    width: Math.min(forks, Math.max(0, (await keywords.number('throttle')) ?? 0) || forks),
  };
}

/** A module that cannot be loaded fails the task on each host that does not skip it, so here it is only absent. */
async function moduleOf({ module }: Task): Promise<Module | undefined> {
  return typeof module === 'object' ? module.load().catch(() => undefined) : undefined;
}

async function describe(task: Task, keywords: KeywordReader, id: number): Promise<TaskInfo> {
  const { action, module, origin, isHandler } = task;
  const title = titleOf(task, isTemplate(task.name) ? await renderedName(task, keywords) : task.name);
  return {
    id,
    title,
    role: roleOf(task)?.fullName,
    action,
    module: typeof module === 'object' ? module.name : module,
    origin,
    isHandler,
  };
}

/** A name that cannot be rendered, as when it uses `item`, is shown as it is. */
async function renderedName({ name, origin }: Task, keywords: KeywordReader): Promise<string> {
  try {
    return toStr((await keywords.render('name', { value: name, origin }))?.value ?? '');
  } catch (error) {
    if (error instanceof UnderstudyError) return name;
    throw error;
  }
}

export function performMeta(batch: Batch, task: Task, hosts: readonly HostProgress[]): Promise<void> {
  return runMeta(batch, task, hosts, async () => {
    const keywords = new KeywordReader(
      task.inherited.keywords,
      await batch.scope(hosts[0]?.host, task),
      batch.project.templar,
    );
    return describe(task, keywords, batch.run.nextTaskId());
  });
}

/** Runs a task on hosts that have all taken it. Returns those for which it went wrong and that was not ignored. */
export async function performTask(
  batch: Batch,
  { task, info, runsOnce, width }: Plan,
  all: readonly HostProgress[],
): Promise<Failures> {
  const { project, run } = batch;
  const recalled = run.journal?.recall(task, info, all) ?? NOTHING_RECALLED;
  const candidates = run.journal?.isRehearsal ? stopTheRest(batch, all, recalled, runsOnce) : all;
  const hosts = runsOnce ? [candidates.find((each) => recalled.get(each)) ?? candidates[0] ?? []].flat() : candidates;
  const live = hosts.filter((each) => !recalled.get(each)).map(({ name }) => name);
  if (live.length > 0 && !(await isWanted(batch, info))) return NO_FAILURES;
  if (live.length > 0) project.emit({ type: 'task-start', task: info, hosts: live });

  const finished = new Map<HostProgress, Outcome>();
  await forEachLimited(hosts, width, async (progress) => {
    const outcome = recalled.get(progress) ?? (await runAfresh(batch, task, info, progress));
    await record(batch, task, info, progress, outcome, runsOnce ? batch.reachable : [progress]);
    finished.set(progress, outcome);
  });
  for (const other of runsOnce ? candidates : []) {
    if (!finished.has(other) && !recalled.has(other)) run.journal?.stepEnded(other.name, task, info, undefined);
  }

  const ended = (status: string): HostProgress[] =>
    hosts.filter((each) => finished.get(each)?.status === status && !finished.get(each)?.ignored);
  // In the order of the hosts, not of their answers, so that a run does the same every time.
  const inOrder = (): Map<HostProgress, Outcome> => new Map([...finished].sort(([a], [b]) => a.rank - b.rank));
  const notIncluded = typeof task.module === 'string' ? await enterIncludes(batch, task, info, inOrder()) : [];
  return { failed: [...ended('failed'), ...notIncluded], unreachable: ended('unreachable') };
}

async function runAfresh(batch: Batch, task: Task, info: TaskInfo, { name, host }: HostProgress): Promise<Outcome> {
  batch.run.signal.throwIfAborted();
  batch.project.emit({ type: 'host-start', task: info, host: name });
  const outcome = await runTask(batch, task, info, host);
  batch.run.journal?.stepEnded(name, task, info, outcome);
  batch.project.emit({ type: 'host-end', task: info, host: name });
  return outcome;
}

/** A rehearsal runs nothing: a host stops where its journal does. Returns the others. */
function stopTheRest(
  { run }: Batch,
  hosts: readonly HostProgress[],
  recalled: Recalled,
  runsOnce: boolean,
): HostProgress[] {
  const isKnown = (each: HostProgress): boolean =>
    recalled.has(each) && (!runsOnce || [...recalled.values()].some(Boolean));
  for (const progress of hosts.filter((each) => !isKnown(each))) {
    progress.moveTo('finished');
    run.failed.add(progress.name);
  }
  return hosts.filter(isKnown);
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
