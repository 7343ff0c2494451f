import type { Duplex } from 'node:stream';
import { within } from '../concurrency/deadline.ts';
import { ignore, unlessAborted } from '../concurrency/promises.ts';
import { joinPath } from '../values/paths.ts';
import type { Lease, LeaseOptions, LoopPipeline, Pace, StartAgain } from './api.ts';
import type { CommandResult, Identity } from './host.ts';
import { HostError } from './host-error.ts';
import { CHECK_LOGIN, isKept, type Login, type OpenShell } from './login.ts';
import { type Machine, Turn } from './machine.ts';
import { Pipeline } from './pipeline/pipeline.ts';
import type { SharedLease } from './pipeline/slot.ts';
import type { BecomeSettings } from './settings.ts';
import { type ScratchFolders, ShellHost } from './shell/host.ts';
import { type Reply, type Request, Unserved } from './shell/request.ts';

/** Changes that no task made, as by cron or an async job, are noticed after at most this long. */
const LOGIN_CHECK_MS = 1000;

export interface ShellLeaseOptions extends LeaseOptions {
  readonly isLocal: boolean;
  readonly become: BecomeSettings | undefined;
  readonly remoteTmp: string;
  readonly systemTmpdirs: readonly string[];
  readonly machine: Machine;
  /** The present login. It is another after a reset. */
  login(): Promise<Login>;
}

interface Held {
  readonly login: Login;
  readonly open: OpenShell;
  /** Settles when the shell is known to match what a fresh login would give. */
  readonly fresh: Promise<unknown> | undefined;
}

/** One task's use of one shell, which it takes on its first request. */
export class ShellLease implements Lease, SharedLease {
  readonly host: ShellHost = new ShellHost(this);
  readonly #turn: Turn;
  #held: Promise<Held> | undefined;
  #open: OpenShell | undefined;
  #stopped: Promise<unknown> | undefined;

  constructor(private readonly options: ShellLeaseOptions) {
    this.#turn = new Turn(options.machine, options.signal);
  }

  get environment(): Readonly<Record<string, string>> {
    return this.options.environment;
  }

  /** As in Ansible, a user other than root whom a task has become keeps nothing in a home, which may be mounted noexec. */
  async scratchFolders(): Promise<ScratchFolders> {
    const { become, remoteTmp, systemTmpdirs } = this.options;
    const isUnprivileged = become !== undefined && (await this.identity()).uid !== 0;
    return { own: isUnprivileged && !systemTmpdirs.includes(remoteTmp) ? '' : remoteTmp, shared: systemTmpdirs };
  }

  async send(request: Request): Promise<Reply> {
    try {
      return await this.#withShell(({ open }) => open.shell.send(request));
    } finally {
      if (this.mayChangeLogin(request)) this.options.machine.changes++;
    }
  }

  mayChangeLogin({ affectsLogin = false, removes }: Request): boolean {
    // Under become too, a shell starts in the home of the user who logged in.
    return affectsLogin || (removes !== undefined && `${this.#open?.identity.cwd}/`.startsWith(joinPath(removes, '')));
  }

  /** On the controller, an item's change could be to a file that a later item has already taken as its source. */
  pipeline(pace: Pace, startAgain?: StartAgain): LoopPipeline | undefined {
    const { isLocal, become } = this.options;
    return isLocal || become?.perTask ? undefined : new Pipeline(this, pace, startAgain);
  }

  get hasShell(): boolean {
    return this.#open?.shell.usable ?? false;
  }

  seekShell(): void {
    if (!this.#held) this.#withShell(async () => {}).catch(ignore);
  }

  nextTicket(): number {
    return ++this.options.machine.tickets;
  }

  identity(): Promise<Identity> {
    return this.#withShell(async ({ open, fresh }) => {
      await fresh;
      return open.identity;
    });
  }

  outlivesTask(): Promise<boolean> {
    return this.#withShell(async ({ open }) => isKept(open));
  }

  takeTurn(): Promise<void> {
    return this.#turn.take();
  }

  async connect(address: string, port: number, { timeoutMs }: { timeoutMs?: number } = {}): Promise<Duplex> {
    const connecting = this.options.login().then((login) => login.connect(address, port));
    const timeOut = (): never => {
      throw new HostError('ETIMEDOUT', `${address}:${port}`);
    };
    try {
      return await unlessAborted(timeoutMs ? within(timeoutMs, connecting, timeOut) : connecting, this.options.signal);
    } catch (error) {
      connecting.then((stream) => stream.destroy(), ignore);
      throw error;
    }
  }

  async raw(command: string, { executable }: { executable?: string | undefined } = {}): Promise<CommandResult> {
    const { become, signal, machine } = this.options;
    try {
      return await (await this.options.login()).raw(command, executable, become, signal);
    } finally {
      machine.changes++;
    }
  }

  async release(): Promise<void> {
    const { signal } = this.options;
    const held = signal?.aborted ? undefined : await this.#held?.catch(ignore);
    if (held?.open.shell.usable) await this.host.tidy().catch(ignore);
    signal?.removeEventListener('abort', this.#abort);
    this.#held = undefined;
    await (this.#stopped ?? held?.login.giveBack(held.open));
    this.#turn.end();
  }

  /** Only what a shell is known not to have started is tried again. */
  async #withShell<T>(use: (held: Held) => Promise<T>): Promise<T> {
    for (;;) {
      this.options.signal?.throwIfAborted();
      this.#held ??= unlessAborted(this.#take(), this.options.signal);
      const taking = this.#held;
      try {
        return await use(await taking);
      } catch (error) {
        if (this.#held === taking && !this.#open?.shell.usable) this.#held = undefined;
        if (!(error instanceof Unserved)) throw error;
      }
    }
  }

  async #take(): Promise<Held> {
    const { become, signal } = this.options;
    const login = await this.options.login();
    const open = await login.take(become);
    if (signal?.aborted) {
      await login.giveBack(open);
      throw signal.reason;
    }
    this.#open = open;
    signal?.addEventListener('abort', this.#abort, { once: true });
    return { login, open, fresh: this.#checkLogin(open) };
  }

  readonly #abort = (): void => {
    this.#stopped = this.#open?.shell.close(this.options.signal?.reason);
  };

  /** The check leaves with the task's first request, which a stale shell then never reads. */
  #checkLogin(open: OpenShell): Promise<unknown> | undefined {
    const now = { time: performance.now(), changes: this.options.machine.changes };
    const recent = open.checked.changes === now.changes && now.time - open.checked.time < LOGIN_CHECK_MS;
    if (recent) return undefined;
    open.checked = now;
    const check = open.shell.send(CHECK_LOGIN);
    check.catch(ignore);
    return check;
  }
}
