import { hasCode, UnderstudyError } from '../errors/error.ts';
import type { LoadContext } from '../playbook/context.ts';
import { findTaskFile } from '../playbook/find-task-file.ts';
import { checkKeywords, inherit } from '../playbook/inherited.ts';
import { type Block, type Inherited, sequence, type Task } from '../playbook/model.ts';
import { StepLoader } from '../playbook/steps.ts';
import { selectByTags } from '../playbook/tags.ts';
import { explanationOf } from '../task/failure.ts';
import { type IncludeRequest, type Outcome, plainOutcome, resultEventOf } from '../task/outcome.ts';
import type { Bindings } from '../template/bindings.ts';
import { parseBoolean } from '../values/convert.ts';
import { toDict } from '../values/data.ts';
import { repr, toStr } from '../values/repr.ts';
import { isDict } from '../values/value.ts';
import type { Batch } from './batch.ts';
import { enter } from './cursor.ts';
import type { PreparedTask } from './prepare-task.ts';

/** One file or role, with one loop item, and all the hosts that asked for just that. They run it together. */
interface Inclusion {
  readonly request: IncludeRequest;
  readonly outcomes: Outcome[];
}

/** Loads what an include task named on each host, and sends the hosts into it. Returns the failures to load. */
export async function enterIncludes(
  batch: Batch,
  prepared: PreparedTask,
  outcomes: readonly Outcome[],
): Promise<Outcome[]> {
  const { project, run } = batch;
  const { task, info } = prepared;
  const given = new Map<string, { block: Block; rank: number }[]>();
  const failures = new Map<string, Outcome>();
  for (const [rank, inclusion] of groupInclusions(outcomes).entries()) {
    const hosts = inclusion.outcomes.map(({ host }) => host);
    const loaded = await load(batch, task, inclusion.request).catch((error) =>
      keepIfNotFatal(error, inclusion.request),
    );
    if (loaded instanceof UnderstudyError) {
      for (const failure of hosts.map((host) => failureToLoad(host, task, inclusion.request, loaded)))
        if (!run.interceptor.excusesInclude?.(info, failure)) failures.set(failure.host, failure);
      continue;
    }
    if (inclusion.outcomes.some(({ presentation }) => presentation))
      project.emit({ type: 'included', task: info, what: loaded.what, hosts, label: inclusion.request.label });
    const block = task.isHandler ? loaded.block : selectByTags(loaded.block, project.tags);
    for (const host of hosts) {
      run.stats.count(host, 'ok');
      given.set(host, [...(given.get(host) ?? []), { block, rank }]);
    }
  }
  for (const [host, parts] of given) {
    const progress = batch.progressOf(host);
    if (failures.has(host) || typeof progress.position === 'string') continue;
    const [blocks, ranks] = [parts.map(({ block }) => block), parts.map(({ rank }) => rank)];
    progress.moveTo(enter(sequence(blocks), progress.position, ranks));
  }
  for (const failure of failures.values()) failToInclude(batch, prepared, failure);
  return [...failures.values()];
}

/** As in Ansible, a `rescue` still runs, but the host counts as failed and is out of later plays. */
function failToInclude(batch: Batch, { info }: PreparedTask, failure: Outcome): void {
  batch.giveUpOn(batch.progressOf(failure.host));
  batch.run.stats.count(failure.host, 'failed');
  batch.project.emit({ type: 'result', ...resultEventOf(info, failure), hasItems: false, ignored: false });
}

function failureToLoad(host: string, task: Task, { args }: IncludeRequest, error: UnderstudyError): Outcome {
  const result = toDict({
    failed: true,
    reason: error.message,
    ...(args.has('file') && { changed: false, include: args.get('file') }),
  });
  return plainOutcome(host, result, { noLog: false, explanation: explanationOf(task, error) });
}

/**
 * A file that is missing fails the hosts that wanted it. One that makes no sense ends the run, as any
 * fault does under `rescuable: false`.
 */
function keepIfNotFatal(error: unknown, { args }: IncludeRequest): UnderstudyError {
  if (error instanceof UnderstudyError && parseBoolean(args.get('rescuable') ?? true) === false)
    throw new UnderstudyError('parse', error.message, error);
  if (hasCode(error, 'file-not-found') || hasCode(error, 'file-unreadable') || hasCode(error, 'role-not-found'))
    return error;
  throw error;
}

function groupInclusions(outcomes: readonly Outcome[]): Inclusion[] {
  const inclusions = new Map<string, Inclusion>();
  for (const outcome of outcomes) {
    const repeats = new Map<string, number>();
    for (const request of outcome.includes) {
      const identity = repr([request.args, [...request.loopVariables.values()].map(({ value }) => value)]);
      const repeat = (repeats.get(identity) ?? 0) + 1;
      repeats.set(identity, repeat);
      const key = `${repeat} ${identity}`;
      const inclusion = inclusions.get(key) ?? { request, outcomes: [] };
      inclusions.set(key, inclusion);
      inclusion.outcomes.push(outcome);
    }
  }
  return [...inclusions.values()];
}

async function load(batch: Batch, task: Task, request: IncludeRequest): Promise<Loaded> {
  const loaded = await loadIncluded(task, request, {
    services: batch.project,
    folder: batch.prepared.play.folder,
    contributions: batch.contributions,
    isDynamic: true,
    scope: (inherited) => batch.variables.scope(undefined, inherited),
  });
  if (task.module === 'include_role') await batch.project.extensions.loadNewFolders();
  return loaded;
}

interface Loaded {
  /** The file's path, or the role's name. */
  readonly what: string;
  readonly block: Block;
}

/** The file or role that an include's rendered arguments name. */
export async function loadIncluded(
  task: Task,
  { args, loopVariables }: Pick<IncludeRequest, 'args' | 'loopVariables'>,
  context: LoadContext,
): Promise<Loaded> {
  const { origin } = task;
  const loader = new StepLoader(context, task.isHandler);
  const inherited = inheritedByIncluded(task, loopVariables);
  if (task.module === 'include_tasks') {
    const name = toStr(args.get('file') ?? '').trim();
    const file = findTaskFile({ name, inherited, isDynamic: true, forHandlers: task.isHandler }, context);
    return { what: file, block: await loader.file(file, { name, origin }, inherited) };
  }
  const name = toStr(args.get('name') ?? '');
  const request = {
    name,
    origin,
    entry: new Map(),
    vars: new Map([...task.vars, ...loopVariables]),
    options: args,
  };
  // An included role is private unless the task, or a setting that the user made, says otherwise.
  const { settings } = context.services;
  const byDefault = settings.isSet('DEFAULT_PRIVATE_ROLE_VARS') && !settings.get('DEFAULT_PRIVATE_ROLE_VARS');
  return { what: name, block: await loader.role(request, inherited, parseBoolean(args.get('public')) ?? byDefault) };
}

/** The include's own keywords are for itself. Its tasks get its variables, and the keywords in `apply`. */
function inheritedByIncluded(task: Task, loopVariables: Bindings): Inherited {
  const { vars, includeParams } = task.inherited;
  const inherited = {
    ...task.enclosing,
    vars,
    includeParams: loopVariables.size > 0 ? [...includeParams, loopVariables] : includeParams,
  };
  const apply = task.args.get('apply');
  if (!isDict(apply)) return inherited;
  checkKeywords(apply, 'Block', 'block');
  return inherit(inherited, apply, 'block');
}
