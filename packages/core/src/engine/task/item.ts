import { hasCode } from '../../errors/error.ts';
import { type Bindings, constant, NO_BINDINGS } from '../../template/bindings.ts';
import { toDict } from '../../values/data.ts';
import type { Dict } from '../../values/value.ts';
import { Stack } from '../../variables/layers.ts';
import { KeywordReader } from '../keyword-reader.ts';
import { type Call, renderCall, renderIncludeArguments } from './arguments.ts';
import { attemptUntilDone, exposeResult } from './attempts.ts';
import { firstFalseCondition } from './conditions.ts';
import { delegateVariables } from './connection-variables.ts';
import type { ItemContext, TaskContext } from './context.ts';
import { type ItemOutcome, resultOfError, statusOf } from './outcome.ts';

type Done = Omit<ItemOutcome, 'loopVariables' | 'noLog' | 'ignored' | 'notify'> & {
  readonly notify?: readonly string[] | undefined;
};

/** One item of a task, or all of a task without a loop: its condition, its target, its arguments, its attempts. */
export async function runItem(context: TaskContext, loopVariables: Bindings): Promise<ItemOutcome> {
  const { task, scope, batch } = context;
  let delegate: string | undefined;
  let isPrepared = false;
  try {
    const unmet = await firstFalseCondition(task, 'when', scope, batch.project.templar);
    if (unmet) {
      const result = toDict({
        changed: false,
        skipped: true,
        skip_reason: 'Conditional result was False',
        false_condition: unmet.value,
      });
      exposeResult(context, result);
      return await conclude(context, { result }, loopVariables);
    }
    if (typeof task.module === 'string') {
      return await conclude(
        context,
        { result: toDict({ changed: false, include_args: await renderIncludeArguments(context) }) },
        loopVariables,
      );
    }
    const item = await aim(context);
    delegate = item.delegate;
    const call = await renderCall(item);
    isPrepared = true;
    return await conclude(context, await act(item, call), loopVariables);
  } catch (error) {
    const endsLoop = !isPrepared && hasCode(error, 'undefined') && batch.project.era.dialect.undefinedEndsLoop;
    return { ...(await failedItem(context, error)), delegate, loopVariables, endsLoop };
  }
}

export function failedItem(context: TaskContext, error: unknown): Promise<ItemOutcome> {
  context.batch.run.signal.throwIfAborted();
  return conclude(context, resultOfError(error, context.task), NO_BINDINGS);
}

/** Finds the host that the item acts on. */
async function aim(context: TaskContext): Promise<ItemContext> {
  const { batch, task, host, own, keywords } = context;
  const noLog = (await keywords.boolean('no_log')) ?? batch.project.settings.get('DEFAULT_NO_LOG');
  const delegate = (await keywords.string('delegate_to')) || undefined;
  if (delegate === undefined) return { ...context, noLog, delegate, target: { name: host.name, scope: context.scope } };

  const other = batch.project.inventory.findOrOutsider(delegate);
  const onBehalfOf = new Map([['inventory_hostname', constant(host.name)]]);
  const target = { name: other.name, scope: new Stack([await batch.scope(other, task), onBehalfOf, own], 'replace') };
  const [fallback, ...layers] = context.scope.layers;
  const scope = new Stack(
    [...(fallback ? [fallback] : []), await delegateVariables(target, batch.project.templar), ...layers],
    'replace',
  );
  return {
    ...context,
    scope,
    keywords: new KeywordReader(task.inherited.keywords, scope, batch.project.templar),
    noLog,
    delegate,
    target,
  };
}

async function act(item: ItemContext, call: Call): Promise<Done> {
  const { keywords, delegate, target } = item;
  const factsHost = delegate !== undefined && (await keywords.boolean('delegate_facts')) ? target.name : undefined;
  const notify = await keywords.list('notify');
  const done = await attemptUntilDone(item, call, factsHost === undefined);
  return { ...done, delegate, factsHost, notify };
}

/** Adds what the task says about showing and ignoring its result. If `no_log` cannot be read, it counts as set. */
async function conclude({ keywords, batch }: TaskContext, done: Done, loopVariables: Bindings): Promise<ItemOutcome> {
  const noLog = (await keywords.boolean('no_log')?.catch(() => true)) ?? batch.project.settings.get('DEFAULT_NO_LOG');
  const ignored = (await excuseFor(keywords, done.result)?.catch(() => false)) ?? false;
  return { ...done, notify: done.notify ?? [], loopVariables, noLog, ignored };
}

function excuseFor(keywords: KeywordReader, result: Dict): Promise<boolean | undefined> | undefined {
  const status = statusOf(result);
  if (status === 'failed') return keywords.boolean('ignore_errors');
  return status === 'unreachable' ? keywords.boolean('ignore_unreachable') : undefined;
}
