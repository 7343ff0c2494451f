import { UnderstudyError } from '../../errors/error.ts';
import type { Task } from '../../playbook/model.ts';
import { type Bindings, NO_BINDINGS } from '../../template/bindings.ts';
import { toDict } from '../../values/data.ts';
import { toStr } from '../../values/repr.ts';
import { truthy } from '../../values/truth.ts';
import { type Dict, isDict, type Value } from '../../values/value.ts';
import type { Effect } from '../effects.ts';
import type { Explanation, Status } from '../events.ts';
import type { Produced } from './produced.ts';

/** What came of one item, or of a task without a loop. */
export interface ItemOutcome {
  /** Its failure is the whole task's. */
  readonly endsLoop?: boolean;
  readonly result: Dict;
  readonly explanation?: Explanation | undefined;
  readonly delegate?: string | undefined;
  readonly notify: readonly string[];
  readonly produced?: Produced | undefined;
  /** Who gets what was produced, under `delegate_facts`. */
  readonly factsHost?: string | undefined;
  readonly loopVariables: Bindings;
  readonly label?: Value | undefined;
  readonly noLog: boolean;
  /** It failed or was unreachable, and the task said to go on. */
  readonly ignored: boolean;
}

/** What came of a task on one host. */
export interface Outcome extends Pick<ItemOutcome, 'result' | 'explanation' | 'noLog' | 'ignored'> {
  readonly status: Status;
  readonly items: readonly ItemOutcome[];
  readonly hasItems: boolean;
  readonly effects?: readonly Effect[];
  /** It comes from a journal. It takes effect like any other, but is not shown again. */
  readonly isRecalled?: boolean;
}

export function statusOf(result: Dict): Status {
  const is = (key: string): boolean => truthy(result.get(key) ?? false);
  if (is('unreachable')) return 'unreachable';
  if (hasFailed(result)) return 'failed';
  if (is('skipped')) return 'skipped';
  return is('changed') ? 'changed' : 'ok';
}

/** Where `failed_when` was judged it has the last word, even over an `until` that ran out. */
function hasFailed(result: Dict): boolean {
  const items = result.get('results');
  const verdicts = [result, ...(Array.isArray(items) ? items.filter(isDict) : [])].flatMap(
    (each) => each.get('failed_when_result') ?? [],
  );
  return verdicts.length > 0 ? verdicts.some(truthy) : truthy(result.get('failed') ?? false);
}

export function outcomeOf(item: ItemOutcome): Outcome {
  const { result, explanation, noLog, ignored } = item;
  return { result, explanation, noLog, ignored, status: statusOf(result), items: [item], hasItems: false };
}

export function singleOutcome(result: Dict, explanation?: Explanation): Outcome {
  return outcomeOf({ result, explanation, notify: [], loopVariables: NO_BINDINGS, noLog: false, ignored: false });
}

/** The result that an error makes. Anything but an `UnderstudyError` is a bug or an interrupt, and goes on up. */
export function resultOfError(error: unknown, task: Task): Pick<ItemOutcome, 'result' | 'explanation'> {
  if (!(error instanceof UnderstudyError)) throw error;
  // One error may fail several tasks, as when a connection is lost, so it is not changed.
  const included = task.inherited.includes.toReversed().map(({ origin }) => ({ what: 'included', origin }));
  const explanation = { origin: error.origin ?? task.origin, hint: error.hint, trail: [...error.trail, ...included] };

  const verdict = error.code === 'unreachable' ? { unreachable: true, changed: false } : { failed: true };
  return { result: toDict({ ...verdict, msg: error.message }), explanation };
}

/** An include that is going ahead is reported, and counted, once its file has been loaded. */
export function isIncluding({ module }: Task, status: Status): boolean {
  return typeof module === 'string' && status === 'ok';
}

export function registerName({ inherited }: Task): string | undefined {
  const written = inherited.keywords.get('register')?.[0];
  return written && toStr(written.value);
}

/** Without the keys that only tell the engine and reporters what to do. */
export function forRegister(result: Dict, isItem = false): Dict {
  const kept: Dict = new Map();
  for (const [key, value] of result) {
    if (typeof key === 'string' && (key.startsWith('_ansible_') || key.startsWith('_understudy_'))) continue;
    // Ansible leaves it in the results of a loop's items, and playbooks read it there.
    if (key === 'invocation' && !isItem) continue;
    kept.set(
      key,
      key === 'results' && Array.isArray(value)
        ? value.map((item) => (isDict(item) ? forRegister(item, true) : item))
        : value,
    );
  }
  return kept;
}

/** All that is shown of a result under `no_log`. */
export function censored(result: Dict): Dict {
  return toDict({
    censored: "the output has been hidden due to the fact that 'no_log: true' was specified for this result",
    attempts: result.get('attempts'),
    changed: result.get('changed'),
  });
}
