import { UnderstudyError } from '../errors/error.ts';
import { Unknown } from '../errors/unknown.ts';
import type { Module } from '../module/define.ts';
import { roleOf, type Task, titleOf } from '../playbook/model.ts';
import type { TaskInfo } from '../task/events.ts';
import { KeywordReader } from '../task/keyword-reader.ts';
import { isTemplate } from '../template/index.ts';
import { parseBoolean } from '../values/convert.ts';
import { toStr } from '../values/repr.ts';
import type { Batch } from './batch.ts';
import type { HostProgress } from './host-progress.ts';

/** With `forks` unset, facts are gathered from this many hosts at once. Gathering changes nothing on them. */
const FACT_WIDTH = 50;

/** What is decided once for all the hosts that reach a task together, with the variables of the first. */
export interface PreparedTask {
  readonly task: Task;
  readonly info: TaskInfo;
  readonly runsOnce: boolean;
  /** The module itself asks for that. */
  readonly mustRunOnce: boolean;
  readonly errorsAreFatal: boolean;
  /** How many hosts may run it at once, by `forks` and `throttle`. */
  readonly width: number;
}

export async function prepareTask(batch: Batch, task: Task, first: HostProgress, id: number): Promise<PreparedTask> {
  const { settings, templar, hosts } = batch.project;
  const module = await moduleOf(task);
  const keywords = new KeywordReader(task.inherited.keywords, await batch.scope(first.host, task), templar);
  const mustRunOnce = module?.oncePerBatch ?? false;
  const runsOnce = mustRunOnce || ((await keywords.boolean('run_once')?.catch(unlessUnknown)) ?? false);
  if (runsOnce) hosts.warnOfSlices(`The task '${titleOf(task)}' runs once in each slice, not once in all`);
  const isFatal =
    runsOnce ||
    ((await keywords.boolean('any_errors_fatal')?.catch(unlessUnknown)) ?? settings.get('ANY_ERRORS_FATAL'));
  const forks =
    module?.kind === 'facts' && !settings.isSet('DEFAULT_FORKS') ? FACT_WIDTH : settings.get('DEFAULT_FORKS');
  return {
    task,
    info: await infoOf(task, module, keywords, id),
    runsOnce,
    mustRunOnce,
    errorsAreFatal: isFatal && !mayIgnoreErrors(task),
    width: Math.min(forks, Math.max(0, (await keywords.number('throttle')?.catch(unlessUnknown)) ?? 0) || forks),
  };
}

/** A plan goes on as if the keyword were unset. */
function unlessUnknown(error: unknown): undefined {
  if (error instanceof Unknown) return undefined;
  throw error;
}

/** Ansible decides this from the keyword as it is written, where any template counts as true. */
function mayIgnoreErrors({ inherited }: Task): boolean {
  const written = inherited.keywords.get('ignore_errors')?.at(-1)?.value;
  return written !== undefined && (parseBoolean(written) ?? true);
}

/** A module that cannot be loaded fails the task on each host that does not skip it, so here it is only absent. */
async function moduleOf({ module }: Task): Promise<Module | undefined> {
  return typeof module === 'object' ? module.load().catch(() => undefined) : undefined;
}

async function infoOf(task: Task, loaded: Module | undefined, keywords: KeywordReader, id: number): Promise<TaskInfo> {
  const { action, module, origin, isHandler } = task;
  return {
    id,
    title: titleOf(task, isTemplate(task.name) ? await renderedName(task, keywords) : task.name),
    role: roleOf(task)?.fullName,
    action,
    module: typeof module === 'object' ? module.name : module,
    display: loaded?.display,
    origin,
    isHandler,
    args: task.inherited.keywords.has('no_log') ? undefined : task.args,
  };
}

/** A name that cannot be rendered, as when it uses `item`, is shown as it is. */
async function renderedName({ name, origin }: Task, keywords: KeywordReader): Promise<string> {
  try {
    return toStr((await keywords.render('name', { value: name, origin }))?.value ?? '');
  } catch (error) {
    if (error instanceof UnderstudyError || error instanceof Unknown) return name;
    throw error;
  }
}
