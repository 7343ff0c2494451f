import type { InventoryHost } from '../inventory/inventory.ts';
import { entriesOf, searchPathOf } from '../playbook/inherited.ts';
import { type Block, type Contributions, contributionsOf, roleOf, type Task } from '../playbook/model.ts';
import { PlayVariables } from '../playbook/play-variables.ts';
import type { Binding } from '../template/api.ts';
import { constant } from '../template/bindings.ts';
import { equals } from '../values/compare.ts';
import { Computed, type Layer, type Makers, type Stack, untilChanged } from '../variables/layers.ts';
import { advance, type Cursor, endsInFailure, enter, isRescuable, pathOf, taskAt, topOf } from './cursor.ts';
import { HostProgress, type Upcoming } from './host-progress.ts';
import type { PreparedPlay } from './prepare-play.ts';
import type { Project } from './project.ts';
import type { Run } from './run.ts';

/** One pass through a play, by the hosts that `serial` lets go together. */
export class Batch {
  readonly project: Project;
  readonly hosts: readonly HostProgress[];
  readonly contributions: Contributions;
  readonly variables: PlayVariables;
  /** Set by what ends more than the batch: `meta: end_play`, or too many failures. */
  ending: 'play' | 'run' | undefined;
  /** The blocks of handlers that flushes have made, so that a cursor can be known to be in one. */
  readonly handlerLists = new WeakSet<Block>();
  /**
   * The hosts that count towards `max_fail_percentage`: those whose own failure left them nothing to run, and those
   * that another's brought down. They are out of later plays, even if a `rescue` sees them to the end of this one.
   */
  readonly givenUp = new Set<string>();
  private readonly byName: ReadonlyMap<string, HostProgress>;
  private readonly playHosts: Set<string>;
  /** The hosts that `ansible_play_hosts` lacks. */
  private readonly removed: Set<string>;
  private membershipChanges = 0;
  private variablesAsLoaded: PlayVariables | undefined;
  private readonly taskMagic = new WeakMap<Task, Layer>();

  constructor(
    readonly run: Run,
    readonly prepared: PreparedPlay,
    hosts: readonly InventoryHost[],
  ) {
    const { play, body, vars } = prepared;
    this.project = run.project;
    this.hosts = hosts.map((host) => new HostProgress(host, run.failed.has(host.name) ? 'failed' : enter(body)));
    this.byName = new Map(this.hosts.map((progress) => [progress.name, progress]));
    this.playHosts = new Set(prepared.hosts.map((host) => host.name));
    this.removed = new Set([...run.failed, ...run.unreachable]);
    this.contributions = contributionsOf(play);
    this.variables = new PlayVariables(this.project, play, vars, this.contributions, this.playMagic());
  }

  /** The hosts that can still be talked to, failed ones included. */
  get reachable(): readonly HostProgress[] {
    const { unreachable } = this.run;
    return unreachable.size === 0 ? this.hosts : this.hosts.filter(({ name }) => !unreachable.has(name));
  }

  progressOf(host: string): HostProgress {
    const progress = this.byName.get(host);
    if (!progress) throw new Error(`${host} is not in this batch`);
    return progress;
  }

  scope(host: InventoryHost | undefined, task: Task, variables = this.variables): Promise<Stack> {
    const magic = this.taskMagic.get(task) ?? taskMagic(task, this.prepared.play.folder);
    this.taskMagic.set(task, magic);
    return variables.scope(host, task.inherited, magic);
  }

  /** As in Ansible, a delegate has the variables of a public include_role only in a task that was included too. */
  delegateScope(host: InventoryHost, task: Task): Promise<Stack> {
    if (task.inherited.includes.some(({ isDynamic }) => isDynamic)) return this.scope(host, task);
    const { play, vars } = this.prepared;
    this.variablesAsLoaded ??= new PlayVariables(this.project, play, vars, play, this.playMagic());
    return this.scope(host, task, this.variablesAsLoaded);
  }

  /** What the host would run next. It does not move until it is given to `take`. */
  peek(progress: HostProgress): Upcoming | undefined {
    if (this.run.unreachable.has(progress.name)) return undefined;
    if (progress.upcoming === undefined) progress.upcoming = this.lookAhead(progress);
    return progress.upcoming ?? undefined;
  }

  take(progress: HostProgress, { task, cursor }: Upcoming): void {
    progress.moveTo(cursor);
    progress.dueHandlers.delete(task);
    if (progress.startAt === task) progress.startAt = undefined;
  }

  /** Sends a host to the nearest `rescue` or `always`, or out of the run. Returns whether it counts as rescued. */
  failHost(progress: HostProgress, { isHandler }: Task): boolean {
    const isRescued = isHandler ? this.rescuesHandler(progress.cursor) : isRescuable(progress.position);
    progress.fail();
    if (hasNothingLeft(progress)) this.givenUp.add(progress.name);
    if (!isRescued) this.remove(progress);
    return isRescued;
  }

  /** The same for a host that fails through no fault of its own. No `rescue` brings it back among the play's hosts. */
  failBystander(progress: HostProgress): void {
    progress.fail();
    this.remove(progress);
  }

  giveUpOn(progress: HostProgress): void {
    this.failBystander(progress);
    this.givenUp.add(progress.name);
  }

  loseHost(progress: HostProgress): void {
    this.run.unreachable.add(progress.name);
    this.remove(progress);
  }

  /** The hosts that have failed or been lost, here or earlier. */
  missingHosts(): string[] {
    const { failed, unreachable } = this.run;
    const hasEnded = (name: string): boolean => this.byName.get(name)?.position === 'finished';
    return [...this.removed].filter((name) => failed.has(name) || unreachable.has(name) || !hasEnded(name));
  }

  /** Call it when the strategy is done. Returns whether any host, of this batch or an earlier one, has failed. */
  finish(): boolean {
    const { failed } = this.run;
    for (const progress of this.reachable) if (endsInFailure(progress.position)) failed.add(progress.name);
    const hasFailures = failed.size > 0;
    for (const name of this.givenUp) failed.add(name);
    return hasFailures;
  }

  /** Takes a host out of `ansible_play_hosts`. */
  remove({ name }: HostProgress): void {
    this.removed.add(name);
    this.membershipChanges++;
  }

  /** As in Ansible, a host from add_host counts among the play's hosts, though it runs none of its tasks. */
  noteAddedHost(name: string): void {
    this.playHosts.add(name);
    this.membershipChanges++;
  }

  /** Of a top-level block, Ansible never counts the `rescue` for a handler; but 2.20 always does, even once it is past. */
  private rescuesHandler(cursor: Cursor): boolean {
    const top = topOf(cursor)?.block;
    if (this.project.era.minor >= 20 && top?.rescue.length) return true;
    return isRescuable(cursor, (block) => block !== top);
  }

  private lookAhead(progress: HostProgress): Upcoming | null {
    for (let next = advance(progress.position); typeof next !== 'string'; next = advance(next)) {
      const task = taskAt(next);
      if (task && this.appliesTo(progress, task, next)) return { task, cursor: next, path: pathOf(next) };
    }
    return null;
  }

  /** A task that does not apply is passed over without a word, unlike one whose `when` is false. */
  private appliesTo(progress: HostProgress, task: Task, cursor: Cursor): boolean {
    if (task.isHandler) return !this.handlerLists.has(cursor.block) || progress.dueHandlers.has(task);
    if (task.implicit === 'gather_facts') return this.needsFacts(progress.name);
    if (progress.startAt) return task === progress.startAt;
    if (task.implicit === 'flush_handlers') return progress.hasHandlersToRun;
    const role = roleOf(task);
    if (progress.endedRole && task.inherited.roles.includes(progress.endedRole)) {
      return task.implicit === 'role_complete' && role === progress.endedRole;
    }
    return !role || role.allowDuplicates || !progress.completedRoles.has(role.identity);
  }

  private needsFacts(host: string): boolean {
    const policy = this.project.settings.get('DEFAULT_GATHERING');
    if (!(this.prepared.gatherFacts ?? policy !== 'explicit')) return false;
    return policy !== 'smart' || !this.project.variables.facts(host).get('_ansible_facts_gathered');
  }

  private playMagic(): Makers {
    const list = (names: () => string[]): (() => Binding) =>
      untilChanged(
        () => this.membershipChanges,
        () => constant(names()),
      );
    const isPresent = (name: string): boolean => !this.removed.has(name);
    const inBatch = list(() => this.hosts.map(({ name }) => name).filter(isPresent));
    const name = constant(this.prepared.name);
    return {
      ansible_play_name: () => name,
      ansible_play_hosts_all: list(() => [...this.playHosts]),
      ansible_play_hosts: list(() => [...this.playHosts].filter(isPresent)),
      ansible_play_batch: inBatch,
      play_hosts: inBatch,
    };
  }
}

/** Forced handlers are something to run only if one has been notified. */
function hasNothingLeft({ position, hasHandlersToRun }: HostProgress): boolean {
  let next = advance(position);
  while (typeof next !== 'string' && !hasHandlersToRun && taskAt(next)?.implicit === 'flush_handlers')
    next = advance(next);
  return next === 'failed';
}

function taskMagic(task: Task, playbookFolder: string): Layer {
  const never = (): undefined => undefined;
  const environment = (): Binding => {
    const entries = entriesOf(task.inherited.keywords, 'environment').map(({ value }) => value);
    return { value: entries.filter((entry, index) => !equals(entry, entries[index - 1] ?? null)), trusted: true };
  };
  return new Computed({
    ansible_search_path: untilChanged(never, () => constant(searchPathOf(task, playbookFolder))),
    environment: untilChanged(never, environment),
  });
}
