import type { Interceptor, RunTurn, Turn } from '../engine/interceptor.ts';
import type { UnderstudyError } from '../errors/error.ts';
import type { Task } from '../playbook/model.ts';
import type { Status } from '../task/events.ts';
import type { Outcome } from '../task/outcome.ts';
import { mapLeaves } from '../template/runtime/values.ts';
import { KeptText } from '../values/marked.ts';
import type { Value } from '../values/value.ts';
import type { Wire } from '../values/wire.ts';
import { fromWire, toWire } from '../values/wire.ts';
import { guardedBlocks, placeOf, type StepEntry } from './entries.ts';
import { passOver, refusal } from './replay.ts';
import {
  restoreDict,
  restoreOutcome,
  type StoredBindings,
  type StoredEffect,
  type StoredOutcome,
  storeOutcome,
} from './stored-outcome.ts';
import { digestOf } from './task-identity.ts';

// Format 1 knew a task only by its fingerprint, and nothing of blocks. Its journals are read, and never written.

interface OldStep {
  readonly host: string;
  readonly title: string;
  readonly print: string;
  readonly gathers?: true;
  /** Absent if another host ran the task for all. */
  readonly outcome?: OldOutcome;
}

type OldEntry =
  | ({ readonly kind: 'began' | 'ended' } & OldStep)
  | { readonly kind: 'failed'; readonly host: string; readonly isOwnFault: boolean }
  | { readonly kind: 'forgiven'; readonly host: string }
  /** Tasks that an earlier resume allowed to be edited. */
  | { readonly kind: 'mended'; readonly host?: undefined; readonly prints: readonly string[] };

/** `verbatim` lists the texts that stay text, wherever they are in the value. */
type OldBindings = [name: string, value: Wire, trusted: boolean, verbatim: string[]][];

type OldEffect =
  | Extract<StoredEffect, { kind: 'addToGroup' | 'setStats' }>
  | (Omit<Extract<StoredEffect, { kind: 'addHost' }>, 'variables'> & { readonly variables: OldBindings });

interface OldOutcome extends Pick<StoredOutcome, 'ignored' | 'result'> {
  readonly effects?: readonly OldEffect[];
  readonly status: Status;
  readonly items?: readonly OldItem[];
}

interface OldItem {
  readonly notify: readonly string[];
  readonly factsHost?: string;
  readonly produced?: {
    readonly layer?: 'includeVars' | 'setFacts';
    readonly bindings: OldBindings;
    readonly facts?: Wire;
  };
  readonly include?: { readonly result: Wire; readonly loopVariables: OldBindings };
}

interface OldHost {
  /** The steps before it stopped, the next one last. */
  readonly left: OldStep[];
  /** The step that failed or was cut off, and how. */
  stop?: { readonly step: OldStep | undefined; readonly how: 'failed' | 'unreachable' | 'in flight' } | undefined;
  /** An `always` ran after its failure. */
  readonly hasCleanedUp: boolean;
}

/** Turns a journal of format 1 into steps of format 2, by replaying it to see where in the playbooks each one lies. */
export class Migration implements Interceptor {
  readonly steps: StepEntry[] = [];
  private readonly hosts = new Map<string, OldHost>();
  private readonly editable: ReadonlySet<string>;

  constructor(stored: readonly unknown[]) {
    // The tags have shown that we wrote them.
    const entries = stored as readonly OldEntry[];
    for (const host of new Set(entries.flatMap((entry) => entry.host ?? [])))
      this.hosts.set(host, oldHost(entries.filter((entry) => entry.host === host)));
    const mended = entries.flatMap((entry) => (entry.kind === 'mended' ? entry.prints : []));
    this.editable = new Set([...mended, ...[...this.hosts.values()].flatMap(({ stop }) => stop?.step?.print ?? [])]);
  }

  async outcomeOf(turn: Turn, run: RunTurn): Promise<Outcome> {
    const { task } = turn.inputs;
    const underWay = turn.hosts.filter((host) => this.hosts.get(host)?.left.length || this.hosts.get(host)?.stop);
    if (underWay.length === 0) return passOver(turn);
    // It recorded no `meta` tasks. Running one only evaluates its condition.
    if (task.module === 'meta') return this.keep(turn, underWay, storeOutcome(task, await run(turn.inputs)));

    const taken = underWay.flatMap((host) => this.take(host, turn) ?? []);
    const runner = taken.find(({ outcome }) => outcome);
    if (!runner?.outcome) return passOver(turn);
    const hosts = taken.map(({ host }) => host);
    return this.keep(turn, hosts, migrateOutcome(runner.host, runner.outcome));
  }

  leftOver(isKnown: (host: string) => boolean = () => true): UnderstudyError | undefined {
    const steps = [...this.hosts.values()].flatMap(({ left }) => left.findLast(({ gathers }) => !gathers) ?? []);
    const step = steps.find(({ host }) => isKnown(host));
    return step && refusal(step, step.host, 'the playbook no longer leads there', undefined);
  }

  private keep(turn: Turn, hosts: readonly string[], outcome: StoredOutcome): Outcome {
    this.steps.push({ kind: 'step', ...placeOf(turn), hosts, outcome });
    return restoreOutcome(outcome);
  }

  private take(name: string, turn: Turn): OldStep | undefined {
    const { task, info } = turn.inputs;
    const host = this.hosts.get(name);
    if (!host) return undefined;
    const gathers = task.implicit === 'gather_facts';
    while (host.left.at(-1)?.gathers && !gathers) host.left.pop();
    const next = host.left.at(-1);
    if (gathers && !(next ?? host.stop?.step)?.gathers) return undefined;
    if (!next) return void this.stopAt(turn, name, host);
    if (next.print !== oldFingerprint(task) && !this.isEdited(next, turn)) {
      const cause = next.title === info.title ? 'it has been edited since' : `'${info.title}' now stands in its place`;
      throw refusal(next, name, cause, turn);
    }
    return host.left.pop();
  }

  /** Only a name of its own shows that an edited task is still the same one. */
  private isEdited({ print, title }: OldStep, { inputs: { task, info }, cursor }: Turn): boolean {
    const namesakes = cursor.block[cursor.phase].filter((step) => step.kind === 'task' && step.name === task.name);
    return this.editable.has(print) && title === info.title && task.name !== '' && namesakes.length === 1;
  }

  /** Adds the step at which a host stopped and, if it cleaned up after that, one that stands for the cleaning up. */
  private stopAt(turn: Turn, name: string, host: OldHost): void {
    const { step, how } = host.stop ?? {};
    host.stop = undefined;
    const entry: StepEntry = { kind: 'step', ...placeOf(turn), hosts: [name] };
    if (step && how === 'in flight') this.steps.push({ ...entry, title: step.title, hasBegun: true });
    else if (how)
      this.steps.push({ ...entry, outcome: { host: name, status: how === 'unreachable' ? how : 'failed' } });
    const blocks = guardedBlocks(turn.play.play, turn.cursor);
    const block = blocks.find(({ at }) => at.phase !== 'always' && at.block.always.length > 0)?.id;
    if (host.hasCleanedUp && block)
      this.steps.push({
        ...entry,
        detours: { [name]: { block, isCleanUp: true } },
        outcome: { host: name, status: 'ok' },
      });
  }
}

function oldHost(entries: readonly OldEntry[]): OldHost {
  const forgiven = entries.findLastIndex(({ kind }) => kind === 'forgiven');
  const end = entries.findIndex(({ kind }, index) => kind === 'failed' && index > forgiven);
  const standing = end < 0 ? entries : entries.slice(0, end);
  const left = standing.flatMap((entry) => (entry.kind === 'ended' ? [entry] : [])).reverse();
  const [failure, last] = [entries[end], standing.at(-1)];
  const host = {
    left,
    hasCleanedUp: end >= 0 && entries.slice(end).some(({ kind }) => kind === 'began' || kind === 'ended'),
  };
  if (failure?.kind === 'failed') {
    // A host that shared a `run_once` task's failure has an entry for that task after this one, or none.
    return { ...host, stop: { step: failure.isOwnFault ? left.shift() : undefined, how: 'failed' } };
  }
  if (last?.kind === 'began') return { ...host, stop: { step: last, how: 'in flight' } };
  if (last?.kind !== 'ended' || last.outcome?.status !== 'unreachable' || last.outcome.ignored) return host;
  return {
    ...host,
    stop: { step: left.shift(), how: standing.at(-2)?.kind === 'began' ? 'in flight' : 'unreachable' },
  };
}

function oldFingerprint({ action, args, argsTemplate, loop, inherited, vars }: Task): string {
  const keywords = [...inherited.keywords].filter(([name]) => name !== 'name' && name !== 'tags');
  return digestOf([
    [action, args, argsTemplate?.value ?? null, loop?.lookup ?? null, loop?.value ?? null, [...vars.keys()]],
    keywords.map(([name, values]) => [name, ...values.map(({ value }) => value)]),
  ]);
}

function migrateOutcome(host: string, { items = [], effects = [], ...rest }: OldOutcome): StoredOutcome {
  const counted = rest.status === 'ok' || rest.status === 'changed' ? items : [];
  const includes = counted.flatMap(({ include }) => {
    const args = include && restoreDict(include.result).get('include_args');
    return include && args ? [{ args: toWire(args), loopVariables: migrateBindings(include.loopVariables) }] : [];
  });
  const notify = rest.status === 'changed' ? items.flatMap((item) => item.notify) : [];
  return {
    ...rest,
    host,
    includes,
    notify: notify.length > 0 ? notify : undefined,
    effects: [...effects.map(migrateEffect), ...counted.flatMap(effectsOf)],
  };
}

function effectsOf({ produced, factsHost: host }: OldItem): StoredEffect[] {
  const { layer, bindings = [], facts } = produced ?? {};
  return [
    ...(facts ? [{ kind: 'addFacts', facts, host } as const] : []),
    ...(layer ? [{ kind: 'setVariables', layer, bindings: migrateBindings(bindings), host } as const] : []),
  ];
}

function migrateEffect(effect: OldEffect): StoredEffect {
  return effect.kind === 'addHost' ? { ...effect, variables: migrateBindings(effect.variables) } : effect;
}

function migrateBindings(bindings: OldBindings): StoredBindings {
  return bindings.map(([name, value, trusted, verbatim]) => {
    const mark = (leaf: Value): Value =>
      typeof leaf === 'string' && verbatim.includes(leaf) ? new KeptText(leaf) : leaf;
    return verbatim.length > 0
      ? [name, value, trusted, toWire(mapLeaves(fromWire(value), mark))]
      : [name, value, trusted];
  });
}
