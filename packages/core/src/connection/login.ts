import type { Duplex } from 'node:stream';
import { within } from '../concurrency/deadline.ts';
import { deferred, ignore, unlessAborted } from '../concurrency/promises.ts';
import { UnderstudyError } from '../errors/error.ts';
import type { ConnectionEnvironment } from './api.ts';
import {
  becomeFailure,
  commandLine,
  Escalation,
  prefersTerminal,
  TerminalRequired,
  unpromptedCommand,
} from './become.ts';
import type { CommandResult, Identity } from './host.ts';
import type { Machine } from './machine.ts';
import { Output, outputLimitError } from './output.ts';
import { relay } from './relay.ts';
import { remembered } from './remembered.ts';
import type { BecomeSettings, ConnectionSettings } from './settings.ts';
import { parseIdentity } from './shell/parse.ts';
import { type Request, ShellEnded } from './shell/request.ts';
import { Shell } from './shell/shell.ts';
import { TerminalWrapping } from './shell/terminal.ts';
import { type HostProcess, sshFailure, type Transport } from './transport.ts';

/** A shell that has been idle for longer must answer a probe before it is trusted with a command. */
const TRUSTED_IDLE_MS = 2000;
/** Ansible gives become this much more than the connection's timeout. */
const BECOME_GRACE_SECONDS = 2;

export const CHECK_LOGIN: Request = { script: '_u_check_login', isQuiet: true };

/** A running shell, with what is known of it. */
export interface OpenShell {
  readonly shell: Shell;
  readonly identity: Identity;
  readonly become: BecomeSettings | undefined;
  idleSince: number;
  /** When it last compared the login files, by the clock and by its machine's count of changes. */
  checked: { readonly time: number; readonly changes: number };
}

/** One user's connection to one host, and the shells that run over it. */
export class Login {
  readonly #idle = new Map<string, OpenShell[]>();
  readonly #shells = new Set<Shell>();
  #needsTerminal = false;
  #closed = false;

  constructor(
    private readonly transport: Transport,
    private readonly settings: ConnectionSettings,
    private readonly environment: ConnectionEnvironment,
    private readonly machine: Machine,
  ) {}

  /** An idle shell that is known to be alive, or else a new one. */
  async take(become: BecomeSettings | undefined): Promise<OpenShell> {
    const idle = this.#idleShells(become);
    for (let open = idle.pop(); open; open = idle.pop()) {
      if (!open.shell.usable) continue;
      if (performance.now() - open.idleSince < TRUSTED_IDLE_MS || (await this.#answers(open))) return open;
    }
    return this.#withTerminalIfNeeded(become, (terminal) => this.#open(become, terminal));
  }

  async giveBack(open: OpenShell): Promise<void> {
    const { become, shell } = open;
    if (!isKept(open) || !shell.usable || this.#closed) return shell.close();
    open.idleSince = performance.now();
    this.#idleShells(become).push(open);
  }

  /** Runs shell text in a session of its own, with a terminal where Ansible would have one. */
  async raw(
    command: string,
    shell: string | undefined,
    become: BecomeSettings | undefined,
    signal?: AbortSignal,
  ): Promise<CommandResult> {
    const terminal = this.transport.hasTerminal;
    const starting = become
      ? this.#escalate(
          become,
          (escalation) => escalation.command(shell ?? this.settings.shellExecutable, command),
          terminal,
        )
      : this.transport.start(shell ? commandLine([shell, '-c', command]) : command, { terminal });
    try {
      return await unlessAborted(
        starting.then((process) => this.#collect(process, terminal)),
        signal,
      );
    } catch (error) {
      if (!(shell && error instanceof UnderstudyError && error.code === 'become')) throw error;
      // Ansible has that shell start the method of become, so the lack of it is the command's own result.
      const alone = await this.raw(':', shell, undefined, signal);
      if (alone.rc === 0) throw error;
      return alone;
    } finally {
      starting.then((process) => process.close(), ignore);
    }
  }

  async connect(address: string, port: number): Promise<Duplex> {
    return (await this.transport.forward?.(address, port)) ?? relay(this.transport, address, port);
  }

  /** Like `close`, for the end of a run. Nothing follows that a shell could get in the way of, so idle ones are not waited for. */
  leave(): Promise<void> {
    // A process on this machine is a child, and must not outlast the run.
    if (this.settings.type === 'ssh') for (const { shell } of this.#allIdle()) shell.abandon();
    return this.close();
  }

  async close(): Promise<void> {
    this.#closed = true;
    // One that is being stopped, as for endless output, needs another to signal it, which must not be closed first.
    await Promise.all([...this.#shells].filter(({ usable }) => !usable).map((shell) => shell.close()));
    await Promise.all([...this.#shells].map((shell) => shell.close()));
    await this.transport.close();
  }

  #allIdle(): OpenShell[] {
    return [...this.#idle.values()].flat();
  }

  #idleShells(become: BecomeSettings | undefined): OpenShell[] {
    return remembered(this.#idle, JSON.stringify(become ?? null), () => []);
  }

  /**
   * The probe is the check of the login, which is due as well. A host that answers nothing has lost all its shells, so
   * the connection is dropped with them.
   */
  async #answers(open: OpenShell): Promise<boolean> {
    const { shell } = open;
    open.checked = { time: performance.now(), changes: this.machine.changes };
    const probe = shell.send(CHECK_LOGIN).then(
      () => 'answered',
      () => 'ended',
    );
    const outcome = await within(this.settings.timeout * 1000, probe, () => 'silent');
    if (outcome === 'silent') {
      for (const each of [open, ...this.#allIdle()]) each.shell.abandon();
      await this.transport.close();
    }
    return outcome === 'answered';
  }

  async #withTerminalIfNeeded<T>(
    become: BecomeSettings | undefined,
    work: (terminal: boolean) => Promise<T>,
  ): Promise<T> {
    const possible = become !== undefined && this.transport.hasTerminal;
    const terminal = possible && (this.#needsTerminal || prefersTerminal(become));
    try {
      return await work(terminal);
    } catch (error) {
      if (!(error instanceof TerminalRequired) || terminal || !possible) throw error;
      this.#needsTerminal = true;
      return work(true);
    }
  }

  async #open(become: BecomeSettings | undefined, terminal: boolean): Promise<OpenShell> {
    const { address } = this.settings;
    this.environment.debug(
      address,
      `starting a shell${become ? ` as ${become.user}` : ''}${terminal ? ' on a terminal' : ''}`,
    );
    const { changes } = this.machine;
    const process = await this.#startShell(become, terminal);
    const shell = new Shell(process, {
      onRoundTrip: () => this.environment.onRoundTrip?.(address),
      signal: (name, pid, reach) => this.#fromAnotherShell(become, `_u_signal_${reach} ${name} ${pid}`),
      lost: (ending) => this.#explain(ending, become),
    });
    this.#shells.add(shell);
    void process.ended.then(() => this.#shells.delete(shell));
    const greeting = shell.send({ script: `_u_identify; _u_remember_login ${become ? 'yes' : "''"}` });
    const seconds = this.settings.timeout + BECOME_GRACE_SECONDS;
    const reply = await (become ? within(seconds * 1000, greeting, () => timeOut(shell, seconds)) : greeting);
    const time = performance.now();
    return { shell, identity: parseIdentity(reply), become, idleSince: time, checked: { time, changes } };
  }

  async #startShell(become: BecomeSettings | undefined, terminal: boolean): Promise<HostProcess> {
    const shell = this.settings.shellExecutable;
    const plain = commandLine([shell]);
    if (!become) return this.transport.start(`exec ${plain}`);
    if (terminal) {
      const wrapping = new TerminalWrapping();
      const command = (escalation: Escalation): string =>
        escalation.command(shell, wrapping.command(plain), wrapping.preparation);
      return wrapping.unwrap(await this.#escalate(become, command, true));
    }
    const unprompted = unpromptedCommand(become, [shell]);
    if (unprompted) this.environment.debug(this.settings.address, `EXEC ${unprompted}`);
    if (unprompted) return this.transport.start(`exec ${unprompted}`);
    return this.#escalate(become, (escalation) => escalation.command(shell, `exec ${plain}`), false);
  }

  async #escalate(
    become: BecomeSettings,
    command: (escalation: Escalation) => string,
    terminal: boolean,
  ): Promise<HostProcess> {
    const escalation = new Escalation(become);
    const process = await this.transport.start(command(escalation), { terminal });
    try {
      const ending = await escalation.negotiate(process, this.settings.timeout + BECOME_GRACE_SECONDS);
      if (ending) throw this.#explain(ending, become);
      return process;
    } catch (error) {
      process.close();
      throw error;
    }
  }

  async #fromAnotherShell(become: BecomeSettings | undefined, script: string): Promise<void> {
    const open = await this.take(become);
    await open.shell.send({ script });
    await this.giveBack(open);
  }

  async #collect(process: HostProcess, terminal: boolean): Promise<CommandResult> {
    const output = new Output();
    const overflow = deferred<never>();
    for (const name of ['stdout', 'stderr'] as const) {
      process[name]
        .on('data', (chunk: Buffer) => output.add(chunk, name) || overflow.reject(outputLimitError()))
        .resume();
    }
    if (!terminal) process.stdin.end();
    const rc = await Promise.race([process.ended, overflow.promise]);
    // ssh keeps 255 for its own failures, so Ansible takes it for one.
    if (rc === undefined || (rc === 255 && this.settings.type === 'ssh')) {
      throw this.#explain(new ShellEnded(undefined, output.text('stderr').trim(), true), undefined);
    }
    return output.result(rc);
  }

  #explain({ rc, said, started }: ShellEnded, become: BecomeSettings | undefined): UnderstudyError {
    const { type, address } = this.settings;
    if (become && !started && rc !== undefined) return becomeFailure(become, said);
    if (rc === undefined && type === 'ssh')
      return sshFailure(started || !said ? `Connection to ${address} closed.` : said);
    const what = started ? `The shell on ${address} ended unexpectedly` : `No shell could be started on ${address}`;
    return new UnderstudyError('unreachable', said ? `${what}: ${said}` : what);
  }
}

function timeOut(shell: Shell, seconds: number): never {
  shell.abandon();
  throw new UnderstudyError('become', `Timeout (${seconds}s) waiting for privilege escalation prompt: `);
}

/** The login's shell and root's outlive their task. Any other user's would get in the way of usermod and userdel. */
export function isKept({ become, identity }: OpenShell): boolean {
  return !become || (identity.uid === 0 && !become.perTask);
}
