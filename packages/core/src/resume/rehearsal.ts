import type { Interceptor, Turn } from '../engine/interceptor.ts';
import type { PreparedPlay } from '../engine/prepare-play.ts';
import type { Play } from '../playbook/model.ts';
import type { Outcome } from '../task/outcome.ts';
import { changesBetween } from './digests.ts';
import { type AbsenceEntry, type PlayEntry, placeOf, type StepEntry, type StepPlace } from './entries.ts';
import type { History } from './history.ts';
import { playEntryOf } from './recorder.ts';
import { passOver, Replay, recall } from './replay.ts';
import { addressOf } from './visits.ts';

/**
 * A pass through the playbooks that runs nothing. It holds the history against them as they are now, so that whatever
 * does not fit is refused before any host is touched. A host at the end of its steps skips all the rest.
 */
export class Rehearsal implements Interceptor {
  readonly replay: Replay;
  /** The first turn that each host would really take. */
  readonly nextTurns = new Map<string, Turn>();
  /** Where each recorded step is in the playbooks now. */
  readonly places = new Map<StepEntry, StepPlace>();
  readonly plays: PlayEntry[] = [];
  /** The `run_once` tasks that have run, and will not run again for the hosts that were not there. */
  readonly missedTasks: AbsenceEntry[] = [];
  readonly changedAnswers: string[] = [];
  /** Of the hosts that the run has worked on, or will. */
  readonly addresses = new Map<string, string>();
  private play: PreparedPlay | undefined;

  constructor(history: History) {
    this.replay = new Replay(history);
  }

  lineupOf(play: Play): readonly string[] | undefined {
    return this.replay.recordOf(play)?.lineup;
  }

  async outcomeOf(turn: Turn): Promise<Outcome> {
    const match = this.replay.match(turn);
    for (const conflict of match.conflicts.values()) throw conflict;
    for (const step of match.steps) this.places.set(step, placeOf(turn));
    if (match.steps.length > 0) this.notePlay(turn.play);
    if (match.live.length > 0 || match.steps.some(({ hasBegun }) => hasBegun))
      this.addresses.set(turn.inputs.host, addressOf(turn.inputs));

    const recalled = recall(match, turn);
    if (recalled && match.live.length > 0 && turn.inputs.task.module !== 'meta')
      this.missedTasks.push({
        kind: 'absence',
        missing: match.live,
        play: turn.play.name,
        task: turn.inputs.info.title,
      });
    if (recalled) return recalled;
    for (const host of match.live) if (!this.nextTurns.has(host)) this.nextTurns.set(host, turn);
    return passOver(turn);
  }

  private notePlay(prepared: PreparedPlay): void {
    if (prepared === this.play) return;
    this.play = prepared;
    const now = playEntryOf(prepared);
    const then = this.replay.recordOf(prepared.play);
    if (then?.play.position === now.play.position)
      this.changedAnswers.push(...changesBetween(then.answers, now.answers));
    this.plays.push(now);
  }
}
