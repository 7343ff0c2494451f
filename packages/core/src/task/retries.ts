import { setTimeout as sleep } from 'node:timers/promises';
import type { Dict } from '../values/value.ts';
import { firstFalseCondition, hasConditions } from './conditions.ts';
import { hostEventOf, isNoLog, type TaskContext } from './context.ts';
import type { Attempt } from './outcome.ts';
import { exposeResult } from './own-variables.ts';
import { censored, isSet } from './results.ts';

const DEFAULT_RETRIES = 3;
const DEFAULT_DELAY_SECONDS = 5;

/** Tries for as long as `until` and `retries` say. Only the last attempt counts, with its effects. */
export async function retryUntilDone(
  context: TaskContext,
  attempt: (number: number | undefined) => Promise<Attempt>,
): Promise<Attempt> {
  const byDefault = hasConditions(context.inputs.task, 'until') ? DEFAULT_RETRIES : 0;
  const retries = Math.trunc((await context.keywords.number('retries')) ?? byDefault);
  if (retries <= 0) return attempt(undefined);
  for (let number = 1; ; number++) {
    const last = await attempt(number);
    if (await isDone(context, last.result)) return last;
    if (number <= retries) {
      await waitToRetry(context, last.result, retries - number + 1);
      continue;
    }
    exposeResult(context, last.result.set('attempts', retries).set('failed', true));
    return last;
  }
}

export async function isDone(context: TaskContext, result: Dict): Promise<boolean> {
  if (!hasConditions(context.inputs.task, 'until')) return !isSet(result, 'failed');
  return !(await firstFalseCondition(context, 'until'));
}

async function waitToRetry(context: TaskContext, result: Dict, retriesLeft: number): Promise<void> {
  const { emit, signal } = context.inputs.services;
  const shown = (await isNoLog(context)) ? censored(result) : result;
  emit({ type: 'retry', ...hostEventOf(context), retriesLeft, result: shown });
  const delay = (await context.keywords.number('delay')) ?? DEFAULT_DELAY_SECONDS;
  await sleep((delay < 0 ? 1 : delay) * 1000, undefined, { signal });
}
