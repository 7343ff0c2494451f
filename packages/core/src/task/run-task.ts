import { hasCode } from '../errors/error.ts';
import { type Bindings, NO_BINDINGS } from '../template/bindings.ts';
import { type Call, renderCall, renderInclude } from './arguments.ts';
import { callInBackground } from './async.ts';
import { callModule } from './call-module.ts';
import { skipUnlessWhen } from './conditions.ts';
import { createContext, type TaskContext } from './context.ts';
import { resolveDelegate } from './delegate.ts';
import { failureOf } from './failure.ts';
import type { TaskInputs } from './inputs.ts';
import { forEachItem } from './loop.ts';
import { resolveLoop } from './loop-items.ts';
import type { Attempt, Outcome } from './outcome.ts';
import { restrictTemplates } from './restrict-templates.ts';
import { retryUntilDone } from './retries.ts';
import { judge, outcomeOf, withChanged } from './verdict.ts';

/**
 * Runs a task on one host. Its steps are these, in this order:
 *
 *   loop > delegate > condition > arguments > retries ( module > verdict ) > outcome
 *
 * The state of the run does not change until the engine applies the outcome. Only Ctrl-C makes it reject.
 */
export function runTask(inputs: TaskInputs): Promise<Outcome> {
  const context = createContext(inputs);
  return failOnError(context, async () => {
    const loop = inputs.task.loop && (await resolveLoop(await restrictTemplates(context), inputs.task.loop));
    if (!loop) return withChanged(await runItem(context, NO_BINDINGS));
    if (inputs.services.dialect.errorEndsLoop) return forEachItem(context, loop, runItem);
    return forEachItem(context, loop, (item, variables) => failOnError(item, () => runItem(item, variables)));
  });
}

/** One item of a loop, or all of a task that has none. */
async function runItem(own: TaskContext, loopVariables: Bindings): Promise<Outcome> {
  const context = await resolveDelegate(await restrictTemplates(own));
  const skipped = await skipUnlessWhen(context);
  if (skipped) return outcomeOf(context, skipped);
  if (typeof context.inputs.task.module === 'string')
    return outcomeOf(context, await renderInclude(context, loopVariables));

  const call = await renderCall(context);
  const attempts = async (): Promise<Outcome> =>
    outcomeOf(context, await retryUntilDone(context, (number) => attempt(context, call, number)));
  // What goes wrong with a host is that item's alone. Any other error may end the loop.
  return failOnError(context, attempts, (error) => hasCode(error, 'unreachable') || hasCode(error, 'timeout'));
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
  isCaught: (error: unknown) => boolean = () => true,
): Promise<Outcome> {
  try {
    return await steps();
  } catch (error) {
    const { signal, dialect } = context.inputs.services;
    signal.throwIfAborted();
    if (!isCaught(error)) throw error;
    const failure = await outcomeOf(context, failureOf(error, context.inputs.task));
    return dialect.errorEndsLoop ? failure : withChanged(failure);
  }
}
