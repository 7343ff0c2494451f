import { asList } from '../../playbook/located.ts';
import type { Task } from '../../playbook/model.ts';
import { parseBoolean } from '../../values/convert.ts';
import type { Value } from '../../values/value.ts';

/** Whether a run comes to something. `sure` also means that a failure there would be the end for the host. */
export type Reach = 'never' | 'maybe' | 'sure';

export function weakest(...reaches: readonly Reach[]): Reach {
  return reaches.includes('never') ? 'never' : reaches.includes('maybe') ? 'maybe' : 'sure';
}

export function sureIf(isSure: boolean): Reach {
  return isSure ? 'sure' : 'maybe';
}

/** Whether a failure of the task would be let pass. */
export function forgives({ inherited: { keywords } }: Task): boolean {
  const ignoreErrors = keywords.get('ignore_errors')?.at(-1);
  return keywords.has('failed_when') || (ignoreErrors !== undefined && parseBoolean(ignoreErrors.value) !== false);
}

/** Whether a task whose turn has come is not skipped. Any variable may change, so only constants count. */
export function reachOfAction({ inherited, loop }: Task): Reach {
  const conditions = (inherited.keywords.get('when') ?? []).flatMap(({ value }) => asList(value).map(reachOfCondition));
  const hasItems = !loop || (isPlainLoop(loop.lookup) && Array.isArray(loop.value) && loop.value.some(isSolid(loop)));
  return weakest(sureIf(hasItems), ...conditions);
}

function reachOfCondition(condition: Value): Reach {
  if (condition === true || condition === 'true' || condition === 'True') return 'sure';
  return condition === false || condition === 'false' || condition === 'False' ? 'never' : 'maybe';
}

export function isPlainLoop(lookup: string | undefined): boolean {
  return lookup === undefined || lookup === 'items' || lookup === 'list';
}

/** `with_items` flattens, so a list or a template among its terms may come to nothing. So may `omit`, in any loop. */
function isSolid({ lookup }: { readonly lookup: string | undefined }): (item: Value) => boolean {
  return (item) => (typeof item === 'string' ? !item.includes('{') : lookup !== 'items' || !Array.isArray(item));
}
