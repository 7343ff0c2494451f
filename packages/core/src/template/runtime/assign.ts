import { iterate } from '../../values/collections.ts';
import { fault } from '../../values/fault.ts';
import type { Value } from '../../values/value.ts';
import type { Target } from '../syntax/tree.ts';
import type { Frame } from './frame.ts';
import { Namespace } from './globals.ts';

export function assign(frame: Frame, target: Target, value: Value): void {
  if (typeof target === 'string') frame.set(target, value);
  else if (Array.isArray(target)) unpack(frame, target, iterate(value));
  else {
    const namespace = frame.get(target.namespace);
    if (!(namespace instanceof Namespace)) throw fault('cannot assign attribute on non-namespace object');
    namespace.members.set(target.name, value);
  }
}

function unpack(frame: Frame, targets: readonly Target[], items: readonly Value[]): void {
  if (items.length > targets.length) throw fault(`too many values to unpack (expected ${targets.length})`);
  if (items.length < targets.length)
    throw fault(`not enough values to unpack (expected ${targets.length}, got ${items.length})`);
  for (const [index, target] of targets.entries()) assign(frame, target, items[index] ?? null);
}
