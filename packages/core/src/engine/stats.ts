import { mergeDicts } from '../values/merge.ts';
import { type Dict, Float, isDict, type Value } from '../values/value.ts';
import type { HostStats, Recap } from './events.ts';

/** The counts for the recap. */
export class Stats implements Recap {
  readonly stats = new Map<string, HostStats>();
  readonly customStats = new Map<string, Dict>();

  count(host: string, ...kinds: (keyof HostStats)[]): void {
    const stats = this.stats.get(host) ?? {
      ok: 0,
      changed: 0,
      unreachable: 0,
      failed: 0,
      skipped: 0,
      rescued: 0,
      ignored: 0,
    };
    for (const kind of kinds) stats[kind]++;
    this.stats.set(host, stats);
  }

  setCustom(owner: string, data: Dict, aggregate: boolean): void {
    const known: Dict = this.customStats.get(owner) ?? new Map();
    for (const [name, value] of data) {
      const earlier = aggregate ? known.get(name) : undefined;
      known.set(name, earlier === undefined ? value : combine(earlier, value));
    }
    this.customStats.set(owner, known);
  }
}

/** A value of another type than the first is dropped, as in Ansible. */
function combine(earlier: Value, later: Value): Value {
  if (isDict(earlier) && isDict(later)) return mergeDicts(earlier, later, { recursive: true });
  if (Array.isArray(earlier) && Array.isArray(later)) return [...earlier, ...later];
  if (typeof earlier === 'number' && typeof later === 'number') return earlier + later;
  if (typeof earlier === 'string' && typeof later === 'string') return earlier + later;
  return earlier instanceof Float && later instanceof Float ? new Float(earlier.value + later.value) : earlier;
}
