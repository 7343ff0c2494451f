import type { Pace } from '../api.ts';
import { guardsOf } from './guards.ts';
import type { Slot } from './slot.ts';

/** Whether the items behind this one may send their first reads now. */
export function allowsReadsBehind(slot: Slot, pace: Pace): boolean {
  // What a program does may go on after it has ended, and it may be slow.
  if (slot.last?.request.alone && !slot.last.hasAnswered) return false;
  return pace === 'at once' || slot.isClosed || (pace === 'behind a change' && slot.changes > 0);
}

/** The pace for the items behind this one, which are likely to do as it has done. */
export function paceAfter({ isClosed, changes, last, earlyReads, foreseenFrom, hasOpened }: Slot, pace: Pace): Pace {
  if (!isClosed || foreseenFrom || pace === 'at once') return pace;
  if (changes === 0 || (last?.request.showsInStat && !hasOpened && guardsOf(earlyReads))) return 'at once';
  return changes === 1 ? 'behind a change' : pace;
}

/** The pace to go on at once items have been dropped. */
export function slower(pace: Pace): Pace {
  return pace === 'at once' ? 'behind a change' : 'in turn';
}
