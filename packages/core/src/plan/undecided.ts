import { ignore } from '../concurrency/promises.ts';
import { hasCode } from '../errors/error.ts';
import { type Cause, Unknown } from '../errors/unknown.ts';
import type { Module } from '../module/define.ts';
import { entriesOf } from '../playbook/inherited.ts';
import { hasConditions } from '../task/conditions.ts';
import type { TaskContext } from '../task/context.ts';
import { delegateFacts } from '../task/delegate.ts';
import type { Effect } from '../task/effects.ts';
import { type endsLoop, failureOf } from '../task/failure.ts';
import { type Attempt, type Outcome, plainOutcome } from '../task/outcome.ts';
import { exposeVariables } from '../task/own-variables.ts';
import { statusOf } from '../task/results.ts';
import { outcomeOf } from '../task/verdict.ts';
import { toDict } from '../values/data.ts';
import { repr, toStr } from '../values/repr.ts';
import type { Dict, Value } from '../values/value.ts';
import { type Decision, decide } from './conditions.ts';
import { blurDestinations } from './destinations.ts';
import type { PlannedTurn } from './planned-turn.ts';
import { unknownBindings } from './unknown-variables.ts';

/** No step on a host brings the controller a module, a password or a feature. */
const CERTAIN = ['module-not-found', 'unsupported', 'vault', 'parse', 'limit'] as const;

export const LATER_TRIES: Cause = { title: 'its later tries' };
export const EARLIER_STEPS: Cause = { title: 'what earlier steps change unseen' };

/** The outcome of a task whose result is unknown. The host goes on as if it had succeeded. */
export async function presumedOutcome(
  context: TaskContext,
  turn: PlannedTurn,
  cause: Cause,
  changed: boolean | Cause,
  effects: readonly Effect[] = [],
): Promise<Outcome> {
  turn.loseResult(context, cause);
  exposeVariables(context, effects);
  const names = changed === false ? [] : ((await context.keywords.list('notify')?.catch(ignore)) ?? []);
  turn.notifications.push(
    ...names.map((name) => ({ name, dependsOn: typeof changed === 'object' ? changed : undefined })),
  );
  const outcome = plainOutcome(context.inputs.host, toDict({ changed: changed === true }));
  return { ...outcome, effects, notify: names };
}

interface Particulars {
  /** What the task is shown to depend on, if not the cause that later tasks are given. */
  readonly dependsOn?: Cause;
  /** How it fails on the hosts as the plan knows them. */
  readonly failure?: Dict | undefined;
  /** The variables that it sets, and that are known all the same. */
  readonly known?: readonly Value[];
}

/** For a task that cannot even be tried. Whatever it might change or set is unknown from here on. */
export async function leaveUndecided(
  context: TaskContext,
  turn: PlannedTurn,
  cause: Cause,
  { dependsOn = cause, failure, known = [] }: Particulars = {},
): Promise<Outcome> {
  const { host, task } = context.inputs;
  const module = typeof task.module === 'object' ? await task.module.load().catch(ignore) : undefined;
  const [author, args] = [await turn.authorFor(context), await knownArguments(context)];
  const isQuiet = module !== undefined && isOfNoConsequence(module);
  const inputs = repr([
    task.action,
    task.args,
    args,
    entriesOf(task.inherited.keywords, 'when').map(({ value }) => value),
  ]);
  if (failure) turn.note('may fail', host, author, { lines: [reasonIn(failure)], inputs, dependsOn });
  else turn.note(isQuiet ? 'depends quietly' : 'depends', host, author, { inputs, dependsOn });
  if (!module || !changesNoHost(module)) await blurDestinations(context, turn, args, cause);
  if (!isQuiet) turn.world.castDoubt(host, author);
  const names = module?.plan === 'sets' ? [...task.args.keys()].filter((name) => !known.includes(name)) : [];
  const bindings = unknownBindings(names.map(toStr), cause);
  const effects = await delegateFacts(context, [{ kind: 'setVariables', layer: 'setFacts', bindings }]).catch(() => []);
  const changed = await decideChanged(context, turn, cause, module && changesNoHost(module) ? false : cause);
  return presumedOutcome(context, turn, cause, changed === true ? cause : changed, effects);
}

export function changesNoHost({ kind, plan }: Module): boolean {
  return kind !== undefined || plan === 'reads' || plan === 'waits';
}

/** The others that change no host may stop it, or bring hosts, facts or variables that the plan then lacks. */
function isOfNoConsequence({ plan, display }: Module): boolean {
  return display === 'message' || plan === 'reads' || plan === 'waits' || plan === 'sets';
}

/** Whether a task with an unknown result counts as changed, which `changed_when` may settle without that result. */
export async function decideChanged(
  context: TaskContext,
  turn: PlannedTurn,
  cause: Cause,
  byModule: boolean | Cause,
): Promise<boolean | Cause> {
  if (!hasConditions(context.inputs.task, 'changed_when')) return byModule;
  turn.loseResult(context, cause);
  const { unmet, dependsOn } = await decide(context, 'changed_when').catch((): Decision => ({ dependsOn: cause }));
  return unmet ? false : (dependsOn ?? true);
}

/** What an error in any step leads to. `dependsOn` is set if the task may not run at all. */
export async function undecidedOrFailed(
  context: TaskContext,
  turn: PlannedTurn,
  error: unknown,
  dependsOn: Cause | undefined,
  goesFurther?: typeof endsLoop,
): Promise<Outcome> {
  if (error instanceof Unknown) return leaveUndecided(context, turn, dependsOn ?? error.cause);
  if (dependsOn && !hasCode(error, 'unreachable')) return leaveUndecided(context, turn, dependsOn);
  const isCertain = CERTAIN.some((code) => hasCode(error, code));
  const failure = failureOf(error, context.inputs);
  const excused = isCertain ? undefined : await excuseFailure(context, turn, failure);
  if (!excused && goesFurther?.(error, context.inputs)) throw error;
  return excused ?? outcomeOf(context, failure);
}

/** A failure after a step that the plan cannot see through may be due to that, as where a package brings a folder. */
export async function excuseFailure(
  context: TaskContext,
  turn: PlannedTurn,
  failure: Attempt,
): Promise<Outcome | undefined> {
  if (statusOf(failure.result) !== 'failed') return undefined;
  const author = await turn.authorFor(context);
  if (!turn.world.isInDoubtAt(context.inputs.host, author)) return undefined;
  const { ignored } = await outcomeOf(context, failure);
  return leaveUndecided(context, turn, author, {
    dependsOn: EARLIER_STEPS,
    failure: ignored ? undefined : failure.result,
  });
}

export function reasonIn(result: Dict): string {
  return toStr(result.get('msg') ?? result.get('reason') ?? result.get('censored') ?? 'it failed');
}

/** Those of a task's arguments that need no unknown. */
export async function knownArguments({ inputs: { task, services }, scope }: TaskContext): Promise<Dict> {
  const known: Dict = new Map();
  for (const [name, written] of task.args) {
    const render = async () => services.templar.render(written, scope, task.origin);
    const rendered = await render().catch(ignore);
    if (rendered) known.set(name, rendered.value);
  }
  return known;
}
