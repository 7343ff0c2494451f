// An item usually asks for a description of what it has just written or made. Those questions can wait behind the changes of
// later items, so that one process answers them all, as long as that alters no answer.
import { dirname } from '../../values/paths.ts';
import type { Request } from '../shell/request.ts';
import type { Slot } from './slot.ts';

/** Whether the request is such a question, and about nothing that a later item builds on. */
export function describesOwnChange({ last, hasOpened }: Slot, { read }: Request): boolean {
  if (!read || !last || hasOpened) return false;
  const { writes, makesFolder } = last.request;
  if (makesFolder === undefined) return read.path === writes?.path;
  return read.path === makesFolder || (read.rough === true && read.path === dirname(makesFolder));
}

/**
 * Whether an item's request leaves alone what an earlier change has made. A write spares an earlier one if its path is guarded,
 * since the guard fails if the two are one file. A new folder spares those beside it.
 */
export function spares({ changes, earlyReads }: Slot, request: Request, earlier: Request | undefined): boolean {
  const { readOnly, writes, makesFolder } = request;
  if (readOnly) return true;
  if (changes > 0) return false;
  if (writes && earlier?.writes) return earlyReads.some((early) => early.request.read?.path === writes.path);
  return (
    makesFolder !== undefined && earlier?.makesFolder !== undefined && areSiblings(makesFolder, earlier.makesFolder)
  );
}

function areSiblings(one: string, other: string): boolean {
  return dirname(one) === dirname(other) && !one.endsWith('/') && !other.endsWith('/');
}
