import { isDeepStrictEqual } from 'node:util';
import type { LoopPipeline, LoopSlot, Pace } from '../connection/api.ts';
import type { ConnectionSettings } from '../connection/settings.ts';
import { Unknown } from '../errors/unknown.ts';
import type { Module } from '../module/define.ts';
import type { KeywordName } from '../playbook/keywords.ts';
import { registerExpressions, registerName } from '../playbook/model.ts';
import type { Binding } from '../template/api.ts';
import type { Bindings } from '../template/bindings.ts';
import { createContext, type Leasing, type LoopSoFar, type TaskContext } from './context.ts';
import { loopVariables, type ResolvedLoop } from './loop-items.ts';
import type { EarlyAttempt } from './outcome.ts';

/** With any of these, when an item runs, or whether it does, depends on how the one before it went. */
const IN_TURN_ONLY: readonly KeywordName[] = ['until', 'retries', 'async', 'timeout'];

/** How many items overlap at a time: at first, and then four times as many as got through in the better of the last two groups. */
const FIRST_GROUP = 16;
const LARGEST_GROUP = 64;

/** Takes an item as far as its module's result, or finds that it is skipped. */
export type AttemptEarly = (context: TaskContext) => Promise<EarlyAttempt>;

interface Follower {
  readonly slot: LoopSlot;
  readonly attempt: Promise<EarlyAttempt>;
}

/** An item that runs in its turn, with the later ones that have been started beside it. */
interface Group {
  readonly pipeline: LoopPipeline;
  readonly module: Module;
  readonly settings: ConnectionSettings;
  /** The index behind its last item. */
  readonly end: number;
  /** The item that the loop is at. */
  current: LoopSlot;
  /** Those that the loop has not come to yet. */
  readonly followers: Follower[];
  stood: number;
}

/**
 * Starts a loop's later items while an earlier one waits for its host, so that they share round trips. The pipeline keeps
 * their order on the host. This keeps it on the controller: an item that is started early can neither read the result of an
 * earlier one nor use a lookup, and its verdict waits for its turn.
 */
export class Overlap {
  #index = 0;
  #soFar: LoopSoFar | undefined;
  #group: Group | undefined;
  #size = FIRST_GROUP;
  #stoodBefore = FIRST_GROUP / 4;
  #pace: Pace = 'at once';

  static of(context: TaskContext, loop: ResolvedLoop, attemptEarly: AttemptEarly): Overlap | undefined {
    const { task, services } = context.inputs;
    const isInTurnOnly =
      loop.items.length < 2 ||
      loop.pauseSeconds > 0 ||
      loop.written.control.has('break_when') ||
      IN_TURN_ONLY.some((name) => task.inherited.keywords.has(name)) ||
      services.settings.get('TASK_TIMEOUT') > 0 ||
      registerExpressions(task) !== undefined;
    return isInTurnOnly ? undefined : new Overlap(context, loop, attemptEarly);
  }

  private constructor(
    private readonly context: TaskContext,
    private readonly loop: ResolvedLoop,
    private readonly attemptEarly: AttemptEarly,
  ) {}

  /** Goes on to an item. It gives what came of the item's early start, if it had one and that stands. */
  moveTo(index: number, soFar: LoopSoFar): Promise<Follower | undefined> | undefined {
    this.#index = index;
    this.#soFar = soFar;
    return this.#group && this.#nextOf(this.#group);
  }

  /** For an item that runs in its turn. It starts the items behind it, if their module and connection allow. */
  readonly lease: Leasing = (module, settings, options) => {
    const lease = this.context.inputs.services.connections.lease(settings, options);
    const end = Math.min(this.#index + this.#size, this.loop.items.length);
    const count = module.overlaps ? end - this.#index - 1 : 0;
    const pipeline = count > 0 ? lease.pipeline?.(this.#pace, (dropped) => this.#startLast(dropped)) : undefined;
    if (!pipeline) return lease;
    const leader = pipeline.add();
    this.#group = { pipeline, module, settings, end, current: leader, followers: [], stood: 1 };
    this.#startLast(count);
    return leader.lease(options);
  };

  /** Call it when the loop ends, however it does. */
  async close(): Promise<void> {
    const group = this.#group;
    this.#group = undefined;
    await group?.pipeline.close();
  }

  async #nextOf(group: Group): Promise<Follower | undefined> {
    group.current.end();
    const follower = group.followers.shift();
    if (follower && (await follower.slot.stands)) {
      group.stood++;
      group.current = follower.slot;
      return follower;
    }
    if (this.#size > 0) this.#size = Math.min(LARGEST_GROUP, 4 * Math.max(group.stood, this.#stoodBefore));
    this.#stoodBefore = group.stood;
    await this.close();
    this.#pace = group.pipeline.pace;
    return undefined;
  }

  /** Starts the group's last items, in the place of any earlier start of theirs. */
  #startLast(count: number): void {
    if (!this.#group) return;
    const { pipeline, module, settings, end, followers } = this.#group;
    const started = this.loop.items.slice(end - count, end).map((item, offset) => {
      const slot = pipeline.add();
      const variables = loopVariables(this.loop, item, end - count + offset);
      return this.#start(slot, this.#earlyContext(variables, onlyFor(module, settings, slot)));
    });
    followers.splice(-count, count, ...started);
  }

  #start(slot: LoopSlot, context: TaskContext): Follower {
    const attempt = this.attemptEarly(context);
    attempt.then(
      () => slot.end(),
      (error: unknown) => {
        // The later items are likely to need the same, so no more are started.
        if (error instanceof Unknown) this.#size = 0;
        slot.fail();
      },
    );
    return { slot, attempt };
  }

  #earlyContext(variables: Bindings, lease: Leasing): TaskContext {
    const { inputs, own: shared } = this.context;
    const { task, services } = inputs;
    const own = new Map([...shared, ...variables]);
    for (const name of [registerName(task), '_task']) if (name !== undefined) own.set(name, NOT_YET);
    const templar = services.templar.withoutLookups();
    const context = createContext({ ...inputs, services: { ...services, templar } }, own);
    return { ...context, loop: this.#soFar && { ...this.#soFar, lease } };
  }
}

/** A follower gets its slot only if it is for the same module and connection as its leader. */
function onlyFor(module: Module, settings: ConnectionSettings, slot: LoopSlot): Leasing {
  return (ownModule, ownSettings, options) => {
    if (ownModule === module && isDeepStrictEqual(ownSettings, settings)) return slot.lease(options);
    throw new Unknown({ title: 'another connection or module' });
  };
}

/** The result of the item before, which an early item cannot have. */
const NOT_YET: Binding = {
  trusted: false,
  get value(): never {
    throw new Unknown({ title: 'an earlier item' });
  },
};
