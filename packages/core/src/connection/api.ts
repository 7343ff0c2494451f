import type { CommandResult, Host } from './host.ts';
import type { ConnectionSettings } from './settings.ts';
import type { Prefetch } from './shell/prefetch.ts';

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
  /** For an item of a loop whose reads may be asked for ahead. */
  readonly prefetch?: Prefetch | undefined;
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
}

/** The open connections and shells of one run. */
export interface Connections {
  lease(settings: ConnectionSettings, options: LeaseOptions): Lease;
  /** Closes the connections of this login, so that the next call logs in afresh. */
  reset(settings: ConnectionSettings): Promise<void>;
  close(): Promise<void>;
}
