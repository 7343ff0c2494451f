import { Foresight, type ItemTexts } from '../../connection/shell/foresight.ts';
import type { KeywordName } from '../../playbook/keywords.ts';
import type { Task } from '../../playbook/model.ts';
import { isDict, type Value } from '../../values/value.ts';

/** With any of these, an item may be left out or put off, and then its paths are none of the task's business yet. */
const UNCERTAIN: readonly KeywordName[] = ['when', 'until', 'retries', 'async'];

/** For a loop that is sure to run each of its items once, straight after the one before. */
export function foresightFor({ inherited, enclosing, loop }: Task, items: readonly Value[]): Foresight | undefined {
  const isOwn = (name: KeywordName): boolean => inherited.keywords.get(name) !== enclosing.keywords.get(name);
  if (items.length < 3 || UNCERTAIN.some(isOwn) || loop?.control.has('pause') || loop?.control.has('break_when'))
    return undefined;
  return new Foresight(items.map(textsIn));
}

function textsIn(item: Value): ItemTexts {
  const members: [Value, Value][] = isDict(item) || Array.isArray(item) ? [...item.entries()] : [[null, item]];
  return new Map(
    members.flatMap(([key, member]) =>
      typeof member === 'string' || typeof member === 'number' ? [[key, String(member)]] : [],
    ),
  );
}
