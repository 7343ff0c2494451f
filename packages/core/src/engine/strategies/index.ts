import { UnderstudyError } from '../../errors/error.ts';
import type { Origin } from '../../errors/origin.ts';
import { withoutBuiltinPrefix } from '../../values/builtin-prefix.ts';
import type { Batch } from '../batch.ts';
import { runFree } from './free.ts';
import { runLinear } from './linear.ts';

/** Decides which hosts advance when. */
export type Strategy = (batch: Batch) => Promise<void>;

const STRATEGIES = new Map<string, Strategy>([
  ['linear', runLinear],
  ['free', (batch) => runFree(batch, false)],
  ['host_pinned', (batch) => runFree(batch, true)],
]);

export function strategyNamed(name: string, origin: Origin | undefined): Strategy {
  const strategy = STRATEGIES.get(plainName(name));
  if (strategy) return strategy;
  throw new UnderstudyError('unsupported', `Invalid play strategy specified: ${name}`, {
    origin,
    hint: `Understudy has the strategies ${[...STRATEGIES.keys()].join(', ')}, and runs no strategy plugins.`,
  });
}

export function isInLockstep(name: string): boolean {
  return plainName(name) === 'linear';
}

/** Mitogen's strategies differ from the plain ones only in speed. */
function plainName(name: string): string {
  return withoutBuiltinPrefix(name)
    .replace(/^mitogen$/, 'linear')
    .replace(/^mitogen_/, '');
}
