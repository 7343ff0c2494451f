import { UnderstudyError } from '../errors/error.ts';
import type { LoadContext } from '../playbook/context.ts';
import { checkKeywords, inherit } from '../playbook/inherited.ts';
import { type Block, type Inherited, sequence, type Task } from '../playbook/model.ts';
import { findTaskFile, StepLoader } from '../playbook/steps.ts';
import { selectByTags } from '../playbook/tags.ts';
import type { Bindings } from '../template/bindings.ts';
import { parseBoolean } from '../values/convert.ts';
import { toDict } from '../values/data.ts';
import { repr, toStr } from '../values/repr.ts';
import { type Dict, isDict } from '../values/value.ts';
import type { Batch } from './batch.ts';
import { enter } from './cursor.ts';
import type { TaskInfo } from './events.ts';
import type { HostProgress } from './host-progress.ts';
import { record } from './record.ts';
import { type ItemOutcome, type Outcome, singleOutcome } from './task/outcome.ts';

/** One file or role, with one loop item, and all the hosts that asked for just that. They run it together. */
interface Inclusion {
  readonly item: ItemOutcome;
  readonly args: Dict;
  readonly hosts: HostProgress[];
}

/** Loads what an include task named on each host, and sends the hosts into it. Returns those for which it could not. */
export async function enterIncludes(
  batch: Batch,
  task: Task,
  info: TaskInfo,
  outcomes: ReadonlyMap<HostProgress, Outcome>,
): Promise<HostProgress[]> {
  const { project, run } = batch;
  const given = new Map<HostProgress, { block: Block; rank: number }[]>();
  const failures = new Map<HostProgress, UnderstudyError>();
  for (const [rank, inclusion] of groupInclusions(outcomes).entries()) {
    const loaded = await load(batch, task, inclusion).catch(keepIfNotFatal);
    if (loaded instanceof UnderstudyError) {
      for (const progress of inclusion.hosts) failures.set(progress, loaded);
      continue;
    }
    const hosts = inclusion.hosts.map(({ name }) => name);
    const isNew = inclusion.hosts.some((progress) => !outcomes.get(progress)?.isRecalled);
    if (isNew) project.emit({ type: 'included', task: info, what: loaded.what, hosts, label: inclusion.item.label });
    const block = task.isHandler ? loaded.block : selectByTags(loaded.block, project.tags);
    for (const progress of inclusion.hosts) {
      run.stats.count(progress.name, 'ok');
      given
        .set(progress, given.get(progress) ?? [])
        .get(progress)
        ?.push({ block, rank });
    }
  }
  for (const [progress, blocks] of given) {
    if (failures.has(progress) || typeof progress.place === 'string') continue;
    progress.moveTo(
      enter(
        sequence(blocks.map(({ block }) => block)),
        progress.place,
        blocks.map(({ rank }) => rank),
      ),
    );
  }
  for (const [progress, error] of failures) {
    await record(batch, task, info, progress, singleOutcome(toDict({ failed: true, reason: error.message }), error), [
      progress,
    ]);
  }
  return [...failures.keys()];
}

/** A file that is missing fails the hosts that wanted it. One that makes no sense ends the run. */
function keepIfNotFatal(error: unknown): UnderstudyError {
  if (error instanceof UnderstudyError && error.code === 'failed') return error;
  throw error;
}

function groupInclusions(outcomes: ReadonlyMap<HostProgress, Outcome>): Inclusion[] {
  const inclusions = new Map<string, Inclusion>();
  for (const [progress, { items, status }] of outcomes) {
    const repeats = new Map<string, number>();
    for (const item of status === 'ok' ? items : []) {
      const args = item.result.get('include_args');
      if (!isDict(args)) continue;
      const identity = repr([args, [...item.loopVariables.values()].map(({ value }) => value)]);
      const repeat = (repeats.get(identity) ?? 0) + 1;
      repeats.set(identity, repeat);
      const key = `${repeat} ${identity}`;
      inclusions
        .set(key, inclusions.get(key) ?? { item, args, hosts: [] })
        .get(key)
        ?.hosts.push(progress);
    }
  }
  return [...inclusions.values()];
}

async function load(batch: Batch, task: Task, { item, args }: Inclusion): Promise<{ what: string; block: Block }> {
  const { origin } = task;
  const context: LoadContext = {
    services: batch.project,
    folder: batch.prepared.play.folder,
    contributions: batch.contributions,
    isDynamic: true,
    scope: (inherited) => batch.variables.scope(undefined, inherited),
  };
  const loader = new StepLoader(context, task.isHandler);
  const inherited = inheritedByIncluded(task, item.loopVariables);
  if (task.module === 'include_tasks') {
    const file = findTaskFile(toStr(args.get('file') ?? '').trim(), origin, inherited, task.isHandler, context);
    return { what: file, block: await loader.file(file, origin, inherited) };
  }
  const name = toStr(args.get('name') ?? '');
  const request = {
    name,
    origin,
    entry: new Map(),
    vars: new Map([...task.vars, ...item.loopVariables]),
    options: args,
  };
  // An included role is private unless the task, or a setting that the user made, says otherwise.
  const { settings } = batch.project;
  const byDefault = settings.isSet('DEFAULT_PRIVATE_ROLE_VARS') && !settings.get('DEFAULT_PRIVATE_ROLE_VARS');
  const block = await loader.role(request, inherited, parseBoolean(args.get('public')) ?? byDefault);
  await batch.project.extensions.loadNewFolders();
  return { what: name, block };
}

/** The include's own keywords are for itself. Its tasks get its variables, and the keywords in `apply`. */
export function inheritedByIncluded(task: Task, loopVariables: Bindings): Inherited {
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
