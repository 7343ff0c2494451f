import { hasCode, UnderstudyError } from '../errors/error.ts';
import { member } from '../playbook/located.ts';
import type { Loop } from '../playbook/model.ts';
import type { Binding } from '../template/api.ts';
import { type Bindings, constant } from '../template/bindings.ts';
import { parseBoolean } from '../values/convert.ts';
import { toDict } from '../values/data.ts';
import { toStr } from '../values/repr.ts';
import { type Dict, sequenceItems, type Value } from '../values/value.ts';
import { firstFalseCondition } from './conditions.ts';
import type { TaskContext } from './context.ts';
import { toNumber } from './keyword-reader.ts';

/** A loop with its items and its `loop_control` rendered. */
export interface ResolvedLoop {
  readonly written: Loop;
  readonly items: readonly Binding[];
  readonly itemName: string;
  readonly indexName: string | undefined;
  readonly pauseSeconds: number;
  readonly extended: boolean;
  readonly withAllItems: boolean;
}

/** Undefined for a loop over something undefined, in a task whose `when` is false without any item: that is skipped. */
export async function resolveLoop(context: TaskContext, loop: Loop): Promise<ResolvedLoop | undefined> {
  try {
    return { written: loop, items: await itemsOf(context, loop), ...(await controlOf(context, loop)) };
  } catch (error) {
    const isSkipped = hasCode(error, 'undefined') && (await firstFalseCondition(context, 'when').catch(() => false));
    if (isSkipped) return undefined;
    throw error;
  }
}

async function itemsOf({ inputs, scope }: TaskContext, { lookup, value, origin }: Loop): Promise<Binding[]> {
  const { templar } = inputs.services;
  const rendered = await (lookup === undefined
    ? templar.render(value, scope, origin)
    : templar.loop(lookup, value, scope, origin, inputs.task.action));
  const [items, marked] = [sequenceItems(rendered.value), sequenceItems(rendered.marked)];
  const trusted = rendered.trusted && lookup === undefined;
  if (items) return items.map((item, index) => ({ value: item, trusted, marked: marked?.[index] }));
  throw new UnderstudyError(
    'template',
    `Invalid data passed to 'loop', it requires a list, got this instead: ${toStr(rendered.value)}. Hint: If you passed a list/dict of just one element, try adding wantlist=True to your lookup invocation or use q/query instead of lookup.`,
    { origin },
  );
}

async function controlOf(
  { keywords, scope, inputs }: TaskContext,
  { control }: Loop,
): Promise<Omit<ResolvedLoop, 'written' | 'items'>> {
  const read = async (name: string): Promise<Value | undefined> =>
    (await keywords.render(name, member(control, name)))?.value;
  const [itemName, indexName] = [toStr((await read('loop_var')) ?? 'item'), await read('index_var')];
  if (scope.lookup(itemName)) {
    inputs.services.warn(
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

/** What an item adds to the task's variables. */
export function loopVariables(loop: ResolvedLoop, item: Binding, index: number): Bindings {
  const { itemName, indexName, extended } = loop;
  const variables = new Map([
    [itemName, item],
    ['ansible_loop_var', constant(itemName)],
  ]);
  if (indexName) variables.set(indexName, constant(index)).set('ansible_index_var', constant(indexName));
  return extended
    ? variables.set('ansible_loop', { value: positionIn(loop, index), trusted: item.trusted })
    : variables;
}

function positionIn({ items, withAllItems }: ResolvedLoop, index: number): Dict {
  const { length } = items;
  return toDict({
    allitems: withAllItems ? items.map(({ value }) => value) : undefined,
    index: index + 1,
    index0: index,
    first: index === 0,
    last: index === length - 1,
    length,
    revindex: length - index,
    revindex0: length - index - 1,
    nextitem: items[index + 1]?.value,
    previtem: items[index - 1]?.value,
  });
}
