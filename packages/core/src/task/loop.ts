import { setTimeout as sleep } from 'node:timers/promises';
import { UnderstudyError } from '../errors/error.ts';
import { asList, member } from '../playbook/located.ts';
import type { Loop } from '../playbook/model.ts';
import type { Bindings } from '../template/bindings.ts';
import { toDict } from '../values/data.ts';
import type { Dict, Value } from '../values/value.ts';
import type { TaskContext } from './context.ts';
import type { Effect } from './effects.ts';
import { explanationOf } from './failure.ts';
import type { TaskInputs } from './inputs.ts';
import { loopVariables, type ResolvedLoop } from './loop-items.ts';
import { type EarlyAttempt, hasSucceeded, type Outcome, resultEventOf } from './outcome.ts';
import type { Overlap } from './overlap.ts';
import { exposeDelegatedVariables, exposeResult } from './own-variables.ts';
import { isSet, statusOf } from './results.ts';
import { outcomeOf } from './verdict.ts';

/** Runs a task once for each item, and makes one outcome of them. A failed item does not stop the later ones. */
export async function forEachItem(
  context: TaskContext,
  loop: ResolvedLoop,
  runItem: (context: TaskContext, loopVariables: Bindings, early?: Promise<EarlyAttempt>) => Promise<Outcome>,
  overlap?: Overlap,
): Promise<Outcome> {
  const { services } = context.inputs;
  const outcomes: Outcome[] = [];
  const earlierEffects: Effect[] = [];
  const earlierResults: Dict[] = [];
  const ofItem = { ...context, loop: { earlierEffects, earlierResults, lease: overlap?.lease } };
  for (const [index, item] of loop.items.entries()) {
    services.signal.throwIfAborted();
    if (index > 0 && loop.pauseSeconds > 0) await sleep(loop.pauseSeconds * 1000, undefined, services);
    const early = await overlap?.moveTo(index, ofItem.loop);
    const variables = loopVariables(loop, item, index);
    for (const [name, binding] of variables) context.own.set(name, binding);

    const ran = await runItem(ofItem, variables, early?.attempt);
    for (const [name, { value }] of variables) ran.result.set(name, value);
    exposeResult(ofItem, ran.result);
    exposeDelegatedVariables(context, ran.effects);
    const outcome = await labelAndShow(context, loop.written, ran, item.value);
    outcomes.push(outcome);
    earlierEffects.push(...outcome.effects);
    earlierResults.push(ran.result);
    if (loop.written.control.has('break_when') && (await mustBreak(context, loop.written))) break;
  }
  return outcomes.length > 0 ? combine(context.inputs, outcomes) : outcomeOf(context, { result: toDict(NO_ITEMS) });
}

const NO_ITEMS = { changed: false, skipped: true, skipped_reason: 'No items in the list', results: [] };

/** A label is rendered after its item has run. One that cannot be fails the item, even if that was skipped. */
async function labelAndShow(context: TaskContext, { control }: Loop, ran: Outcome, item: Value): Promise<Outcome> {
  const { task, info, services } = context.inputs;
  const written = member(control, 'label');
  let [outcome, rendered] = [ran, item];
  try {
    if (written) rendered = (await context.keywords.render('label', written))?.value ?? null;
  } catch (error) {
    if (!(error instanceof UnderstudyError)) throw error;
    const result = ran.result.set('failed', true).set('msg', `Failed to template loop_control.label: ${error.message}`);
    outcome = await outcomeOf(context, { result, explanation: explanationOf(task, error) });
  }
  const label = outcome.presentation?.noLog ? null : rendered;
  // An include is shown once its file has been loaded.
  if (outcome.includes.length > 0)
    return { ...outcome, includes: outcome.includes.map((each) => ({ ...each, label })) };
  services.emit({ type: 'item-result', ...resultEventOf(info, outcome), label });
  return outcome;
}

async function mustBreak({ inputs, scope }: TaskContext, { control, origin }: Loop): Promise<boolean> {
  const conditions = asList(control.get('break_when'));
  for (const condition of conditions)
    if (!(await inputs.services.templar.condition(condition, scope, origin))) return false;
  return conditions.length > 0;
}

/** The items stand or fall together: if one failed, none has any effect on the run. */
function combine({ host, services }: TaskInputs, items: readonly Outcome[]): Outcome {
  const result = combineResults(
    items.map((item) => item.result),
    !services.dialect.errorEndsLoop,
  );
  const status = items.some((item) => item.status === 'unreachable') ? 'unreachable' : statusOf(result);
  const counted = hasSucceeded(status) ? items : [];
  const culprits = items.filter((item) => item.status === status);
  const [delegate, other] = new Set(items.map((item) => item.presentation?.delegate));
  return {
    host,
    status,
    result,
    ignored: culprits.length > 0 && culprits.every((item) => item.ignored),
    effects: counted.flatMap((item) => item.effects),
    notify: [...new Set(counted.flatMap((item) => item.notify))],
    includes: counted.flatMap((item) => item.includes),
    presentation: {
      hasItems: true,
      delegate: other === undefined ? delegate : undefined,
      noLog: items.some((item) => item.presentation?.noLog),
    },
  };
}

/** Up to 2.18, only its items say that a host was unreachable. */
function combineResults(results: Dict[], saysUnreachable: boolean): Dict {
  const any = (key: string): boolean => results.some((result) => isSet(result, key));
  const skipped = results.every((result) => isSet(result, 'skipped'));
  const warnings = results.flatMap((result) => asList(result.get('warnings')));
  return toDict({
    results,
    skipped,
    changed: any('changed'),
    failed: any('failed') || undefined,
    unreachable: (saysUnreachable && any('unreachable')) || undefined,
    msg: skipped ? 'All items skipped' : any('failed') ? 'One or more items failed' : 'All items completed',
    warnings: warnings.length > 0 ? warnings : undefined,
  });
}
