import { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { fromSystemError, HostError } from '../host-error.ts';
import { deafToInterrupt, type Environment, startChild } from '../local/child.ts';
import { asDuplex, sshFailure } from '../transport.ts';
import type { Route } from './route.ts';

/**
 * ssh2 writes each packet in three pieces. This sends a tick's pieces together, so that sshd wakes once. A subclass would not
 * do, since `connect` puts the socket's own `write` back.
 */
function gatheringWrites(socket: Socket): Socket {
  const write = socket.write.bind(socket);
  socket.write = (chunk: Uint8Array | string) => {
    if (socket.writableCorked === 0) {
      socket.cork();
      process.nextTick(() => socket.uncork());
    }
    return write(chunk);
  };
  return socket;
}

/** A TCP connection to the host, tried as often as ConnectionAttempts says. */
export async function dial(route: Route, signal: AbortSignal): Promise<Duplex> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await dialOnce(route, signal);
    } catch (error) {
      if (attempt >= route.attempts) throw error;
      await sleep(1000, undefined, { signal });
    }
  }
}

function dialOnce({ host, port, family, timeoutSeconds, keepalive }: Route, signal: AbortSignal): Promise<Duplex> {
  return new Promise((resolve, reject) => {
    // Without noDelay, a request of two packets waits 40 ms for an acknowledgement.
    const socket = new Socket({ signal });
    socket.setNoDelay().setKeepAlive(keepalive.tcp).connect({ host, port, family });
    const timer =
      timeoutSeconds && setTimeout(() => socket.destroy(new HostError('ETIMEDOUT', host)), timeoutSeconds * 1000);
    socket.once('connect', () => {
      clearTimeout(timer);
      resolve(gatheringWrites(socket));
    });
    socket.on('error', (error) => {
      clearTimeout(timer);
      const last: Error = error instanceof AggregateError ? error.errors.at(-1) : error;
      const cause = fromSystemError(last, host);
      const reason = `connect to host ${host} port ${port}: ${cause instanceof HostError ? cause.reason : last.message}`;
      const unknown = 'syscall' in last && last.syscall === 'getaddrinfo';
      reject(sshFailure(`ssh: ${unknown ? `Could not resolve hostname ${host}: Name or service not known` : reason}`));
    });
  });
}

export interface ProxyProcess {
  readonly socket: Duplex;
  /** What the command has complained of, which says more than the closed stream. */
  complaint(): string;
}

/** Starts a ProxyCommand, whose input and output reach the host. */
export async function startProxy(command: string, environment: Environment): Promise<ProxyProcess> {
  const process = await startChild(deafToInterrupt([environment.SHELL || '/bin/sh', '-c', `exec ${command}`]), {
    environment,
  });
  let complaint = '';
  process.stderr.on('data', (chunk) => {
    complaint = (complaint + chunk).slice(-2000);
  });
  const socket = asDuplex(process);
  void process.ended.then(() => socket.destroy());
  return { socket, complaint: () => complaint.trim() };
}
