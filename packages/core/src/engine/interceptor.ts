import type { Play } from '../playbook/model.ts';
import type { TaskInfo } from '../task/events.ts';
import type { TaskInputs } from '../task/inputs.ts';
import type { Outcome } from '../task/outcome.ts';
import type { Cursor } from './cursor.ts';
import type { PreparedPlay } from './prepare-play.ts';
import type { Project } from './project.ts';

/** One host's turn at one task. */
export interface Turn {
  readonly inputs: TaskInputs;
  readonly cursor: Cursor;
  readonly play: PreparedPlay;
  readonly project: Project;
  /** The hosts that it counts for: its own or, under `run_once`, all that have reached the task. */
  readonly hosts: readonly string[];
  /** Where each of them is, which may be on its way out after a failure. */
  readonly cursors: ReadonlyMap<string, Cursor>;
  /** The hosts that have dropped out of the run, or are about to. */
  missingHosts(): string[];
}

export type RunTurn = (inputs: TaskInputs) => Promise<Outcome>;

/** Stands between the engine and its tasks, as the journal does. */
export interface Interceptor {
  /** Some turns get outcomes that an earlier run recorded. */
  readonly replays?: boolean;
  /** Gets the outcome of a turn: by calling `run`, or in some other way. */
  outcomeOf(turn: Turn, run: RunTurn): Promise<Outcome>;
  /** Told of a file or role that an include cannot find. If it returns true, the host goes on without that. */
  excusesInclude?(task: TaskInfo, failure: Outcome): boolean;
  /** The order in which `serial` is to deal a play's hosts into batches, if that is already settled. */
  lineupOf?(play: Play): readonly string[] | undefined;
}

export const RUN_EVERY_TURN: Interceptor = { outcomeOf: (turn, run) => run(turn.inputs) };
