import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode, UnderstudyError } from '../../errors/error.ts';
import { asList, member } from '../../playbook/located.ts';
import type { Loop } from '../../playbook/model.ts';
import type { Binding } from '../../template/api.ts';
import { type Bindings, constant, NO_BINDINGS } from '../../template/bindings.ts';
import { parseBoolean } from '../../values/convert.ts';
import { toDict } from '../../values/data.ts';
import { toStr } from '../../values/repr.ts';
import { truthy } from '../../values/truth.ts';
import { type Dict, Tuple, type Value } from '../../values/value.ts';
import { toNumber } from '../keyword-reader.ts';
import { firstFalseCondition } from './conditions.ts';
import type { TaskContext } from './context.ts';
import { failedItem, runItem } from './item.ts';
import { foresightFor } from './look-ahead.ts';
import {
  censored,
  type ItemOutcome,
  isIncluding,
  type Outcome,
  outcomeOf,
  singleOutcome,
  statusOf,
} from './outcome.ts';

interface Items {
  readonly values: readonly Value[];
  readonly trusted: boolean;
  readonly verbatim?: ReadonlySet<string> | undefined;
}

interface Control {
  readonly itemName: string;
  readonly indexName: string | undefined;
  readonly pauseSeconds: number;
  readonly extended: boolean;
  readonly withAllItems: boolean;
}

/** Runs a task once for each item. A failed item does not stop the later ones. */
export async function runLoop(context: TaskContext, loop: Loop): Promise<Outcome> {
  let items: Items;
  let control: Control;
  try {
    [items, control] = [await itemsOf(context, loop), await controlOf(context, loop)];
  } catch (error) {
    return outcomeOf(
      (await isSkippedAnyway(context, error)) ? await runItem(context, NO_BINDINGS) : await failedItem(context, error),
    );
  }
  if (items.values.length === 0) {
    return singleOutcome(
      toDict({ changed: false, skipped: true, skipped_reason: 'No items in the list', results: [] }),
    );
  }

  const outcomes: ItemOutcome[] = [];
  const foresight = foresightFor(context.task, items.values);
  for (const index of items.values.keys()) {
    const { signal } = context.batch.run;
    signal.throwIfAborted();
    if (index > 0 && control.pauseSeconds > 0) await sleep(control.pauseSeconds * 1000, undefined, { signal });
    foresight?.beginItem(index);
    const variables = loopVariables(items, index, control);
    const outcome = await runOne(foresight ? { ...context, foresight } : context, loop, variables, control);
    if (outcome.endsLoop) return outcomeOf(outcome);
    outcomes.push(outcome);
    if (loop.control.has('break_when') && (await mustBreak(context, loop))) break;
  }
  return summarise(outcomes);
}

async function itemsOf({ batch, scope, task }: TaskContext, { lookup, value, origin }: Loop): Promise<Items> {
  const { templar } = batch.project;
  if (lookup !== undefined)
    return { values: await templar.loopItems(lookup, value, scope, origin, task.action), trusted: false };
  const { value: values, trusted, verbatim } = await templar.render(value, scope, origin);
  if (Array.isArray(values) || values instanceof Tuple)
    return { values: Array.isArray(values) ? values : values.items, trusted, verbatim };
  throw new UnderstudyError(
    'template',
    `Invalid data passed to 'loop', it requires a list, got this instead: ${toStr(values)}. Hint: If you passed a list/dict of just one element, try adding wantlist=True to your lookup invocation or use q/query instead of lookup.`,
    { origin },
  );
}

/** A loop over something undefined is no fault in a task whose `when` is false without any item. */
async function isSkippedAnyway({ task, scope, batch }: TaskContext, error: unknown): Promise<boolean> {
  if (!hasCode(error, 'undefined')) return false;
  return Boolean(await firstFalseCondition(task, 'when', scope, batch.project.templar).catch(() => undefined));
}

async function controlOf({ keywords, scope, batch }: TaskContext, { control }: Loop): Promise<Control> {
  const read = async (name: string): Promise<Value | undefined> =>
    (await keywords.render(name, member(control, name)))?.value;
  const [itemName, indexName] = [toStr((await read('loop_var')) ?? 'item'), await read('index_var')];
  if (scope.lookup(itemName)) {
    batch.project.warn(
      `The loop variable '${itemName}' is already in use. You should set the \`loop_var\` value in the \`loop_control\` option for the task to something else to avoid variable collisions and unexpected behavior.`,
    );
  }
  return {
    itemName,
    indexName: indexName ? toStr(indexName) : undefined,
    pauseSeconds: toNumber((await read('pause')) ?? 0) ?? 0,
    extended: parseBoolean(await read('extended')) ?? false,
    withAllItems: parseBoolean(await read('extended_allitems')) ?? true,
  };
}

function loopVariables({ values, trusted, verbatim }: Items, index: number, control: Control): Bindings {
  const variables = new Map<string, Binding>([
    [control.itemName, { value: values[index] ?? null, trusted, verbatim }],
    ['ansible_loop_var', constant(control.itemName)],
  ]);
  if (control.indexName)
    variables.set(control.indexName, constant(index)).set('ansible_index_var', constant(control.indexName));
  if (!control.extended) return variables;
  const { length } = values;
  const position = toDict({
    allitems: control.withAllItems ? values : undefined,
    index: index + 1,
    index0: index,
    first: index === 0,
    last: index === length - 1,
    length,
    revindex: length - index,
    revindex0: length - index - 1,
    nextitem: values[index + 1],
    previtem: values[index - 1],
  });
  return variables.set('ansible_loop', { value: position, trusted });
}

async function runOne(context: TaskContext, loop: Loop, variables: Bindings, control: Control): Promise<ItemOutcome> {
  const { batch, task, info, host, own } = context;
  for (const [name, binding] of variables) own.set(name, binding);
  const ran = await runItem(context, variables);
  if (ran.endsLoop) return ran;
  const outcome = await withLabel(context, loop, ran, variables.get(control.itemName)?.value ?? null);
  const { result, noLog, delegate, label = null } = outcome;
  for (const [name, { value }] of variables) result.set(name, value);

  const status = statusOf(result);
  if (!isIncluding(task, status)) {
    const shown = noLog
      ? { result: censored(result), explanation: undefined }
      : { result, explanation: outcome.explanation };
    batch.project.emit({ type: 'item-result', task: info, host: host.name, delegate, status, label, ...shown });
  }
  return outcome;
}

/** A label is rendered after its item has run. One that cannot be fails the item, even if that was skipped. */
async function withLabel(
  { keywords }: TaskContext,
  { control }: Loop,
  outcome: ItemOutcome,
  item: Value,
): Promise<ItemOutcome> {
  const written = member(control, 'label');
  const shown = (label: Value): Value => (outcome.noLog ? null : label);
  try {
    return { ...outcome, label: shown(written ? ((await keywords.render('label', written))?.value ?? null) : item) };
  } catch (error) {
    if (!(error instanceof UnderstudyError)) throw error;
    outcome.result.set('failed', true).set('msg', `Failed to template loop_control.label: ${error.message}`);
    return {
      ...outcome,
      label: shown(item),
      explanation: error,
      ignored: (await keywords.boolean('ignore_errors')) ?? false,
    };
  }
}

async function mustBreak({ batch, scope }: TaskContext, { control, origin }: Loop): Promise<boolean> {
  const conditions = asList(control.get('break_when'));
  for (const condition of conditions)
    if (!(await batch.project.templar.condition(condition, scope, origin))) return false;
  return conditions.length > 0;
}

function summarise(items: readonly ItemOutcome[]): Outcome {
  const having = (key: string): ItemOutcome[] => items.filter(({ result }) => truthy(result.get(key) ?? false));
  const [failed, unreachable] = [having('failed'), having('unreachable')];
  const skipped = having('skipped').length === items.length;
  const warnings = items.flatMap(({ result }) => asList(result.get('warnings')));
  const result: Dict = toDict({
    results: items.map((item) => item.result),
    skipped,
    changed: having('changed').length > 0,
    failed: failed.length > 0 || undefined,
    unreachable: unreachable.length > 0 || undefined,
    msg: skipped ? 'All items skipped' : failed.length > 0 ? 'One or more items failed' : 'All items completed',
    warnings: warnings.length > 0 ? warnings : undefined,
  });
  const faulty = unreachable.length > 0 ? unreachable : failed;
  const ignored =
    faulty.length > 0 &&
    faulty.every((item) => item.ignored || statusOf(item.result) === 'ok' || statusOf(item.result) === 'changed');
  return { result, status: statusOf(result), items, hasItems: true, noLog: items.some((item) => item.noLog), ignored };
}
