import { type Cause, Unknown } from '../errors/unknown.ts';
import { entriesOf } from '../playbook/inherited.ts';
import { type Call, renderCall } from '../task/arguments.ts';
import { callModule } from '../task/call-module.ts';
import { hasConditions } from '../task/conditions.ts';
import { resolveConnection } from '../task/connection.ts';
import { type TaskContext, targetOf } from '../task/context.ts';
import { delegateFacts } from '../task/delegate.ts';
import { isInventoryEffect } from '../task/effects.ts';
import type { Attempt, Outcome } from '../task/outcome.ts';
import { renderKeywords } from '../task/render-keywords.ts';
import { isSet, statusOf } from '../task/results.ts';
import { isDone } from '../task/retries.ts';
import { judge, outcomeOf } from '../task/verdict.ts';
import { repr, toStr } from '../values/repr.ts';
import { shellQuote } from '../values/shlex.ts';
import { blurDestinations } from './destinations.ts';
import { machineKey } from './machine.ts';
import type { Author } from './overlay/overlay.ts';
import type { PlannedTurn } from './planned-turn.ts';
import { Trial } from './trial.ts';
import {
  changesNoHost,
  decideChanged,
  EARLIER_STEPS,
  excuseFailure,
  knownArguments,
  LATER_TRIES,
  leaveUndecided,
  presumedOutcome,
} from './undecided.ts';
import { blurred } from './unknown-variables.ts';

/** A plan does not wait, and playbooks often leave a delay to chance. */
const ABOUT_WAITING = ['delay', 'poll'] as const;

/** A module's call, and what came of it on the overlay. */
interface Tried {
  readonly context: TaskContext;
  readonly turn: PlannedTurn;
  readonly author: Author;
  readonly call: Call;
  readonly trial: Trial;
  readonly attempt: Attempt;
}

/** Foresees one item of a task whose condition is not false. `dependsOn` is set if it may be. */
export async function foreseeModule(
  own: TaskContext,
  turn: PlannedTurn,
  dependsOn: Cause | undefined,
): Promise<Outcome> {
  const context = await renderKeywords(own, ABOUT_WAITING);
  try {
    return await foreseeCall(context, turn, await renderCall(context), dependsOn);
  } catch (error) {
    const { module } = context.inputs.task;
    const setsVariables =
      error instanceof Unknown && typeof module === 'object' && (await module.load()).plan === 'sets';
    if (setsVariables) return setKnownVariables(context, turn, error, dependsOn);
    throw error;
  }
}

/** One unknown among the variables that a task sets leaves the others known. */
async function setKnownVariables(
  context: TaskContext,
  turn: PlannedTurn,
  error: Unknown,
  dependsOn: Cause | undefined,
): Promise<Outcome> {
  const { task } = context.inputs;
  const known = await knownArguments(context);
  const args = new Map([...task.args].filter(([name]) => known.has(name)));
  if (args.size === 0 || task.argsTemplate) throw error;
  const narrowed = { ...context, inputs: { ...context.inputs, task: { ...task, args } } };
  const outcome = await foreseeCall(narrowed, turn, await renderCall(narrowed), dependsOn);
  if (outcome.status === 'failed') return outcome;
  const unknown = await leaveUndecided(context, turn, error.cause, { known: [...args.keys()] });
  return { ...unknown, effects: [...outcome.effects, ...unknown.effects] };
}

async function foreseeCall(
  context: TaskContext,
  turn: PlannedTurn,
  call: Call,
  dependsOn: Cause | undefined,
): Promise<Outcome> {
  const author = await turn.authorFor(context);
  if (call.module.plan === 'waits') {
    // Nobody waits unless something is to happen meanwhile.
    turn.world.castDoubt(context.inputs.host, author);
    return presumedOutcome(context, turn, author, false);
  }
  if (!dependsOn && turn.world.runsHarmless && (await isCalledHarmless(context, call)))
    return runForReal(context, turn, author, call);

  const trial = new Trial(turn.world, author, dependsOn !== undefined);
  const services = { ...context.inputs.services, invoke: trial.invoke };
  const attempt = await callModule({ ...context, inputs: { ...context.inputs, services } }, call);
  const tried = { context, turn, author, call, trial, attempt };
  return dependsOn ? ifItRuns(tried, dependsOn) : asItRuns(tried);
}

async function asItRuns(tried: Tried): Promise<Outcome> {
  const { context, turn, author, trial, attempt } = tried;
  noteRestarts(tried);
  const { metUnknown } = trial.deeds;
  if (metUnknown) trial.blur(metUnknown);
  if (statusOf(attempt.result) === 'failed' && turn.world.isInDoubtAt(context.inputs.host, author))
    turn.world.unfinished.set(author.id, metUnknown ?? EARLIER_STEPS);
  if (isOpaque(trial)) return withUnknownResult(tried);
  if (!metUnknown) return withKnownResult(context, turn, author, attempt);
  if (statusOf(attempt.result) === 'failed') return leaveUndecided(context, turn, metUnknown);
  turn.note('depends', context.inputs.host, author, { inputs: inputsOf(tried), dependsOn: metUnknown });
  return presumedOutcome(context, turn, metUnknown, await decideChanged(context, turn, metUnknown, metUnknown));
}

function isOpaque({ opaque, deeds }: Trial): boolean {
  return opaque !== undefined || deeds.commands.length > 0;
}

/** One that only reads is better off on the overlay. */
async function isCalledHarmless({ keywords, inputs }: TaskContext, { module }: Call): Promise<boolean> {
  const neverChanges = entriesOf(inputs.task.inherited.keywords, 'changed_when').some(({ value }) => value === false);
  return (
    !changesNoHost(module) &&
    ((await keywords.boolean('check_mode')) === false || (module.plan === 'command' && neverChanges))
  );
}

async function runForReal(context: TaskContext, turn: PlannedTurn, author: Author, call: Call): Promise<Outcome> {
  const { world } = turn;
  const machine = world.machine(machineKey(await resolveConnection(context, targetOf(context))));
  const attempt = await callModule(context, call).finally(() => machine.forgetAnswers());
  // It ran on the host as it is, without what the plan would have done before it.
  const earlier = [...machine.overlay.paths.values(), ...machine.declared.values()].at(-1);
  if (earlier) world.castDoubt(context.inputs.host, earlier.author);
  const outcome = await withKnownResult(context, turn, author, attempt);
  if (outcome.status === 'changed') turn.note('has run', context.inputs.host, author, { lines: commandIn(call) });
  return outcome;
}

async function withKnownResult(
  context: TaskContext,
  turn: PlannedTurn,
  author: Author,
  called: Attempt,
): Promise<Outcome> {
  const { keywords, inputs } = context;
  const isUntil = hasConditions(inputs.task, 'until');
  if (isUntil || ((await keywords.number('retries')) ?? 0) > 0) called.result.set('attempts', 1);
  const attempt = await judge(context, called);
  // A later try may succeed, and only time would tell.
  if (isUntil && !(await isDone(context, attempt.result)))
    return leaveUndecided(context, turn, author, { dependsOn: LATER_TRIES });
  const outcome = (await excuseFailure(context, turn, attempt)) ?? (await outcomeOf(context, attempt));
  if (outcome.result === attempt.result) turn.notifications.push(...outcome.notify.map((name) => ({ name })));
  // Its result is then a job's.
  if (((await keywords.number('async')) ?? 0) > 0) turn.loseResult(context, author);
  return outcome;
}

function noteRestarts({ context, turn, author, trial }: Tried): void {
  const host = targetOf(context).name;
  for (const { verb, service } of trial.deeds.restarts) turn.note(verb, host, author, { lines: [service] });
  if (trial.deeds.startsPrograms) turn.world.castDoubt(context.inputs.host, author);
}

async function withUnknownResult(tried: Tried): Promise<Outcome> {
  const { context, turn, author, trial, attempt } = tried;
  const host = targetOf(context).name;
  const found = { lines: commandsOf(tried), inputs: inputsOf(tried), diff: trial.opaque?.result.get('diff') };
  turn.note(trial.opaque?.kind ?? 'would run', host, author, found);
  turn.world.castDoubt(context.inputs.host, author);
  await blurUnseen(tried, author);
  const byModule = statusOf(attempt.result) === 'changed' || author;
  return presumedOutcome(context, turn, author, await decideChanged(context, turn, author, byModule));
}

/** A task that would change nothing if it ran leaves nothing in doubt but its own result. */
async function ifItRuns(tried: Tried, cause: Cause): Promise<Outcome> {
  const { context, turn, author, trial, attempt } = tried;
  const restarts = trial.deeds.restarts.map(({ verb, service }) => `${verb} ${service}`);
  const lines = [...trial.blur(cause), ...restarts, ...commandsOf(tried)];
  const isFailed = statusOf(attempt.result) === 'failed';
  if (isFailed && lines.length === 0) return leaveUndecided(context, turn, cause);
  const effects = await delegateFacts(context, attempt.effects ?? []);
  const matters = lines.length > 0 || effects.some(isInventoryEffect);
  const found = { lines, inputs: inputsOf(tried) + trial.digest(), dependsOn: cause };
  turn.note(matters ? 'depends' : 'depends quietly', context.inputs.host, author, found);
  if (matters) turn.world.castDoubt(context.inputs.host, author);
  await blurUnseen(tried, cause);
  const changed = await decideChanged(context, turn, cause, lines.length > 0 || isSet(attempt.result, 'changed'));
  return presumedOutcome(
    context,
    turn,
    cause,
    changed === true ? cause : changed,
    await blurred(context, effects, cause),
  );
}

/** A module that runs on the overlay has written its own files there. */
async function blurUnseen({ context, turn, call, trial }: Tried, cause: Cause): Promise<void> {
  const isUnseen = trial.opaque || (call.module.plan === 'command' && trial.deeds.commands.length > 0);
  if (isUnseen) await blurDestinations(context, turn, call.args, cause);
}

function commandsOf({ call, trial }: Tried): string[] {
  if (!isOpaque(trial)) return [];
  const { opaque, deeds } = trial;
  return call.module.plan === 'command' ? commandIn(call) : [...deeds.commands, ...(opaque ? [opaque.text] : [])];
}

/** The user's own command, as the task gives it. */
function commandIn({ args }: Call): string[] {
  const argv = args.get('argv');
  const text = args.get('_raw_params') ?? args.get('cmd');
  if (text) return [toStr(text).trim()];
  return Array.isArray(argv) ? [argv.map((word) => shellQuote(toStr(word))).join(' ')] : [];
}

function inputsOf({ call, trial }: Tried): string {
  return repr([call.module.name, call.args, trial.deeds.inputs]);
}
