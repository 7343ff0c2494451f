import { setTimeout as sleep } from 'node:timers/promises';
import { UnderstudyError } from '../../errors/error.ts';
import { untrusted } from '../../template/bindings.ts';
import { toStr } from '../../values/repr.ts';
import { truthy } from '../../values/truth.ts';
import { type Dict, isDict } from '../../values/value.ts';
import { withoutPrefixes } from '../../variables/facts.ts';
import type { Call } from './arguments.ts';
import { attempt } from './attempt.ts';
import { firstFalseCondition, hasConditions } from './conditions.ts';
import type { ItemContext, TaskContext } from './context.ts';
import { censored, forRegister, type ItemOutcome, registerName } from './outcome.ts';
import { type Produced, producedBy } from './produced.ts';

const DEFAULT_RETRIES = 3;
const DEFAULT_DELAY_SECONDS = 5;

/** Runs the module, judges its result, and tries again for as long as `until` and `retries` say. */
export async function attemptUntilDone(
  item: ItemContext,
  call: Call,
  keepsFacts: boolean,
): Promise<Pick<ItemOutcome, 'result' | 'produced' | 'explanation'>> {
  const { task, keywords } = item;
  const retries = Math.max(
    0,
    Math.trunc((await keywords.number('retries')) ?? (hasConditions(task, 'until') ? DEFAULT_RETRIES : 0)),
  );
  for (let count = 1; ; count++) {
    const result = withDefaults(await attempt(item, call));
    const produced = producedBy(call.module.name, result, call, task.origin);
    if (retries > 0) result.set('attempts', count);
    if (produced && keepsFacts) exposeFacts(item, produced);
    await judge(item, result);

    const isDone = retries === 0 || (await isSatisfied(item, result));
    if (!isDone && count <= retries) {
      await waitToRetry(item, result, retries - count + 1);
      continue;
    }
    if (!isDone) result.set('attempts', retries).set('failed', true);
    exposeResult(item, result);
    const hint = result.get('_understudy_hint');
    return {
      result,
      produced,
      explanation:
        hint === undefined
          ? undefined
          : { origin: task.origin, hint: hint === null ? undefined : toStr(hint), trail: [] },
    };
  }
}

function withDefaults(result: Dict): Dict {
  if (!result.has('failed')) result.set('failed', ![0, '0', undefined].some((ok) => ok === result.get('rc')));
  return result.has('changed') ? result : result.set('changed', false);
}

/** The task's own conditions, and its later items, see its result under the name that it registers. */
export function exposeResult({ task, own }: TaskContext, result: Dict): void {
  const name = registerName(task);
  if (name !== undefined) own.set(name, untrusted(forRegister(result), task.origin));
}

function exposeFacts({ own, scope, batch }: ItemContext, { bindings, layer, facts }: Produced): void {
  const isInjected = layer !== undefined || batch.project.settings.get('INJECT_FACTS_AS_VARS');
  if (isInjected) for (const [name, binding] of bindings) own.set(name, binding);
  const known = scope.lookup('ansible_facts')?.value;
  if (facts && isDict(known)) own.set('ansible_facts', untrusted(new Map([...known, ...withoutPrefixes(facts)])));
}

/** `changed_when`, then `failed_when`, which sees what that decided. */
async function judge(item: ItemContext, result: Dict): Promise<void> {
  const { task, scope, batch } = item;
  for (const [keyword, key] of [
    ['changed_when', 'changed'],
    ['failed_when', 'failed'],
  ] as const) {
    if (result.has('skipped') || !hasConditions(task, keyword)) continue;
    exposeResult(item, result);
    try {
      const holds = !(await firstFalseCondition(task, keyword, scope, batch.project.templar));
      result.set(key, holds);
      if (key === 'failed') result.set('failed_when_result', holds);
    } catch (error) {
      if (!(error instanceof UnderstudyError)) throw error;
      result
        .set('failed', true)
        .set(`${keyword}_result`, error.message)
        .set('_understudy_hint', error.hint ?? null);
      return;
    }
  }
}

async function isSatisfied(item: ItemContext, result: Dict): Promise<boolean> {
  const { task, scope, batch } = item;
  if (!hasConditions(task, 'until')) return !truthy(result.get('failed') ?? false);
  exposeResult(item, result);
  return !(await firstFalseCondition(task, 'until', scope, batch.project.templar));
}

async function waitToRetry(
  { batch, info, host, delegate, noLog, keywords }: ItemContext,
  result: Dict,
  retriesLeft: number,
): Promise<void> {
  batch.project.emit({
    type: 'retry',
    task: info,
    host: host.name,
    delegate,
    retriesLeft,
    result: noLog ? censored(result) : result,
  });
  const delay = (await keywords.number('delay')) ?? DEFAULT_DELAY_SECONDS;
  await sleep((delay < 0 ? 1 : delay) * 1000, undefined, { signal: batch.run.signal });
}
