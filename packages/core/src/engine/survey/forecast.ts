import type { InventoryHost } from '../../inventory/inventory.ts';
import type { Play, Task } from '../../playbook/model.ts';
import { isTemplate } from '../../template/index.ts';
import { isStartTask } from '../start-at-task.ts';
import type { Gap } from './gaps.ts';
import type { Need } from './needs.ts';
import { patternsOf } from './play-hosts.ts';
import { type Reach, reachOfAction, sureIf, weakest } from './reach.ts';
import {
  mayAddHosts,
  mayEndPlay,
  mayRemoveHosts,
  mayTouchHost,
  mayWriteSources,
  seemsToInstall,
} from './side-effects.ts';
import type { Visit } from './walk.ts';

export interface SurveyedPlay {
  readonly play: Play;
  /** As things stand before the run; undefined if that cannot be told. */
  readonly hosts: readonly InventoryHost[] | undefined;
  readonly isLocal: boolean;
  /** Those of its variables. */
  readonly needs: readonly Need[];
  readonly tasks: readonly { readonly visit: Visit; readonly needs: readonly Need[] }[];
}

/** Follows a run in thought, and tells for each need whether the run comes to it while it is still unmet. */
export class Forecast {
  readonly needs: Need[] = [];
  /** What the tasks so far may have done. */
  private readonly past = { addsHosts: false, removesHosts: false, installs: false, writes: false, touches: false };

  constructor(private startAtTask: string | undefined) {}

  add(surveyed: SurveyedPlay): void {
    let reach = this.reachOfPlay(surveyed);
    if (reach === 'never') return;
    const tasks = this.fromStart(surveyed, reach);
    if (tasks.length > 0) for (const need of surveyed.needs) this.note(need, 'maybe');
    for (const { visit, needs } of tasks) {
      for (const need of needs) this.note(need, weakest(reach, visit.reach));
      if (weakest(visit.reach, reachOfAction(visit.task)) === 'never') continue;
      if (mayEndPlay(visit)) reach = 'maybe';
      this.pass(visit, surveyed.isLocal);
    }
  }

  /** For a later playbook that cannot be loaded, whatever hosts it has. */
  addUnloadable(gap: Gap): void {
    this.note({ ...gap, reach: 'sure' }, 'sure');
  }

  private reachOfPlay({ play, hosts }: SurveyedPlay): Reach {
    const { addsHosts, removesHosts } = this.past;
    if (hosts === undefined) return 'maybe';
    const patterns = patternsOf(play).join(',');
    // What is left of `all:!done` shrinks as groups grow, and a prompt's answer is not known yet.
    const mayDiffer = addsHosts || (isTemplate(patterns) && play.prompts.length > 0);
    if (hosts.length === 0) return mayDiffer ? 'maybe' : 'never';
    return sureIf(!removesHosts && !(mayDiffer && /[![{]/.test(patterns)));
  }

  /** Leaves out what `--start-at-task` does. */
  private fromStart({ tasks }: SurveyedPlay, reach: Reach): SurveyedPlay['tasks'] {
    const wanted = this.startAtTask;
    if (wanted === undefined) return tasks;
    const isStart = (task: Task): boolean => !task.isHandler && isStartTask(task, wanted);
    const start = tasks.findIndex(({ visit }) => isStart(visit.root));
    // A play that turns out to have no hosts leaves the start to a later one. Until one is sure to, less is foreseen.
    if (start >= 0 && reach === 'sure') this.startAtTask = undefined;
    return start < 0 ? [] : tasks.slice(start);
  }

  private note(need: Need, ofTask: Reach): void {
    const { installs, writes, touches } = this.past;
    const staysUnmet = !(need.isStatic ? installs : writes);
    const reach = weakest(ofTask, need.reach, sureIf(staysUnmet));
    // Before any host is touched, a plain mistake can be left to fail its task, as it does in Ansible.
    const isHarmless = reach === 'sure' && !need.isInstallable && !touches;
    if (reach !== 'never' && !isHarmless) this.needs.push({ ...need, reach });
  }

  private pass(visit: Visit, isLocal: boolean): void {
    const { past } = this;
    past.addsHosts ||= mayAddHosts(visit);
    past.removesHosts ||= mayRemoveHosts(visit);
    past.installs ||= seemsToInstall(visit, isLocal);
    past.writes ||= mayWriteSources(visit, isLocal);
    past.touches ||= mayTouchHost(visit);
  }
}
