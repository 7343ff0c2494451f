import { afterThisTick, ignore } from '../../concurrency/promises.ts';
import type { LoopPipeline, Pace, StartAgain } from '../api.ts';
import { remembered } from '../remembered.ts';
import type { Reply, Request } from '../shell/request.ts';
import { describesOwnChange, spares } from './descriptions.ts';
import { Foresight } from './foresight.ts';
import { asEarly, type EarlyRead, guardsOf, isHarmless } from './guards.ts';
import { allowsReadsBehind, paceAfter, slower } from './pace.ts';
import { Dropped, type Held, type SharedLease, Slot } from './slot.ts';

/**
 * Lets several items of a loop share their round trips, and gives each the answers that it would have had in its turn.
 *
 * Their modules run side by side, and their requests are sent in the order of the items:
 *
 * - An item may read at any time. If a change has been sent since, a guard on the host checks that the answer still holds.
 *   Reads of a file that the item before has written are answered from that write (`foresight.ts`), and guarded too.
 * - An item may change something once each before it has ended, or has sent the change that it calls its last. The host
 *   starts it only if those have succeeded (`queue.sh`).
 *
 * An item whose reads no longer hold, or that the host does not admit, is dropped with all after it. None of them has
 * changed anything, so they can be run again.
 */
export class Pipeline implements LoopPipeline {
  readonly #slots: Slot[] = [];
  #changes = 0;
  /** The count of changes after the latest one whose effect a guard might miss. */
  #unguarded = 0;
  #loginMayDiffer = false;
  /** The reads that have been sent in this tick since the last change, by their scripts. */
  readonly #reads = new Map<string, Promise<Reply>>();
  readonly #foresight = new Foresight();
  /** Descriptions of what has been written or made wait for the end of the tick (`descriptions.ts`). */
  readonly #postponed: (readonly [Slot, Held])[] = [];
  #hasFailedChange = false;
  #lastReply: Promise<unknown> | undefined;
  #isAwake = false;

  constructor(
    private readonly lease: SharedLease,
    public pace: Pace,
    private startAgain?: StartAgain,
  ) {}

  add(): Slot {
    const slot = new Slot(this.lease, () => this.#wake());
    if (this.#slots.push(slot) === 1) this.#confirm(slot);
    return slot;
  }

  async close(): Promise<void> {
    // Items that were dropped behind a failure say nothing against the pace.
    if (!this.#hasFailedChange && this.#slots.some(({ state }) => state === 'dropped')) this.pace = slower(this.pace);
    for (const slot of this.#slots) if (!slot.hasEnded) slot.drop();
    await this.#lastReply;
    await this.lease.release();
  }

  #wake(): void {
    if (this.#isAwake) return;
    this.#isAwake = true;
    afterThisTick(() => {
      this.#isAwake = false;
      this.#advance();
      this.#sendPostponed();
    });
  }

  /** Sends all that may be sent now. */
  #advance(): void {
    let [mayRead, mayChange] = [true, true];
    let before: Slot | undefined;
    this.#reads.clear();
    for (const slot of this.#slots) {
      if (slot.state === 'early' && mayChange) this.#foreseeReads(slot);
      if (slot.state === 'early' && mayRead) this.#sendEarlyReads(slot);
      if (slot.state === 'early' && mayChange && isReady(slot)) this.#admit(slot, before);
      if (slot.state === 'dropped') return;
      if (slot.state !== 'early') this.#sendHeld(slot);
      // A host that cannot be reached is tried afresh for each item.
      if (!this.lease.hasShell && !slot.hasEnded) return;
      this.pace = paceAfter(slot, this.pace);
      mayChange &&= slot.isClosed;
      mayRead &&= allowsReadsBehind(slot, this.pace);
      before = slot;
    }
  }

  /** Only for the item that may change things next, so that no other write comes between. */
  #foreseeReads(slot: Slot): void {
    if (slot.earlyReads.length > 0) return;
    const answers = this.#foresight.foresee(slot.held.map(({ request }) => request));
    if (!answers) return;
    slot.foreseenFrom = this.#foresight.written;
    slot.earlyReads.push(...answers);
    for (const { reply } of answers) slot.held.shift()?.outcome.resolve(reply);
  }

  #sendEarlyReads(slot: Slot): void {
    const count = slot.held.findIndex(({ request }) => !isHarmless(request));
    for (const { request, outcome } of slot.held.splice(0, count < 0 ? slot.held.length : count)) {
      const early: EarlyRead = { request, reply: undefined };
      slot.earlyReads.push(early);
      slot.changesSeen = Math.min(slot.changesSeen, this.#changes);
      this.#sendOrShare(asEarly(request))
        .then((reply) => {
          if (reply.messages.has('declined')) throw new Dropped();
          early.reply = reply;
          outcome.resolve(reply);
          this.#wake();
        })
        .catch((error: unknown) => {
          slot.drop();
          outcome.reject(error);
        });
    }
  }

  /** Lets an item go on from reading to changing or ending, at once if there is nothing to check. */
  #admit(slot: Slot, before: Slot | undefined): void {
    const guards = this.#guardsFor(slot);
    if (!guards) {
      this.#dropOutdated(slot, before);
      return;
    }
    const checks = [...(this.#loginMayDiffer ? ['_u_login_is_same'] : []), ...guards];
    if (checks.length === 0 && !before?.isInDoubt) {
      this.#confirm(slot, before);
      return;
    }
    this.#loginMayDiffer = false;
    slot.state = 'queued';
    slot.ticket = this.lease.nextTicket();
    const first = before?.isInDoubt ? `_u_follows ${before.ticket}` : '_u_open_queue';
    const script = [first, ...checks, `_u_admit ${slot.ticket}`].join(' && ');
    this.#send({ script, isQuiet: true, isQueued: true }).then(
      ({ status }) => (status === 0 ? this.#confirm(slot, before) : slot.drop()),
      // The connection is lost. A change may have started, and so is never sent again.
      () =>
        this.#slots.slice(this.#slots.indexOf(slot)).some(({ changes }) => changes > 0)
          ? this.#confirm(slot, before)
          : slot.drop(),
    );
  }

  /** The items start again only once in a pipeline, which bounds the work that is wasted. */
  #dropOutdated(slot: Slot, before: Slot | undefined): void {
    const { startAgain } = this;
    slot.drop();
    if (!startAgain || !before?.isInDoubt || before.hasEnded) return;
    const dropped = this.#slots.splice(this.#slots.indexOf(slot));
    for (const each of dropped) each.drop();
    this.startAgain = undefined;
    this.pace = slower(this.pace);
    startAgain(dropped.length);
  }

  /** What the host must check before the item goes on. Undefined if no check can show that its reads still hold. */
  #guardsFor({ changesSeen, earlyReads, foreseenFrom }: Slot): string[] | undefined {
    const { written } = this.#foresight;
    if (foreseenFrom) return foreseenFrom === written ? earlyReads.flatMap(({ guard }) => guard ?? []) : undefined;
    if (changesSeen < this.#unguarded) return undefined;
    return changesSeen < this.#changes ? guardsOf(earlyReads, written?.path) : [];
  }

  /** The item hears of it only when the one before has ended, so that their times are in order. */
  #confirm(slot: Slot, before?: Slot): void {
    if (slot.state === 'dropped') return;
    slot.state = 'admitted';
    void Promise.resolve(before?.ended.promise).then(() => slot.verdict.resolve(true));
  }

  #sendHeld(slot: Slot): void {
    for (const held of slot.held.splice(0)) {
      const isHarmful = this.#postponed.some(([earlier]) => !spares(slot, held.request, earlier.last?.request));
      if (isHarmful) this.#sendPostponed();
      if (describesOwnChange(slot, held.request)) this.#postponed.push([slot, held]);
      else this.#sendInTurn(slot, held, slot.state === 'queued');
    }
  }

  #sendPostponed(): void {
    for (const [slot, held] of this.#postponed.splice(0)) this.#sendInTurn(slot, held, false);
  }

  #sendInTurn(slot: Slot, { request, outcome }: Held, isQueued: boolean): void {
    const made = request.readOnly ? request : this.#noteChange(slot, request);
    const reply = isQueued ? this.#send(onlyIfAdmitted(made, slot)) : this.#sendOrShare(made);
    const { last } = slot;
    if (last?.request === request) reply.then((answer) => this.#onLastAnswered(slot, answer), ignore);
    slot.stands
      .then((stands) => {
        if (!stands) throw new Dropped();
        if (isQueued) request.onStart?.();
        return reply;
      })
      .then(outcome.resolve, outcome.reject);
  }

  /** Gives the request as it is to be sent. A last change tells the items behind it whether it has succeeded. */
  #noteChange(slot: Slot, request: Request): Request {
    const isLast = request.isLast === true && slot.changes === 0;
    slot.changes++;
    slot.last = isLast ? { request, hasAnswered: false } : undefined;
    this.#changes++;
    this.#reads.clear();
    this.#foresight.written = isLast ? request.writes : undefined;
    if (!isLast || !request.showsInStat) this.#unguarded = this.#changes;
    this.#loginMayDiffer ||= this.lease.mayChangeLogin(request);
    if (!isLast) return request;
    const opening = slot.state === 'queued' ? '_u_cleared=' : '_u_cleared=; _u_open_queue';
    slot.ticket ||= this.lease.nextTicket();
    return { ...request, alone: false, script: `${opening}; { ${request.script}\n} && _u_cleared=${slot.ticket}` };
  }

  /** A module may answer a failure with other changes. */
  #onLastAnswered(slot: Slot, { status }: Reply): void {
    if (status !== 0) {
      slot.last = this.#foresight.written = undefined;
      this.#hasFailedChange ||= slot.state !== 'dropped';
    }
    if (slot.last) slot.last.hasAnswered = true;
    this.#wake();
  }

  /** Items often ask the same, such as whether SELinux is on, or what is in the one file that they all edit. */
  #sendOrShare(request: Request): Promise<Reply> {
    if (!request.read || !isHarmless(request)) return this.#send(request);
    return remembered(this.#reads, request.script, () => {
      const reply = this.#send(request);
      reply.then((answer) => this.#foresight.learn(request, answer), ignore);
      return reply;
    });
  }

  #send(request: Request): Promise<Reply> {
    const reply = this.lease.send(request);
    this.#lastReply = reply.catch(() => {
      for (const slot of this.#slots) slot.fail();
    });
    return reply;
  }
}

/** It has all the answers to its early reads, and has ended or waits to do more than read. */
function isReady({ earlyReads, held, hasEnded }: Slot): boolean {
  return (hasEnded || held.some(({ request }) => !isHarmless(request))) && earlyReads.every(({ reply }) => reply);
}

function onlyIfAdmitted(request: Request, { ticket }: Slot): Request {
  return { ...request, read: undefined, script: `if _u_admitted ${ticket}; then ${request.script}\nelse false; fi` };
}
