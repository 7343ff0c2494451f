import type { Cause } from '../errors/unknown.ts';
import { type Inclusion, type Loop, registerExpressions } from '../playbook/model.ts';
import { renderInclude } from '../task/arguments.ts';
import { skippedFor } from '../task/conditions.ts';
import { createContext, type TaskContext } from '../task/context.ts';
import { resolveDelegate } from '../task/delegate.ts';
import { endsLoop } from '../task/failure.ts';
import type { TaskInputs } from '../task/inputs.ts';
import { forEachItem } from '../task/loop.ts';
import { resolveLoop } from '../task/loop-items.ts';
import type { Outcome } from '../task/outcome.ts';
import { withRegistered } from '../task/register.ts';
import { restrictTemplates } from '../task/restrict-templates.ts';
import { outcomeOf } from '../task/verdict.ts';
import { type Bindings, NO_BINDINGS } from '../template/bindings.ts';
import { toStr } from '../values/repr.ts';
import { causeOf, decide } from './conditions.ts';
import { foreseeModule } from './foresee-module.ts';
import type { PlannedTurn } from './planned-turn.ts';
import { LATER_TRIES, leaveUndecided, undecidedOrFailed } from './undecided.ts';
import { registeredNames, Undecided, unknownBindings } from './unknown-variables.ts';

/** A file may include itself until something is so that, in a plan, never will be. */
const MOST_ROUNDS = 50;

/**
 * What `runTask` is to a run. Its steps are the same, but each has a third way out beside success and failure: it needs
 * an unknown. Nothing waits, and nothing is tried again.
 */
export async function foreseeTask(inputs: TaskInputs, turn: PlannedTurn): Promise<Outcome> {
  const context = createContext(inputs);
  const outcome = await guard(context, turn, () => foreseeItems(context, turn));
  if (!turn.resultDependsOn && registerExpressions(inputs.task))
    return guard(context, turn, () => withRegistered(context, outcome)).then((each) =>
      withLostResult(inputs, turn, each),
    );
  return withLostResult(inputs, turn, outcome);
}

function withLostResult({ task }: TaskInputs, { resultDependsOn }: PlannedTurn, outcome: Outcome): Outcome {
  if (!resultDependsOn) return outcome;
  const bindings = unknownBindings(registeredNames(task), resultDependsOn);
  return { ...outcome, effects: [...outcome.effects, { kind: 'setVariables', layer: 'setFacts', bindings }] };
}

async function foreseeItems(context: TaskContext, turn: PlannedTurn): Promise<Outcome> {
  const written = context.inputs.task.loop;
  const loop = written && (await resolveLoop(await restrictTemplates(context), written).catch(causeOf));
  if (!written || !loop) return foreseeItem(context, turn, NO_BINDINGS, turn.dependsOn);
  if (!('items' in loop)) return foreseeUnknownItem(context, turn, written, loop);
  const control = new Map([...written.control].filter(([name]) => name !== 'label'));
  return forEachItem(context, { ...loop, pauseSeconds: 0, written: { ...written, control } }, (item, variables) => {
    turn.loseResult(item);
    return guard(item, turn, () => foreseeItem(item, turn, variables, turn.dependsOn), endsLoop);
  });
}

/** One item stands for all those of a loop that is unknown. */
function foreseeUnknownItem(
  context: TaskContext,
  turn: PlannedTurn,
  { control }: Loop,
  cause: Cause,
): Promise<Outcome> {
  const names = [control.get('loop_var') ?? 'item', control.get('index_var') ?? [], 'ansible_loop'].flat().map(toStr);
  const variables = unknownBindings(names, cause);
  for (const [name, binding] of variables) context.own.set(name, binding);
  turn.loseResult(context, cause);
  return foreseeItem(context, turn, variables, cause, names);
}

async function foreseeItem(
  own: TaskContext,
  turn: PlannedTurn,
  loopVariables: Bindings,
  around: Cause | undefined,
  unknownNames: readonly string[] = [],
): Promise<Outcome> {
  const delegated = await Promise.resolve(resolveDelegate(await restrictTemplates(own))).catch(causeOf);
  const context = 'inputs' in delegated ? delegated : own;
  // With an unknown `run_once`, this host may not be among those that run the task.
  const runsOnce = await context.keywords.boolean('run_once')?.catch(causeOf);
  const { unmet, dependsOn } = await decide(
    context,
    'when',
    around ?? (typeof runsOnce === 'object' ? runsOnce : undefined),
  );
  if (unmet) {
    const skipped = skippedFor(context, unmet);
    // In an include that may not happen, the result may never be registered.
    turn.loseResult(context, around);
    return outcomeOf(context, skipped);
  }
  if (!('inputs' in delegated)) return leaveUndecided(context, turn, delegated);
  const isInclude = typeof context.inputs.task.module === 'string';
  const steps = (): Promise<Outcome> =>
    isInclude
      ? foreseeInclude(context, turn, loopVariables, dependsOn, unknownNames)
      : foreseeModule(context, turn, dependsOn);
  return guard(context, turn, steps, endsLoop, dependsOn);
}

/** One that may not happen is entered all the same, since the variables that its tasks set are unknown from there on. */
async function foreseeInclude(
  context: TaskContext,
  turn: PlannedTurn,
  loopVariables: Bindings,
  cause: Cause | undefined,
  unknownNames: readonly string[],
): Promise<Outcome> {
  const { task, variables } = context.inputs;
  const isHere = ({ origin }: Inclusion): boolean =>
    origin?.file === task.origin?.file && origin?.line === task.origin?.line;
  const rounds = task.inherited.includes.filter(isHere).length;
  if (rounds >= (cause ? 1 : MOST_ROUNDS)) return leaveUndecided(context, turn, cause ?? LATER_TRIES);
  if (!cause) return outcomeOf(context, await renderInclude(context, loopVariables));
  const mark = new Undecided(cause, [...(Undecided.around(variables)?.unknownNames ?? []), ...unknownNames]);
  return outcomeOf(context, await renderInclude(context, mark.addTo(loopVariables)));
}

/** The one place where an error becomes an outcome. */
async function guard(
  context: TaskContext,
  turn: PlannedTurn,
  steps: () => Promise<Outcome>,
  goesFurther?: typeof endsLoop,
  dependsOn = turn.dependsOn,
): Promise<Outcome> {
  try {
    return await steps();
  } catch (error) {
    context.inputs.services.signal.throwIfAborted();
    return undecidedOrFailed(context, turn, error, dependsOn, goesFurther);
  }
}
