import type { CommandResult, Host } from './host.ts';
import type { ConnectionSettings } from './settings.ts';

export interface ConnectionEnvironment {
  /** The controller's environment: HOME, SSH_AUTH_SOCK, UNDERSTUDY_SSH and so on. */
  readonly environment: Readonly<Record<string, string | undefined>>;
  /** Asks on the terminal for a key's passphrase or whether to trust a host. Absent without a terminal. */
  readonly ask?: ((question: string, options: { readonly echo: boolean }) => Promise<string>) | undefined;
  /** A line for `-vvv`. */
  debug(address: string, message: string): void;
  warn(message: string): void;
  /** Called for each batch of requests that goes to a host's shell, so that tests can count them. */
  readonly onRoundTrip?: ((address: string) => void) | undefined;
}

export interface LeaseOptions {
  /** The task's `environment` keyword. */
  readonly environment: Readonly<Record<string, string>>;
  /** Where commands of the local connection start. */
  readonly localDirectory: string;
  /** Aborting it (a timeout, Ctrl-C) ends what is running and rejects what is waiting. */
  readonly signal?: AbortSignal | undefined;
}

/** One task's use of a host. Nothing connects until the first call, which may throw `unreachable` or `become`. */
export interface Lease {
  readonly host: Host;
  /** Gives shell text to the login shell, or under become to `executable`: Ansible's `raw`. */
  raw(command: string, options?: { readonly executable?: string | undefined }): Promise<CommandResult>;
  /** Removes the scratch folder and hands the shell back. Never rejects. */
  release(): Promise<void>;
  /** Turns it into a lease that several items of a loop share. Undefined where they cannot, or would gain nothing. */
  pipeline?(pace: Pace, startAgain?: StartAgain): LoopPipeline | undefined;
}

/**
 * Told that a pipeline's last `count` items have been dropped, since a change that is still under way has outdated their reads.
 * If they are added again at once, they can share that change's round trip.
 */
export type StartAgain = (count: number) => void;

/**
 * When an item's first reads are sent. The earlier that is, the likelier that they are wasted.
 *
 * - `at once`: together with those of the items before it.
 * - `behind a change`: once the item before it has sent a change, or has ended.
 * - `in turn`: once the item before it has sent its last change, or has ended.
 */
export type Pace = 'at once' | 'behind a change' | 'in turn';

/** Items of a loop that use one shell together, with the results that each would have had in its turn. */
export interface LoopPipeline {
  /** It quickens as the items show that they allow it. Once closed, it is the pace for the loop's next pipeline. */
  readonly pace: Pace;
  /** A place for the next item. The first is for the item whose turn it is. */
  add(): LoopSlot;
  /** Drops the items that have not ended, and releases the lease. */
  close(): Promise<void>;
}

export interface LoopSlot {
  /** False if the item was dropped: it has changed nothing, what its module made of that is void, and it must run again. */
  readonly stands: Promise<boolean>;
  lease(options: Pick<LeaseOptions, 'environment'>): Lease;
  /** The item needs nothing more of the host, and the loop will go on after it. */
  end(): void;
  /** The item has met an error. It is dropped, unless it may have changed something. */
  fail(): void;
}

/** The open connections and shells of one run. */
export interface Connections {
  lease(settings: ConnectionSettings, options: LeaseOptions): Lease;
  /** Closes the connections of this login, so that the next call logs in afresh. */
  reset(settings: ConnectionSettings): Promise<void>;
  close(): Promise<void>;
}
