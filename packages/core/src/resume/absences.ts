import type { Turn } from '../engine/interceptor.ts';
import type { PreparedPlay } from '../engine/prepare-play.ts';
import { isInventoryEffect } from '../task/effects.ts';
import { type Outcome, stopsHost } from '../task/outcome.ts';
import type { Layer } from '../variables/layers.ts';
import type { AbsenceEntry } from './entries.ts';

const PLAY_HOSTS = ['ansible_play_hosts', 'ansible_play_batch', 'play_hosts'];

/** Notices the plays that run without a host that has dropped out, and the tasks that could tell that it is missing. */
export class Absences {
  private hasLosses = false;
  /** Until a task has changed the groups, they are the same with a host as without it. */
  private areGroupsEarned = false;
  private play: PreparedPlay | undefined;
  private readonly noted = new Set<string>();

  constructor(private readonly keep: (entry: AbsenceEntry) => void) {}

  note(outcome: Outcome): void {
    this.hasLosses ||= stopsHost(outcome);
    this.areGroupsEarned ||= outcome.effects.some(isInventoryEffect);
  }

  /** The variables of a turn, watched if any host is missing. */
  watch(turn: Turn): Layer {
    const { variables } = turn.inputs;
    const isNewPlay = turn.play !== this.play;
    this.play = turn.play;
    if (!this.hasLosses) return variables;
    if (isNewPlay) this.keepIfMissing(turn.missingHosts(), { play: turn.play.name });
    return {
      keys: () => variables.keys(),
      get: (name) => {
        const readsPlayHosts = PLAY_HOSTS.includes(name);
        if (readsPlayHosts || name === 'hostvars' || (name === 'groups' && this.areGroupsEarned))
          this.noteRead(turn, readsPlayHosts);
        return variables.get(name);
      },
    };
  }

  private noteRead({ inputs: { info }, play, missingHosts }: Turn, readsPlayHosts: boolean): void {
    const key = `${info.id} ${readsPlayHosts}`;
    if (this.noted.has(key)) return;
    this.noted.add(key);
    const missing = missingHosts().filter((host) => !readsPlayHosts || play.lineup.includes(host));
    this.keepIfMissing(missing, { play: play.name, task: info.title, readPlayHosts: readsPlayHosts || undefined });
  }

  private keepIfMissing(missing: readonly string[], where: Omit<AbsenceEntry, 'kind' | 'missing'>): void {
    if (missing.length > 0) this.keep({ kind: 'absence', missing, ...where });
  }
}
