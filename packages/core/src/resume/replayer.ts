import type { Interceptor, RunTurn, Turn } from '../engine/interceptor.ts';
import type { Play } from '../playbook/model.ts';
import { type Outcome, stopsHost } from '../task/outcome.ts';
import type { OwedEntry } from './entries.ts';
import type { History } from './history.ts';
import { passOver, Replay, recall } from './replay.ts';
import { identityOf, isEditInPlace, isSameTask } from './task-identity.ts';

/** A resumed run: it answers each turn from the history for as long as that lasts, and hands the rest on. */
export class Replayer implements Interceptor {
  readonly replays = true;
  readonly replay: Replay;
  private owed: readonly OwedEntry[];
  /** Hosts that another's new failure has driven from their recorded way. They do nothing more in this run. */
  private readonly astray = new Set<string>();

  constructor(
    history: History,
    private readonly next: Interceptor,
  ) {
    this.replay = new Replay(history);
    this.owed = history.owed;
  }

  lineupOf(play: Play): readonly string[] | undefined {
    return this.replay.recordOf(play)?.lineup;
  }

  async outcomeOf(turn: Turn, run: RunTurn): Promise<Outcome> {
    const match = this.replay.match({ ...turn, hosts: turn.hosts.filter((host) => !this.astray.has(host)) });
    for (const host of match.conflicts.keys()) this.astray.add(host);
    const recalled = recall(match, turn);
    if (match.live.length === 0) return recalled ?? passOver(turn);
    // A host that has caught up with a `run_once` task gets its outcome, and that is a step of its own to record.
    const get: RunTurn = async (inputs) => recalled ?? this.withOwed(turn, await run(inputs));
    return this.next.outcomeOf({ ...turn, hosts: match.live }, get);
  }

  private withOwed(turn: Turn, outcome: Outcome): Outcome {
    if (this.owed.length === 0 || stopsHost(outcome)) return outcome;
    const now = identityOf(turn);
    const due = this.owed.filter(
      ({ host, task }) => host === outcome.host && (isSameTask(task, now) || isEditInPlace(task, now)),
    );
    this.owed = this.owed.filter((each) => !due.includes(each));
    return { ...outcome, notify: [...new Set([...outcome.notify, ...due.flatMap(({ notify }) => notify)])] };
  }
}
