import { toDict } from '../values/data.ts';
import { truthy } from '../values/truth.ts';
import { type Dict, isDict } from '../values/value.ts';
import type { Status } from './events.ts';

export function statusOf(result: Dict): Status {
  if (isSet(result, 'unreachable')) return 'unreachable';
  if (hasFailed(result)) return 'failed';
  if (isSet(result, 'skipped')) return 'skipped';
  return isSet(result, 'changed') ? 'changed' : 'ok';
}

export function isSet(result: Dict, key: string): boolean {
  return truthy(result.get(key) ?? false);
}

/** Where `failed_when` was judged it has the last word, even over an `until` that ran out. */
function hasFailed(result: Dict): boolean {
  const items = result.get('results');
  if (!Array.isArray(items)) return truthy(result.get('failed_when_result') ?? result.get('failed') ?? false);
  const verdicts = [result, ...items.filter(isDict)].flatMap((each) => each.get('failed_when_result') ?? []);
  return verdicts.length > 0 ? verdicts.some(truthy) : isSet(result, 'failed');
}

/** A result as `register` keeps it: without the keys that are only for reporters. */
export function forRegister(result: Dict, isItem = false): Dict {
  const kept: Dict = new Map();
  for (const [key, value] of result) {
    if (typeof key === 'string' && key.startsWith('_ansible_')) continue;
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
