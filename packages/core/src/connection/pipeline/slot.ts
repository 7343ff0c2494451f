import { type Deferred, deferred, ignore } from '../../concurrency/promises.ts';
import type { Lease, LeaseOptions, LoopSlot } from '../api.ts';
import { type ShellAccess, ShellHost } from '../shell/host.ts';
import type { Reply, Request, Written } from '../shell/request.ts';
import type { EarlyRead } from './guards.ts';

/** What a pipeline needs of the one lease that its items share. */
export interface SharedLease extends ShellAccess, Pick<Lease, 'raw' | 'release'> {
  readonly hasShell: boolean;
  /** Starts to get its shell, as its first request would. */
  seekShell(): void;
  mayChangeLogin(request: Request): boolean;
  /** Higher than any that this machine's shells have been given. */
  nextTicket(): number;
}

/** A request that an item has made, and that has not gone to the host yet. */
export interface Held {
  readonly request: Request;
  readonly outcome: Deferred<Reply>;
}

/** What the requests of a dropped item are rejected with. Nobody reads what its module makes of that. */
export class Dropped extends Error {}

/**
 * - `early`: items before it may still change things, so it may only read.
 * - `queued`: its requests go to the host, which will serve them only if it admits the item.
 * - `admitted`: all that it has read still holds, and it goes on as if it had started in its turn.
 * - `dropped`: it has changed nothing, and never will.
 */
type State = 'early' | 'queued' | 'admitted' | 'dropped';

/** One item's place in a pipeline. */
export class Slot implements LoopSlot {
  state: State = 'early';
  readonly held: Held[] = [];
  readonly earlyReads: EarlyRead[] = [];
  /** How many changes the pipeline had sent when the item first read. */
  changesSeen = Number.POSITIVE_INFINITY;
  /** The write from which its reads were foreseen, if they were. */
  foreseenFrom: Written | undefined;
  /** It has asked for a file's content. */
  hasOpened = false;
  /** What the host knows it by. */
  ticket = 0;
  /** How many changes it has sent. */
  changes = 0;
  /** Its one change, while that is believed to be its last. */
  last: { readonly request: Request; hasAnswered: boolean } | undefined;
  hasEnded = false;
  readonly ended = deferred();
  readonly verdict = deferred<boolean>();

  constructor(
    private readonly shared: SharedLease,
    /** Tells the pipeline that there is something new. */
    private readonly wake: () => void,
  ) {}

  get stands(): Promise<boolean> {
    return this.verdict.promise;
  }

  /** It will ask for no further change, so the next item's may be queued behind it. */
  get isClosed(): boolean {
    return this.state !== 'early' && (this.hasEnded || this.last !== undefined);
  }

  /** The host may yet refuse it, or its change may yet fail. */
  get isInDoubt(): boolean {
    return this.state === 'queued' || this.last?.hasAnswered === false;
  }

  lease({ environment }: Pick<LeaseOptions, 'environment'>): Lease {
    const { shared } = this;
    const host = new ShellHost({
      environment,
      send: (request) => this.#hold(request),
      scratchFolders: () => shared.scratchFolders(),
      identity: () => shared.identity(),
      outlivesTask: () => shared.outlivesTask(),
      takeTurn: () => shared.takeTurn(),
      connect: (...args) => this.#inTurn().then(() => shared.connect(...args)),
    });
    return {
      host,
      raw: (...args) => this.#inTurn().then(() => shared.raw(...args)),
      release: () => host.tidy().catch(ignore),
    };
  }

  end(): void {
    this.hasEnded = true;
    this.ended.resolve();
    this.wake();
  }

  fail(): void {
    if (this.state === 'early') this.drop();
  }

  drop(): void {
    this.state = 'dropped';
    this.verdict.resolve(false);
    for (const { outcome } of this.held.splice(0)) outcome.reject(new Dropped());
  }

  #hold(request: Request): Promise<Reply> {
    if (this.state === 'dropped') return Promise.reject(new Dropped());
    const outcome = deferred<Reply>();
    this.held.push({ request, outcome });
    this.hasOpened ||= request.read?.opens === true;
    this.shared.seekShell();
    this.wake();
    return outcome.promise;
  }

  /** What does not go through the shell waits as a change would. */
  #inTurn(): Promise<unknown> {
    return this.#hold({ script: 'true' });
  }
}
