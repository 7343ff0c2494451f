import { type ItemTexts, Prefetch } from '../connection/shell/prefetch.ts';
import type { KeywordName } from '../playbook/keywords.ts';
import type { Task } from '../playbook/model.ts';
import type { Binding } from '../template/api.ts';
import { isDict, type Value } from '../values/value.ts';

/** With any of these, an item may be left out or put off, and then its paths are none of the task's business yet. */
const UNCERTAIN: readonly KeywordName[] = ['when', 'until', 'retries', 'async'];

/** For a loop that is sure to run each of its items once, straight after the one before. */
export function prefetchForLoop({ inherited, enclosing, loop }: Task, items: readonly Binding[]): Prefetch | undefined {
  const isOwn = (name: KeywordName): boolean => inherited.keywords.get(name) !== enclosing.keywords.get(name);
  if (items.length < 3 || UNCERTAIN.some(isOwn) || loop?.control.has('pause') || loop?.control.has('break_when'))
    return undefined;
  return new Prefetch(items.map(({ value }) => textsIn(value)));
}

function textsIn(item: Value): ItemTexts {
  const members: [Value, Value][] = isDict(item) || Array.isArray(item) ? [...item.entries()] : [[null, item]];
  return new Map(
    members.flatMap(([key, member]) =>
      typeof member === 'string' || typeof member === 'number' ? [[key, String(member)]] : [],
    ),
  );
}
