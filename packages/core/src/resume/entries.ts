import { type Cursor, chainOf, endsInFailure } from '../engine/cursor.ts';
import type { Turn } from '../engine/interceptor.ts';
import type { Play } from '../playbook/model.ts';
import type { StoredOutcome } from './stored-outcome.ts';
import { identityOf, type PlayIdentity, type TaskIdentity } from './task-identity.ts';

/** What a journal of format 2 holds, in the order in which it happened. */
export type Entry = RunEntry | PlayEntry | StepEntry | OwedEntry | AbsenceEntry;

/** Digests of values, by their names. */
export type Digests = Readonly<Record<string, string>>;

/** The first entry. */
export interface RunEntry {
  readonly kind: 'run';
  readonly id: string;
  /** Milliseconds since the epoch: when it first began, and when it last did. */
  readonly started: number;
  readonly resumed: number;
  /** Unknown for a run that kept its journal in format 1. */
  readonly extraVars: Digests | undefined;
  readonly startAtTask?: string | undefined;
}

export interface PlayEntry {
  readonly kind: 'play';
  readonly play: PlayIdentity;
  /** To its prompts. */
  readonly answers: Digests;
  /** The order of its hosts, if it has `serial`. */
  readonly lineup?: readonly string[] | undefined;
}

/**
 * A task on a host or, under `run_once`, for several. Applying a host's outcomes again, in order, brings back its
 * cursor, variables, facts, groups and handlers.
 */
export interface StepEntry extends StepPlace {
  readonly kind: 'step';
  readonly hosts: readonly string[];
  /** Absent from the entry that is written before the step reaches a host. */
  readonly outcome?: StoredOutcome | undefined;
  /** It got as far as to do what may change a host. */
  readonly hasBegun?: true | undefined;
  /** Some of the hosts that it ran for start its block again, and need it to run again. */
  readonly isRepeated?: true | undefined;
}

export interface StepPlace {
  readonly task: TaskIdentity;
  readonly title: string;
  /** The blocks around it that have a `rescue` or an `always`. */
  readonly blocks?: readonly string[] | undefined;
  /** By host, for those that a failure has led here. */
  readonly detours?: Readonly<Record<string, Detour>> | undefined;
}

export interface Detour {
  /** The outermost block that has been sent into its `rescue` or `always`. */
  readonly block?: string | undefined;
  /** Nothing rescues the failure, and the host is only cleaning up. */
  readonly isCleanUp?: true | undefined;
}

/** What a step that is to be repeated notified the first time. The second time it may well change nothing. */
export interface OwedEntry {
  readonly kind: 'owed';
  readonly host: string;
  readonly task: TaskIdentity;
  readonly notify: readonly string[];
}

/** A play that ran, or a task that looked at other hosts, while these were missing. */
export interface AbsenceEntry {
  readonly kind: 'absence';
  readonly missing: readonly string[];
  readonly play: string;
  readonly task?: string | undefined;
  /** The task read a list of the play's hosts, as one does that picks a leader. */
  readonly readPlayHosts?: true | undefined;
}

export function placeOf(turn: Turn): StepPlace {
  const { play } = turn.play;
  const blocks = guardedBlocks(play, turn.cursor).map(({ id }) => id);
  const detours = [...turn.cursors].flatMap(([host, cursor]): [string, Detour][] => {
    const block = guardedBlocks(play, cursor).find(({ at }) => at.phase === 'rescue' || at.failing)?.id;
    const isCleanUp = endsInFailure(cursor) || undefined;
    return block || isCleanUp ? [[host, { block, isCleanUp }]] : [];
  });
  return {
    task: identityOf(turn),
    title: turn.inputs.info.title,
    blocks: blocks.length > 0 ? blocks : undefined,
    detours: detours.length > 0 ? Object.fromEntries(detours) : undefined,
  };
}

/** Outermost first. A block's id is the way to it from its play. */
export function guardedBlocks({ place }: Play, cursor: Cursor): { id: string; at: Cursor }[] {
  const chain = chainOf(cursor);
  const idAt = (depth: number): string =>
    [place, ...chain.slice(0, depth).map(({ phase, index }) => `${phase[0]}${index}`)].join('');
  return chain.flatMap((at, depth) => (isGuarded(at) ? [{ id: idAt(depth), at }] : []));
}

/** `force_handlers` works through an `always` too, but that is no block of the user's. */
function isGuarded({ block: { rescue, always } }: Cursor): boolean {
  return rescue.length > 0 || always.some((step) => step.kind === 'block' || !step.implicit);
}
