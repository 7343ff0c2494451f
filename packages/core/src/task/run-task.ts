import { registerExpressions } from '../playbook/model.ts';
import { type Bindings, NO_BINDINGS } from '../template/bindings.ts';
import { type Call, renderCall, renderInclude } from './arguments.ts';
import { callInBackground } from './async.ts';
import { callModule } from './call-module.ts';
import { skipUnlessWhen } from './conditions.ts';
import { createContext, type TaskContext } from './context.ts';
import { resolveDelegate } from './delegate.ts';
import { endsLoop, failureOf } from './failure.ts';
import type { TaskInputs } from './inputs.ts';
import { forEachItem } from './loop.ts';
import { type ResolvedLoop, resolveLoop } from './loop-items.ts';
import type { Attempt, EarlyAttempt, Outcome } from './outcome.ts';
import { Overlap } from './overlap.ts';
import { withRegistered } from './register.ts';
import { renderKeywords } from './render-keywords.ts';
import { restrictTemplates } from './restrict-templates.ts';
import { retryUntilDone } from './retries.ts';
import { judge, outcomeOf } from './verdict.ts';

/**
 * Runs a task on one host. Its steps are these, in this order:
 *
 *   loop > delegate > condition > keywords > arguments > retries ( module > verdict ) > outcome > register
 *
 * The state of the run does not change until the engine applies the outcome. Only Ctrl-C makes it reject.
 */
export async function runTask(inputs: TaskInputs): Promise<Outcome> {
  const context = createContext(inputs);
  const outcome = await failOnError(context, async () => {
    const loop = inputs.task.loop && (await resolveLoop(await restrictTemplates(context), inputs.task.loop));
    return loop ? runLoop(context, loop) : runItem(context, NO_BINDINGS);
  });
  return registerExpressions(inputs.task) ? failOnError(context, () => withRegistered(context, outcome)) : outcome;
}

async function runLoop(context: TaskContext, loop: ResolvedLoop): Promise<Outcome> {
  const overlap = Overlap.of(context, loop, attemptEarly);
  try {
    return await forEachItem(
      context,
      loop,
      (item, variables, early) => failOnError(item, () => runItem(item, variables, early), endsLoop),
      overlap,
    );
  } finally {
    await overlap?.close();
  }
}

/** One item of a loop, or all of a task that has none. `early` is given for an item that has had a head start. */
async function runItem(own: TaskContext, loopVariables: Bindings, early?: Promise<EarlyAttempt>): Promise<Outcome> {
  const context = await resolveDelegate(await restrictTemplates(own));
  return failOnError(
    context,
    () => (early ? finish(context, early) : runUnlessSkipped(context, loopVariables)),
    endsLoop,
  );
}

/** The steps that an item can take before its turn. */
async function attemptEarly(own: TaskContext): Promise<EarlyAttempt> {
  const context = await resolveDelegate(await restrictTemplates(own));
  const skipped = await skipUnlessWhen(context);
  if (skipped) return { skipped };
  const rendered = await renderKeywords(context);
  return { called: await callModule(rendered, await renderCall(rendered)) };
}

async function finish(context: TaskContext, attempt: Promise<EarlyAttempt>): Promise<Outcome> {
  const early = await attempt;
  if ('skipped' in early) return outcomeOf(context, early.skipped);
  const rendered = await renderKeywords(context);
  return outcomeOf(rendered, await judge(rendered, early.called));
}

async function runUnlessSkipped(context: TaskContext, loopVariables: Bindings): Promise<Outcome> {
  const skipped = await skipUnlessWhen(context);
  if (skipped) return outcomeOf(context, skipped);
  const isInclude = typeof context.inputs.task.module === 'string';
  if (isInclude) return outcomeOf(context, await renderInclude(context, loopVariables));
  return runModule(await renderKeywords(context));
}

async function runModule(context: TaskContext): Promise<Outcome> {
  const call = await renderCall(context);
  return outcomeOf(context, await retryUntilDone(context, (number) => attempt(context, call, number)));
}

/** `number` counts the attempts of a task that has retries. */
async function attempt(context: TaskContext, call: Call, number: number | undefined): Promise<Attempt> {
  const asyncSeconds = (await context.keywords.number('async')) ?? 0;
  const called = await (asyncSeconds > 0 ? callInBackground(context, call, asyncSeconds) : callModule(context, call));
  if (number !== undefined) called.result.set('attempts', number);
  return judge(context, called);
}

/** The one place where an error becomes a failure: of the task, or of one item. */
async function failOnError(
  context: TaskContext,
  steps: () => Promise<Outcome>,
  goesFurther?: (error: unknown, inputs: TaskInputs) => boolean,
): Promise<Outcome> {
  try {
    return await steps();
  } catch (error) {
    context.inputs.services.signal.throwIfAborted();
    if (goesFurther?.(error, context.inputs)) throw error;
    return outcomeOf(context, failureOf(error, context.inputs));
  }
}
