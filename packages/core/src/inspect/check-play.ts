import { answersTo } from '../engine/handlers.ts';
import { strategyNamed } from '../engine/strategies/index.ts';
import { hostsOfPlay, mayBeLocal, patternsOf } from '../engine/survey/play-hosts.ts';
import { reachOfAction, weakest } from '../engine/survey/reach.ts';
import { mayAddHosts, mayWriteFiles } from '../engine/survey/side-effects.ts';
import { type Visit, type Walk, walkPlay } from '../engine/survey/walk.ts';
import { hasCode } from '../errors/error.ts';
import { formatOrigin } from '../errors/origin.ts';
import { suggest } from '../errors/suggest.ts';
import type { InventoryHost } from '../inventory/inventory.ts';
import { tolerating } from '../playbook/context.ts';
import { entriesOf } from '../playbook/inherited.ts';
import type { Play } from '../playbook/model.ts';
import { isTemplate } from '../template/index.ts';
import { toStr } from '../values/repr.ts';
import { type Checking, checkTask } from './check-task.ts';

/** Checks the plays of one playbook, in their order. */
export class PlaybookChecker {
  /** What the tasks so far may have done. */
  private readonly past = { addsHosts: false, writesFiles: false };
  private readonly withoutHosts: Play[] = [];

  /** A bare role is only a part of some play, which may bring the hosts, handlers and files that it lacks. */
  constructor(
    private readonly checking: Checking,
    private readonly isBareRole: boolean,
  ) {}

  async check(plays: readonly Play[]): Promise<void> {
    for (const play of plays) await this.play(play);
    const kind = this.withoutHosts.length === plays.length ? 'error' : 'hosts';
    for (const play of this.withoutHosts) this.reportNoHosts(play, kind);
  }

  private async play(play: Play): Promise<void> {
    const { project, services, templates, variableFiles } = this.checking;
    const hosts = await hostsOfPlay(play, project, services);
    const hasInventory = project.inventory.hosts.size > 0 && !this.isBareRole;
    if (hasInventory && hosts?.length === 0 && !this.past.addsHosts) this.withoutHosts.push(play);
    const variables = [...play.vars, ...(await variableFiles.ofPlay(play, hosts ?? []))];
    templates.finder.inPlay(play);
    for (const bindings of variables) templates.finder.inVariables(bindings);
    await this.checkStrategy(play);

    const { tags = [], skipTags = [] } = project.options;
    const selection = tags.length + skipTags.length > 0 ? project.tags : undefined;
    const walk = await walkPlay(play, services, { tags: selection, hosts: oneOfEachKind(hosts ?? []) });
    const isLocal = mayBeLocal(hosts ?? [], variables, project);
    for (const visit of walk.visits.filter(({ task }) => !task.implicit)) {
      await this.visit(visit, play, walk);
      this.past.addsHosts ||= mayAddHosts(visit);
      this.past.writesFiles ||= mayWriteFiles(visit, isLocal);
    }
    this.checkNotifications(walk);
  }

  private async visit(visit: Visit, play: Play, { variables }: Walk): Promise<void> {
    const { task } = visit;
    const { checkedTasks } = this.checking;
    // What is absent is an error only if it is needed, and if nothing can have made it by then.
    const mayGetFiles = this.past.writesFiles;
    const isSure = weakest(visit.reach, reachOfAction(task)) === 'sure';
    if (task.module === 'include_tasks' || task.module === 'include_role')
      this.checkInclude(visit, isSure && !mayGetFiles);
    if (checkedTasks.size === checkedTasks.add(task.origin ? formatOrigin(task.origin) : task).size) return;
    const scope = (): ReturnType<typeof variables.scope> => variables.scope(undefined, task.inherited);
    await checkTask(this.checking, task, { folder: play.folder, scope, isSure, mayGetFiles });
  }

  private checkInclude({ task, included }: Visit, needsItsFiles: boolean): void {
    const { findings } = this.checking;
    const target = toStr(task.args.get('file') ?? task.args.get('name') ?? '');
    if (!included)
      findings.add('unfollowed', `Not followed, as it is only known when the task runs: ${target}`, task.origin);
    for (const fault of included?.faults ?? []) {
      const isAbsent = hasCode(fault, 'file-not-found') || hasCode(fault, 'role-not-found');
      if (isAbsent && !(needsItsFiles && included?.basis === 'exact'))
        findings.add(
          'unfollowed',
          `Not followed, and fails if a run comes to it: ${fault.message}`,
          task.origin,
          fault.hint,
        );
      else if (hasCode(fault, 'undefined'))
        findings.add('unfollowed', `Not followed, as it needs what only a run knows: ${fault.message}`, fault.origin);
      else findings.addError(fault);
    }
  }

  private async checkStrategy({ keywords }: Play): Promise<void> {
    const [written] = entriesOf(keywords, 'strategy');
    if (!written || isTemplate(toStr(written.value))) return;
    await tolerating(this.checking.services, async () => [strategyNamed(toStr(written.value), written.origin)]);
  }

  private reportNoHosts(play: Play, kind: 'error' | 'hosts'): void {
    const { project, findings } = this.checking;
    const pattern = patternsOf(play).join(',');
    const hint = suggest(pattern, [...project.inventory.groups.keys(), ...project.inventory.hosts.keys()]);
    findings.add(kind, `No host matches '${pattern}'`, play.keywords.get('hosts')?.[0]?.origin, hint);
  }

  /** A name that no handler has is certainly wrong only if every role of the play could be read. */
  private checkNotifications({ visits, contributions }: Walk): void {
    const known = contributions.handlers.flat().flatMap(answersTo);
    const isUnread = ({ task, included }: Visit): boolean =>
      task.module === 'include_role' && (!included || included.faults.length > 0);
    const isCertain = !this.isBareRole && !visits.some(isUnread) && !known.some(isTemplate);
    for (const { value, origin } of visits.flatMap(({ task }) => entriesOf(task.inherited.keywords, 'notify'))) {
      const name = toStr(value);
      if (isTemplate(name) || known.includes(name)) continue;
      this.checking.findings.add(
        isCertain ? 'error' : 'unfollowed',
        `No handler of the play${isCertain ? '' : ' that could be read'} is named '${name}', or listens to it`,
        origin,
        suggest(name, known),
      );
    }
  }
}

/** Hosts that are in the same groups mostly have the same variables. */
function oneOfEachKind(hosts: readonly InventoryHost[]): InventoryHost[] {
  const kindOf = ({ groups }: InventoryHost): string =>
    Array.from(groups, ({ name }) => name)
      .sort()
      .join();
  return [...new Map(hosts.map((host) => [kindOf(host), host])).values()];
}
