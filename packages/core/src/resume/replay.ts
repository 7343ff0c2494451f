import type { Turn } from '../engine/interceptor.ts';
import { UnderstudyError } from '../errors/error.ts';
import type { Play } from '../playbook/model.ts';
import { type Outcome, plainOutcome } from '../task/outcome.ts';
import { toDict } from '../values/data.ts';
import type { PlayEntry, StepEntry } from './entries.ts';
import { type History, stepsByHost } from './history.ts';
import { restoreOutcome } from './stored-outcome.ts';
import {
  identityOf,
  identityOfPlay,
  isEditInPlace,
  isSamePlay,
  isSameTask,
  NEVER,
  type TaskIdentity,
} from './task-identity.ts';

/** How the hosts of a turn stand to the journal. */
export interface Match {
  /** The steps that were recorded for this very turn. */
  readonly steps: readonly StepEntry[];
  /** The hosts that have come to the end of their steps. */
  readonly live: readonly string[];
  /** For each host whose next step is another task: why it may not go on. */
  readonly conflicts: ReadonlyMap<string, UnderstudyError>;
}

/** Leads each host through the steps that stand for it, in their order. */
export class Replay {
  /** By host, the steps that are left, the next one last. */
  private readonly left: Map<string, StepEntry[]>;
  /** The fingerprints of the tasks that some host must run again. Only these may have been edited. */
  private readonly editable: ReadonlySet<string>;

  constructor(private readonly history: History) {
    this.left = new Map([...stepsByHost(history.steps)].map(([host, steps]) => [host, steps.toReversed()]));
    const dropped = [...history.stops.values()].flatMap((stop) => stop.dropped);
    this.editable = new Set(dropped.map(({ task }) => task.fingerprint));
  }

  /** Takes this turn's step from each of its hosts that has it next. */
  match(turn: Turn): Match {
    const now = identityOf(turn);
    const match = { steps: new Set<StepEntry>(), live: [] as string[], conflicts: new Map<string, UnderstudyError>() };
    for (const host of turn.hosts) {
      const left = this.left.get(host) ?? [];
      // Whether facts are gathered depends on the cache, and gathering them changes nothing.
      while (left.at(-1)?.task.gathers && !now.gathers) left.pop();
      const next = left.at(-1);
      const objection = next && this.objectionTo(next, now, turn.inputs.info.title);
      if (!next || (now.gathers && objection)) match.live.push(host);
      else if (objection) match.conflicts.set(host, refusal(next, host, objection, turn));
      else match.steps.add(left.pop() ?? next);
    }
    return { ...match, steps: [...match.steps] };
  }

  /** The first step that some host has not been led through. Hosts that have left the inventory do not count. */
  leftOver(isKnown: (host: string) => boolean = () => true): UnderstudyError | undefined {
    for (const [host, steps] of this.left) {
      const step = steps.findLast(({ task }) => !task.gathers);
      if (step && isKnown(host)) return refusal(step, host, 'the playbook no longer leads there', undefined);
    }
    return undefined;
  }

  recordOf(play: Play): PlayEntry | undefined {
    const now = identityOfPlay(play);
    const { plays } = this.history;
    // Many plays have the same variables, or none.
    return (
      plays.findLast((each) => each.play.position === now.position) ??
      plays.find((each) => each.lineup && isSamePlay(each.play, now))
    );
  }

  private objectionTo(
    { task: then, title, outcome }: StepEntry,
    now: TaskIdentity,
    titleNow: string,
  ): string | undefined {
    if (isSameTask(then, now)) return undefined;
    if (!this.editable.has(then.fingerprint) || !isEditInPlace(then, now)) {
      if (title !== titleNow) return `'${titleNow}' now stands in its place`;
      return isEditInPlace(then, now)
        ? 'it has been edited since'
        : 'it has been edited since, as has what is around it';
    }
    const mayApplyNow = outcome?.status === 'skipped' && then.conditions !== now.conditions && now.conditions !== NEVER;
    return mayApplyNow ? 'it was skipped there under a condition that has been edited since' : undefined;
  }
}

/** The recorded outcome of a turn. Undefined if the task has to run. */
export function recall({ steps, live }: Match, { hosts, inputs }: Turn): Outcome | undefined {
  const step = steps.find(({ isRepeated }) => !isRepeated) ?? (live.length === 0 ? steps[0] : undefined);
  const outcome = step?.outcome && restoreOutcome(step.outcome);
  if (!outcome || hosts.includes(outcome.host)) return outcome;
  // The host that ran it for all is gone, and so are the handlers and includes that were for that host alone.
  return { ...outcome, host: inputs.host, notify: [], includes: [] };
}

/** An outcome that leaves a host as it is, and that nobody sees. */
export function passOver({ inputs }: Turn): Outcome {
  return plainOutcome(inputs.host, toDict({ changed: false, skipped: true }));
}

export function refusal(
  { title }: Pick<StepEntry, 'title'>,
  host: string,
  cause: string,
  turn: Turn | undefined,
): UnderstudyError {
  return new UnderstudyError(
    'unsafe-to-resume',
    `The run cannot be resumed: the task '${title}' has already run on ${host}, and ${cause}`,
    {
      origin: turn?.inputs.task.origin,
      hint: "A task that failed may be edited where it stands, or left out with 'when: false'. Only what no host has reached may be added, moved or removed. Put the rest back as it was, or run without --resume.",
    },
  );
}
