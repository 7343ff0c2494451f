import { UnderstudyError } from '../../errors/error.ts';
import type { InventoryHost } from '../../inventory/inventory.ts';
import type { LoadContext, PlaybookServices } from '../../playbook/context.ts';
import {
  type Block,
  type Contributions,
  contributionsOf,
  type Play,
  type Step,
  type Task,
} from '../../playbook/model.ts';
import { PlayVariables } from '../../playbook/play-variables.ts';
import { selectByTags, type TagSelection } from '../../playbook/tags.ts';
import { parseBoolean } from '../../values/convert.ts';
import { repr } from '../../values/repr.ts';
import type { Dict } from '../../values/value.ts';
import { loadIncluded } from '../includes.ts';
import { type Surroundings, type Target, type Targets, targetsOf } from './include-targets.ts';
import { forgives, type Reach, reachOfAction, sureIf, weakest } from './reach.ts';

/** A task, as a walk through a play comes to it. */
export interface Visit {
  readonly task: Task;
  /** Whether its turn comes, given that the play is run and that no task ends it early. */
  readonly reach: Reach;
  /** The task of the play as it was loaded: this one, or the include that led here. */
  readonly root: Task;
  /** For an include that could be followed. */
  readonly included?: Included;
}

export interface Included {
  readonly basis: Targets['basis'];
  /** Whether its files are loaded. */
  readonly reach: Reach;
  /** What kept a file or a role, or one task in them, from being loaded. */
  readonly faults: readonly UnderstudyError[];
}

export interface WalkOptions {
  /** Without it, no task is left out. */
  readonly tags?: TagSelection | undefined;
  /** Those with whose variables the names of includes are worked out. */
  readonly hosts?: readonly InventoryHost[];
}

export interface Walk {
  /** In the order of a run, with the handlers last. */
  readonly visits: readonly Visit[];
  /** With what the included roles bring. */
  readonly contributions: Contributions;
  readonly variables: PlayVariables;
}

/** Goes through a play without running it, into every include whose name can be worked out. */
export function walkPlay(play: Play, services: PlaybookServices, options: WalkOptions = {}): Promise<Walk> {
  return new Walker(play, services, options).walk();
}

class Walker {
  private readonly visits: Visit[] = [];
  private readonly contributions: Contributions;
  private readonly around: Surroundings;
  private readonly followed = new Set<string>();
  private readonly completedRoles = new Set<string>();

  constructor(
    play: Play,
    services: PlaybookServices,
    private readonly options: WalkOptions,
  ) {
    this.contributions = contributionsOf(play);
    const variables = new PlayVariables(services, play, play.vars, this.contributions);
    this.around = { services, play, variables, hosts: options.hosts ?? [] };
  }

  async walk(): Promise<Walk> {
    const { visits, contributions } = this;
    const { services, play, variables } = this.around;
    services.variables.usePlaybookFolder(play.folder);
    await this.step(this.selected(play.body), 'sure');
    for (const group of contributions.handlers) for (const handler of group) await this.step(handler, 'maybe');
    return { visits, contributions, variables };
  }

  private selected(block: Block): Block {
    return this.options.tags ? selectByTags(block, this.options.tags) : block;
  }

  private async step(step: Step, reach: Reach, root?: Task): Promise<void> {
    if (step.kind === 'task') return this.task(step, reach, root ?? step);
    const doubtful = weakest(reach, 'maybe');
    for (const each of step.body) await this.step(each, step.rescue.length > 0 ? doubtful : reach, root);
    for (const each of step.rescue) await this.step(each, doubtful, root);
    for (const each of step.always) await this.step(each, reach, root);
  }

  private async task(task: Task, outer: Reach, root: Task): Promise<void> {
    const role = task.inherited.roles.at(-1);
    if (role && task.implicit === 'role_complete') this.completedRoles.add(role.identity);
    if (task.implicit && (task.module === 'meta' || !this.mayGatherFacts())) return;
    const isRepeat = role !== undefined && !role.allowDuplicates && this.completedRoles.has(role.identity);
    const visit = { task, root, reach: weakest(outer, sureIf(!isRepeat && !forgives(task))) };
    const isInclude = task.module === 'include_tasks' || task.module === 'include_role';
    const targets = isInclude && (await targetsOf(task, this.around));
    if (targets) await this.follow(visit, targets);
    else this.visits.push(visit);
  }

  private mayGatherFacts(): boolean {
    return parseBoolean(this.around.play.keywords.get('gather_facts')?.[0]?.value) !== false;
  }

  private async follow(visit: Visit, { each, basis }: Targets): Promise<void> {
    const { task, root } = visit;
    const reach = weakest(visit.reach, reachOfAction(task), sureIf(basis === 'exact'));
    const faults: UnderstudyError[] = [];
    this.visits.push({ ...visit, included: { basis, reach, faults } });
    for (const target of each.filter(({ args }) => this.isNew(task, args, reach))) {
      const block = await this.load(task, target, faults);
      if (block) await this.step(task.isHandler ? block : this.selected(block), reach, root);
    }
  }

  /** A file that is included again in the same way has nothing new to show. That also ends a recursion. */
  private isNew({ origin, enclosing }: Task, args: Dict, reach: Reach): boolean {
    const tags = new Set(enclosing.keywords.get('tags')?.map(({ value }) => repr(value)));
    const key = JSON.stringify([origin?.file, enclosing.roles.at(-1)?.path, repr(args), reach, [...tags].sort()]);
    return this.followed.size < this.followed.add(key).size;
  }

  private async load(task: Task, target: Target, faults: UnderstudyError[]): Promise<Block | undefined> {
    const { services, play, variables } = this.around;
    const context: LoadContext = {
      services: { ...services, tolerate: (error) => faults.push(error) },
      folder: play.folder,
      contributions: this.contributions,
      isDynamic: true,
      scope: (inherited) => variables.scope(undefined, inherited),
    };
    try {
      return (await loadIncluded(task, target, context)).block;
    } catch (error) {
      if (!(error instanceof UnderstudyError)) throw error;
      faults.push(error);
      return undefined;
    }
  }
}
