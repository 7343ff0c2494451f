import type { Layer } from '../variables/layers.ts';
import type { Digests } from './entries.ts';
import { digestOf } from './task-identity.ts';

export function digestsOf(variables: Layer): Digests {
  return Object.fromEntries([...variables.keys()].map((name) => [name, digestOf(variables.get(name)?.value ?? null)]));
}

/** What has become of the variables of an earlier run, such as "'version' is missing". New ones do not count. */
export function changesBetween(then: Digests, now: Digests): string[] {
  return Object.keys(then)
    .filter((name) => now[name] !== then[name])
    .map((name) => `'${name}' ${Object.hasOwn(now, name) ? 'has changed' : 'is missing'}`);
}
