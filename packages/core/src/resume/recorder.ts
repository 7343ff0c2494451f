import type { Interceptor, RunTurn, Turn } from '../engine/interceptor.ts';
import type { PreparedPlay } from '../engine/prepare-play.ts';
import type { TaskInputs } from '../task/inputs.ts';
import type { Outcome } from '../task/outcome.ts';
import { Absences } from './absences.ts';
import { digestsOf } from './digests.ts';
import { type PlayEntry, placeOf } from './entries.ts';
import type { Journal } from './journal.ts';
import { storeOutcome } from './stored-outcome.ts';
import { identityOfPlay } from './task-identity.ts';
import { addressOf } from './visits.ts';

/** Writes each turn of a run into its journal. */
export class Recorder implements Interceptor {
  private readonly visited = new Set<string>();
  private readonly absences: Absences;
  private play: PreparedPlay | undefined;

  constructor(private readonly journal: Pick<Journal, 'add' | 'flush' | 'flushSoon' | 'noteVisit'>) {
    this.absences = new Absences((entry) => journal.add(() => entry));
  }

  async outcomeOf(turn: Turn, run: RunTurn): Promise<Outcome> {
    const { journal } = this;
    const { inputs, hosts, play } = turn;
    if (play !== this.play) journal.add(() => playEntryOf(play));
    this.play = play;

    let hasBegun: true | undefined;
    let hasEnded = false;
    const beforeChange = (): void => {
      // A job that the task left running may call this later.
      if (hasBegun || hasEnded) return;
      hasBegun = true;
      // On disk before anything reaches the host, so that a killed run is known to have been in the middle of it.
      journal.add(() => ({ kind: 'step', ...placeOf(turn), hosts, hasBegun }));
      journal.flush();
      this.noteVisit(inputs);
    };
    const outcome = await run({ ...inputs, variables: this.absences.watch(turn), beforeChange });
    hasEnded = true;
    journal.add(() => ({
      kind: 'step',
      ...placeOf(turn),
      hosts,
      hasBegun,
      outcome: storeOutcome(inputs.task, outcome),
    }));
    if (hasBegun) journal.flushSoon();
    this.absences.note(outcome);
    return outcome;
  }

  private noteVisit(inputs: TaskInputs): void {
    if (this.visited.has(inputs.host)) return;
    this.visited.add(inputs.host);
    this.journal.noteVisit(addressOf(inputs));
  }
}

export function playEntryOf({ play, answers, lineup }: PreparedPlay): PlayEntry {
  // A hashed answer has a new salt every time.
  const plain = play.prompts.filter(({ settings }) => !settings.get('encrypt')).map(({ name }) => name);
  return {
    kind: 'play',
    play: identityOfPlay(play),
    answers: digestsOf(new Map([...answers].filter(([name]) => plain.includes(name)))),
    lineup: play.keywords.has('serial') ? lineup : undefined,
  };
}
