import type { Block, Step, Task } from '../playbook/model.ts';

const PHASES = ['body', 'rescue', 'always'] as const;

/** A host's position in a play. It is plain data and never changes, so looking ahead moves nothing. */
export interface Cursor {
  readonly block: Block;
  readonly phase: (typeof PHASES)[number];
  /** -1 is before the first step of the phase. */
  readonly index: number;
  /** A failure is waiting for `always` to end. */
  readonly failing: boolean;
  /** It is in a `rescue`, for a failure that `clear_host_errors` has not cleared. */
  readonly rescuing: boolean;
  /** For steps added at run time: the position of each among those that any host was given. */
  readonly ranks?: readonly number[] | undefined;
  readonly parent: Cursor | undefined;
}

export type Position = Cursor | 'finished' | 'failed';

/** The position before a block's first step: at the start of a play, or inside an include or a flush of handlers. */
export function enter(block: Block, parent?: Cursor, ranks?: readonly number[]): Cursor {
  return { block, phase: 'body', index: -1, failing: false, rescuing: false, ranks, parent };
}

export function taskAt(cursor: Cursor): Task | undefined {
  const step = cursor.block[cursor.phase][cursor.index];
  return step?.kind === 'task' ? step : undefined;
}

/** The position of the next task. */
export function advance(from: Position): Position {
  let position = from;
  while (typeof position !== 'string') {
    const next: Cursor = { ...position, index: position.index + 1 };
    const step = next.block[next.phase][next.index];
    if (step?.kind === 'task') return next;
    if (step) position = enter(step, next);
    else if (next.phase !== 'always') position = { ...next, phase: 'always', index: -1, rescuing: false };
    else position = next.failing ? fail(next.parent ?? 'failed') : (next.parent ?? 'finished');
  }
  return position;
}

/** Where a failure here leads: to the nearest `rescue` or `always`. */
export function fail(from: Position): Position {
  if (typeof from === 'string') return from;
  for (let cursor: Cursor | undefined = from; cursor; cursor = cursor.parent) {
    if (canRescue(cursor)) return { ...cursor, phase: 'rescue', index: -1, rescuing: true };
    if (cursor.phase !== 'always' && cursor.block.always.length > 0)
      return { ...cursor, phase: 'always', index: -1, failing: true, rescuing: false };
  }
  return 'failed';
}

/** The same position, with no failure being rescued, or waiting for an `always` to end. */
export function forgive(cursor: Cursor): Cursor {
  return { ...cursor, failing: false, rescuing: false, parent: cursor.parent && forgive(cursor.parent) };
}

/**
 * Where a host goes on once its failure here is cleared: after the innermost block, unless that is at the top of the
 * play. For Ansible, the tasks that stand between two blocks of a list are a block too.
 */
export function afterClearedFailure(cursor: Cursor): Position {
  const { block, phase, index, parent } = cursor;
  const top = topOf(cursor)?.block;
  if (block.isWritten) return block === top || !parent ? 'finished' : parent;
  const task = taskAt(cursor);
  if (!task) return parent ? afterClearedFailure(parent) : 'finished';
  if (!top && task.inherited.includes.length === 0) return 'finished';
  const standsApart = (step: Step): boolean => Boolean(step.kind === 'block' ? step.isWritten : step.implicit);
  const next = block[phase].findIndex((step, at) => at > index && standsApart(step));
  return { ...cursor, index: (next < 0 ? block[phase].length : next) - 1 };
}

/** The block at the top of the play that a cursor is in. Under `force_handlers`, that is a whole part of the play. */
export function topOf(cursor: Cursor): Cursor | undefined {
  return chainOf(cursor).find(({ block }) => block.isTopLevel);
}

/** Whether a host has failed, or will have once its `always` sections have run. */
export function endsInFailure(position: Position): boolean {
  if (typeof position === 'string') return position === 'failed';
  if (position.failing && !isRescuable(position.parent ?? 'finished')) return true;
  return endsInFailure(position.parent ?? 'finished');
}

/** Whether a failure here would be rescued, now or after some `always`. */
export function isRescuable(position: Position, counts: (block: Block) => boolean = () => true): boolean {
  return typeof position !== 'string' && chainOf(position).some((cursor) => canRescue(cursor) && counts(cursor.block));
}

export function canRescue({ phase, block }: Cursor): boolean {
  return phase === 'body' && block.rescue.length > 0;
}

/** A cursor and those around it, the outermost first. */
export function chainOf(cursor: Cursor): Cursor[] {
  return cursor.parent ? [...chainOf(cursor.parent), cursor] : [cursor];
}

/** Numbers that order positions as the playbook does. */
export function pathOf(cursor: Cursor): number[] {
  const path: number[] = [];
  for (let at: Cursor | undefined = cursor; at; at = at.parent)
    path.push(at.ranks?.[at.index] ?? at.index, PHASES.indexOf(at.phase));
  return path.reverse();
}

export function comparePaths(a: readonly number[], b: readonly number[]): number {
  const index = a.findIndex((number, at) => number !== b[at]);
  return index < 0 ? a.length - b.length : (a[index] ?? 0) - (b[index] ?? -1);
}
