import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { within } from '../../concurrency/deadline.ts';
import { deferred, ignore } from '../../concurrency/promises.ts';
import type { Semaphore } from '../../concurrency/semaphore.ts';
import { messageOf } from '../../errors/error.ts';
import { deafToInterrupt, type Environment, startChild } from '../local/child.ts';
import type { ConnectionSettings } from '../settings.ts';
import { type HostProcess, type StartOptions, sshFailure, type Transport } from '../transport.ts';
import { passwordHelper, sshOptions } from './command.ts';
import { withRetries } from './retries.ts';

/** The exit code with which ssh reports a failure of its own. */
const SSH_FAILED = 255;
const READY = 'understudy-ready';
/** A socket's path may have about 100 bytes, and ssh adds to ours. */
const LONGEST_FOLDER = 50;
/** ssh takes a terminal's modes from its own input. That is a pipe here, and a terminal under Ansible. */
const LINE_ENDS = 'stty opost onlcr';
const CLOSING_MS = 1000;

interface Master {
  readonly process: HostProcess;
  readonly socket: string;
  readonly environment: Environment;
}

/**
 * The system's `ssh`. One process holds the connection, and each shell is a session through it. That
 * process runs `cat` on our pipe, so it ends when we do, however we end.
 */
export class OpenSshTransport implements Transport {
  readonly hasTerminal = true;
  #master: Promise<Master> | undefined;
  #life = new AbortController();

  constructor(
    private readonly settings: ConnectionSettings,
    private readonly environment: Environment,
    private readonly handshakes: Semaphore,
  ) {}

  async start(command: string, { terminal }: StartOptions = {}): Promise<HostProcess> {
    const { socket, environment } = await this.#connected();
    const options = ['-o', 'ControlMaster=no', '-o', 'LogLevel=ERROR', '-e', 'none', terminal ? '-tt' : '-T'];
    // If sshd allows the connection no more sessions, ssh makes another by itself.
    return this.#ssh(socket, options, terminal ? `${LINE_ENDS}; ${command}` : command, environment, true);
  }

  async close(): Promise<void> {
    const [life, connecting] = [this.#life, this.#master];
    [this.#life, this.#master] = [new AbortController(), undefined];
    life.abort(sshFailure('The connection was closed.'));
    const master = await connecting?.catch(ignore);
    if (master) await within(CLOSING_MS, master.process.ended, ignore);
    master?.process.close();
  }

  async #connected(): Promise<Master> {
    const known = this.#master;
    const master = await known;
    // ssh removes its socket as it ends, which shows sooner than its exit does.
    if (master && existsSync(master.socket)) return master;
    if (this.#master && this.#master !== known) return this.#master;
    const { signal } = this.#life;
    const connect = (): Promise<Master> => this.handshakes.use(() => this.#connect(signal));
    const connecting = withRetries(this.settings.retries, signal, connect, (error) =>
      /Permission denied|Host key/.test(messageOf(error)),
    );
    connecting.catch(() => {
      if (this.#master === connecting) this.#master = undefined;
    });
    this.#master = connecting;
    return connecting;
  }

  async #connect(signal: AbortSignal): Promise<Master> {
    signal.throwIfAborted();
    const folder = mkdtempSync(join(tmpdir().length > LONGEST_FOLDER ? '/tmp' : tmpdir(), 'understudy-'));
    const remove = (): void => rmSync(folder, { recursive: true, force: true });
    const socket = join(folder, 'ssh');
    try {
      const environment = this.#withPassword(folder);
      const options = ['-o', 'ControlMaster=yes', '-o', 'ControlPersist=no', '-T'];
      const process = await this.#ssh(socket, options, `echo ${READY}; exec cat`, environment, false);
      const hangUp = (): void => process.close();
      signal.addEventListener('abort', hangUp, { once: true });
      void process.ended.then(() => signal.removeEventListener('abort', hangUp)).then(remove);
      await ready(process);
      return { process, socket, environment };
    } catch (error) {
      remove();
      throw error;
    }
  }

  #withPassword(folder: string): Environment {
    if (!this.settings.password) return this.environment;
    const helper = passwordHelper(folder, this.settings.password);
    writeFileSync(helper.path, helper.content, { mode: 0o700 });
    return { ...this.environment, ...helper.environment };
  }

  #ssh(
    socket: string,
    options: string[],
    command: string,
    environment: Environment,
    detached: boolean,
  ): Promise<HostProcess> {
    const { sshExecutable, address } = this.settings;
    const argv = [sshExecutable, ...options, ...sshOptions(this.settings), '-S', socket, '--', address, command];
    return startChild(detached ? argv : deafToInterrupt(argv), { environment, detached, lostCode: SSH_FAILED }).catch(
      (error: unknown) => {
        throw sshFailure(`${sshExecutable} cannot be started: ${messageOf(error)}`);
      },
    );
  }
}

function ready({ stdout, stderr, ended }: HostProcess): Promise<void> {
  const outcome = deferred();
  const heard = { stdout: '', stderr: '' };
  stdout.on('data', (chunk) => {
    heard.stdout = heard.stdout.slice(-2000) + chunk;
    if (heard.stdout.includes(READY)) outcome.resolve();
  });
  stderr.on('data', (chunk) => {
    heard.stderr = heard.stderr.slice(-4000) + chunk;
  });
  void ended.then(() => outcome.reject(sshFailure((heard.stderr || heard.stdout).trim())));
  return outcome.promise;
}
