import { setMaxListeners } from 'node:events';
import { constants } from 'node:os';
import type { Duplex } from 'node:stream';
import type { ClientChannel } from 'ssh2';
import { within } from '../../concurrency/deadline.ts';
import { deferred, ignore, unlessAborted } from '../../concurrency/promises.ts';
import type { Semaphore } from '../../concurrency/semaphore.ts';
import { messageOf } from '../../errors/error.ts';
import { drained } from '../drained.ts';
import { fromComplaint, HostError } from '../host-error.ts';
import { asDuplex, type HostProcess, type StartOptions, sshFailure, type Transport } from '../transport.ts';
import { dial, startProxy } from './dial.ts';
import { type Established, type HandshakeContext, handshake, Refusal } from './handshake.ts';
import { withRetries } from './retries.ts';

/** The reason with which sshd refuses a channel that its settings forbid. */
const PROHIBITED = 1;

export interface Ssh2Options extends HandshakeContext {
  readonly retries: number;
  /** Held until the login is complete: sshd drops newcomers while ten others are not yet logged in. */
  readonly handshakes: Semaphore;
  /** The connection to the route's jump host, which other hosts share. */
  readonly jump: Ssh2Transport | undefined;
}

interface Connection extends Established {
  readonly socket: Duplex;
  /** Called when the connection ends, one for each channel. */
  readonly onLoss: Set<() => void>;
  asked: number;
  forwardsAgent: boolean;
}

/** SSH spoken in this process. One connection carries all the shells that sshd allows it, and more open as needed. */
export class Ssh2Transport implements Transport {
  readonly hasTerminal = true;
  readonly #connections: (Promise<Connection> | undefined)[] = [];
  #life = newLife();

  constructor(private readonly options: Ssh2Options) {}

  async start(command: string, { terminal }: StartOptions = {}): Promise<HostProcess> {
    for (let index = 0; ; index++) {
      const connection = await this.#connection(index);
      const first = connection.asked++ === 0;
      try {
        return await this.#exec(connection, command, terminal ?? false);
      } catch (error) {
        if (first || reasonOf(error) === undefined) throw sshFailure(messageOf(error));
      }
    }
  }

  async forward(address: string, port: number): Promise<Duplex | undefined> {
    const { client } = await this.#connection(0);
    try {
      const channel = await new Promise<ClientChannel>((resolve, reject) => {
        client.forwardOut('127.0.0.1', 0, address, port, (error, opened) => (error ? reject(error) : resolve(opened)));
      });
      return asSocket(channel);
    } catch (error) {
      const reason = reasonOf(error);
      if (reason === undefined) throw sshFailure(messageOf(error));
      const cause = messageOf(error).replace(/^.*Channel open failure: /, '');
      // An sshd with forwarding off says no more than this, under either reason.
      if (reason === PROHIBITED || cause === 'open failed' || cause === '') return undefined;
      throw fromComplaint(cause, `${address}:${port}`);
    }
  }

  async close(): Promise<void> {
    const [life, connections] = [this.#life, this.#connections.splice(0)];
    this.#life = newLife();
    for (const connection of connections) connection?.then(({ client }) => client.end(), ignore);
    await new Promise(setImmediate);
    life.abort(sshFailure('The connection was closed.'));
  }

  #connection(index: number): Promise<Connection> {
    const known = this.#connections[index];
    if (known) return known;
    const { signal } = this.#life;
    const connecting = withRetries(
      this.options.retries,
      signal,
      () => this.#connect(signal),
      (error) => error instanceof Refusal,
    );
    const forget = (): void => {
      if (this.#connections[index] === connecting) this.#connections[index] = undefined;
    };
    connecting.then(({ onLoss }) => onLoss.add(forget), forget);
    this.#connections[index] = connecting;
    return connecting;
  }

  #connect(signal: AbortSignal): Promise<Connection> {
    const { route, handshakes, environment } = this.options;
    return handshakes.use(async () => {
      signal.throwIfAborted();
      environment.debug(route.host, `connecting to port ${route.port} as ${route.user}`);
      const { socket, complaint } = await this.#reach(signal);
      const hangUp = (): unknown => socket.destroy();
      signal.addEventListener('abort', hangUp, { once: true });
      socket.once('close', () => signal.removeEventListener('abort', hangUp));
      const established = await handshake(socket, this.options).catch((error: unknown) => {
        throw complaint?.() && !(error instanceof Refusal) ? sshFailure(complaint()) : error;
      });
      const onLoss = new Set<() => void>();
      established.client.once('close', () => {
        for (const tell of onLoss) tell();
      });
      established.client.on('error', hangUp).once('end', hangUp);
      const forwardsAgent = route.forwardAgent && established.trust === 'trusted';
      return { ...established, socket, onLoss, asked: 0, forwardsAgent };
    });
  }

  async #reach(signal: AbortSignal): Promise<{ readonly socket: Duplex; readonly complaint?: () => string }> {
    const { route, jump, environment } = this.options;
    if (route.via && 'command' in route.via) return startProxy(route.via.command, environment.environment);
    if (!jump) return { socket: await dial(route, signal) };
    const seconds = route.timeoutSeconds;
    await jump.#connection(0);
    const forwarding = jump
      .forward(route.host, route.port)
      .catch((error: unknown) => (error instanceof HostError ? error.reason : Promise.reject(error)));
    const socket = await unlessAborted(
      seconds ? within(seconds * 1000, forwarding, () => 'Connection timed out') : forwarding,
      signal,
    );
    if (typeof socket === 'object') return { socket };
    throw sshFailure(
      `The jump host cannot connect to ${route.host} port ${route.port}: ${socket ?? 'administratively prohibited'}`,
    );
  }

  async #exec(connection: Connection, command: string, terminal: boolean): Promise<HostProcess> {
    const { client, onLoss, forwardsAgent } = connection;
    const settings = {
      env: this.options.route.environment,
      agentForward: forwardsAgent,
      pty: terminal && { term: process.env.TERM ?? 'dumb' },
    };
    try {
      return await new Promise((resolve, reject) => {
        client.exec(command, settings, (error, opened) => (error ? reject(error) : resolve(asProcess(opened, onLoss))));
      });
    } catch (error) {
      if (!forwardsAgent || !messageOf(error).includes('agent forwarding')) throw error;
      // ssh goes on without it. The refusal comes before the command is sent.
      connection.forwardsAgent = false;
      return this.#exec(connection, command, terminal);
    }
  }
}

/** Aborting it ends every connection that was started under it. */
function newLife(): AbortController {
  const life = new AbortController();
  setMaxListeners(0, life.signal);
  return life;
}

/** Why sshd refused to open a channel; undefined for any other failure. */
function reasonOf(error: unknown): number | undefined {
  return error instanceof Error && 'reason' in error && typeof error.reason === 'number' ? error.reason : undefined;
}

function asProcess(channel: ClientChannel, onLoss: Set<() => void>): HostProcess {
  const exit = deferred<number | undefined>();
  const lost = (): void => exit.resolve(undefined);
  onLoss.add(lost);
  channel.on('error', ignore).once('close', lost);
  channel.once('exit', (code: number | null, signal?: NodeJS.Signals) => {
    exit.resolve(code ?? 128 + ((signal && constants.signals[signal]) ?? 0));
  });
  const ended = exit.promise.then(async (rc) => {
    onLoss.delete(lost);
    if (rc !== undefined) await drained([channel, channel.stderr]);
    return rc;
  });
  return { stdin: channel, stdout: channel, stderr: channel.stderr, ended, close: () => closeChannel(channel) };
}

/** A channel's own `destroy` does not do what Node's streams, HTTP and TLS expect of it. */
function asSocket(channel: ClientChannel): Duplex {
  channel.on('error', ignore);
  const socket = asDuplex({ stdin: channel, stdout: channel, close: () => closeChannel(channel) });
  return socket.once('end', () => socket.destroy());
}

/**
 * Until the server has closed its side too, ssh2 goes on widening the window for data that is still under way. By then
 * dropbear has forgotten the channel, and answers by dropping the whole connection.
 */
function closeChannel(channel: ClientChannel): void {
  channel.resume().close();
  (channel.outgoing as { state: string }).state = 'closed';
}
