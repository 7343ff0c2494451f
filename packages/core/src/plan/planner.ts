import { Semaphore } from '../concurrency/semaphore.ts';
import { remembered } from '../connection/remembered.ts';
import { canRescue, chainOf } from '../engine/cursor.ts';
import type { Interceptor, RunTurn, Turn } from '../engine/interceptor.ts';
import type { PreparedPlay } from '../engine/prepare-play.ts';
import { type Cause, Unknown } from '../errors/unknown.ts';
import { type Block, tasksIn } from '../playbook/model.ts';
import { createContext } from '../task/context.ts';
import type { TaskInfo } from '../task/events.ts';
import type { TaskInputs } from '../task/inputs.ts';
import { type Outcome, plainOutcome, stopsHost } from '../task/outcome.ts';
import { isSet } from '../task/results.ts';
import { toDict } from '../values/data.ts';
import { toStr } from '../values/repr.ts';
import { isDict } from '../values/value.ts';
import { Stack } from '../variables/layers.ts';
import { plannedByName } from './controller-files.ts';
import type { NoteKind } from './forecast.ts';
import { foreseeTask } from './foresee-task.ts';
import { CONTROLLER } from './machine.ts';
import { Notifications } from './notifications.ts';
import { PlannedTurn } from './planned-turn.ts';
import { withoutOwnTmp } from './trial-controller.ts';
import { EARLIER_STEPS, reasonIn } from './undecided.ts';
import { Undecided, unknownBindings } from './unknown-variables.ts';
import type { World } from './world.ts';

/** The real run will be at another time. */
const CLOCK = unknownBindings(['ansible_date_time'], { title: 'the clock' });

/** One task on one host, as a plan sees it. */
export interface PlannedStep {
  readonly host: string;
  readonly title: string;
  readonly status: Outcome['status'] | 'unknown';
}

/** What is kept of a host for the length of a play. */
class HostInPlay {
  readonly notifications = new Notifications();
  /** A `meta` task may have ended the play for it. */
  mayHaveLeft: Cause | undefined;
  readonly notedRescues = new Set<Block>();
}

/** Foresees each turn in place of running it. */
export class Planner implements Interceptor {
  private play: PreparedPlay | undefined;
  private hosts = new Map<string, HostInPlay>();
  /** Hosts that delegate may meet on one machine. They go in order, so that planning again gives the same plan. */
  private readonly delegating = new Semaphore(1);

  constructor(
    private readonly world: World,
    private readonly onStep?: (step: PlannedStep) => void,
  ) {}

  outcomeOf(turn: Turn, run: RunTurn): Promise<Outcome> {
    if (turn.play !== this.play) [this.play, this.hosts] = [turn.play, new Map()];
    const { task } = turn.inputs;
    if (task.module === 'meta') return this.foreseeMeta(turn, run);
    return task.inherited.keywords.has('delegate_to')
      ? this.delegating.use(() => this.foresee(turn))
      : this.foresee(turn);
  }

  /** An earlier step may well write the file, or install the role. */
  excusesInclude({ title, origin, id }: TaskInfo, { host, result }: Outcome): boolean {
    const { world } = this;
    const task = { title, origin, id: world.nextAuthorId(), taskId: id, isDiscreet: false };
    const writer = result.has('include')
      ? plannedByName(world.machine(CONTROLLER).overlay, toStr(result.get('include') ?? ''))
      : undefined;
    const dependsOn = writer ?? (world.isInDoubtAt(host, task) ? EARLIER_STEPS : undefined);
    world.notes.push({ kind: dependsOn ? 'may fail' : 'would fail', host, task, lines: [reasonIn(result)], dependsOn });
    if (dependsOn) world.castDoubt(host, task);
    return dependsOn !== undefined;
  }

  private stateOf(host: string): HostInPlay {
    return remembered(this.hosts, host, () => new HostInPlay());
  }

  private async foresee(given: Turn): Promise<Outcome> {
    const inputs = forPlanning(given.inputs);
    const { task, info, host } = inputs;
    const { notifications, mayHaveLeft } = this.stateOf(host);
    const notifiedBy = task.isHandler ? notifications.take(task, info.title) : undefined;
    const turn = new PlannedTurn(this.world, mayHaveLeft ?? Undecided.around(inputs.variables)?.cause ?? notifiedBy);
    const outcome = await foreseeTask(inputs, turn);
    notifications.add(turn.notifications);
    await this.noteOutcome(given, turn, outcome);
    this.onStep?.({ host, title: info.title, status: turn.resultDependsOn ? 'unknown' : outcome.status });
    return outcome;
  }

  private async noteOutcome({ inputs, cursor }: Turn, turn: PlannedTurn, outcome: Outcome): Promise<void> {
    const { host, task } = inputs;
    const { status, includes } = outcome;
    const rescuing = chainOf(cursor).findLast(canRescue)?.block;
    const note = async (kind: NoteKind, lines: readonly string[] = []): Promise<void> =>
      turn.note(kind, host, await turn.authorFor(createContext(inputs)), { lines });
    if (task.isHandler && !turn.dependsOn && status !== 'skipped' && includes.length === 0) await note('handler');
    if (stopsHost(outcome) && status === 'unreachable') await note('unreachable', reasonsIn(outcome));
    else if (stopsHost(outcome) && !rescuing) await note('would fail', reasonsIn(outcome));
    if (rescuing) await this.noteRescue(inputs, turn, rescuing);
  }

  /** The plan takes a task with an unknown result to succeed, and so never enters the `rescue` around it. */
  private async noteRescue(inputs: TaskInputs, turn: PlannedTurn, block: Block): Promise<void> {
    const { notedRescues } = this.stateOf(inputs.host);
    if (!turn.resultDependsOn || notedRescues.has(block)) return;
    notedRescues.add(block);
    const author = await turn.authorFor(createContext(inputs));
    const rescue = {
      ...author,
      title: `The rescue of '${author.title}'`,
      origin: block.rescue.flatMap(tasksIn)[0]?.origin,
    };
    turn.note('depends', inputs.host, rescue, { dependsOn: turn.resultDependsOn });
  }

  /** One that may not run is passed over. If it may end the play, all that follows depends on it. */
  private async foreseeMeta({ inputs, hosts }: Turn, run: RunTurn): Promise<Outcome> {
    const action = toStr(inputs.task.args.get('_raw_params') ?? '');
    const judged = await run(forPlanning(inputs)).catch((error) =>
      error instanceof Unknown ? error : Promise.reject(error),
    );
    const around = this.stateOf(inputs.host).mayHaveLeft ?? Undecided.around(inputs.variables)?.cause;
    const cause = judged instanceof Unknown ? judged.cause : judged.status === 'skipped' ? undefined : around;
    if (!cause && !(judged instanceof Unknown)) return judged;
    if (action.startsWith('end_')) for (const host of hosts) this.stateOf(host).mayHaveLeft ??= cause;
    return plainOutcome(inputs.host, toDict({ changed: false, skipped: true }));
  }
}

function forPlanning(inputs: TaskInputs): TaskInputs {
  const { services, variables } = inputs;
  const around = Undecided.around(variables);
  const layers = [variables, CLOCK, ...(around ? [unknownBindings(around.unknownNames, around.cause)] : [])];
  const connections: TaskInputs['services']['connections'] = {
    lease: (settings, options) => services.connections.lease(withoutOwnTmp(settings), options),
    reset: (settings) => services.connections.reset(settings),
  };
  return {
    ...inputs,
    variables: new Stack(layers, 'replace'),
    services: { ...services, connections, options: { ...services.options, terminal: undefined } },
  };
}

function reasonsIn({ result }: Outcome): string[] {
  const items = result.get('results');
  const failed = Array.isArray(items)
    ? items.filter(isDict).filter((item) => isSet(item, 'failed') || isSet(item, 'unreachable'))
    : [];
  return [...new Set((failed.length > 0 ? failed : [result]).map(reasonIn))];
}
