import { connect, type Socket } from 'node:net';
import { fromSystemError, HostError } from '../host-error.ts';

/** A TCP stream from the controller. */
export function connectLocally(
  address: string,
  port: number,
  timeoutMs?: number,
  signal?: AbortSignal,
): Promise<Socket> {
  const target = `${address}:${port}`;
  return new Promise((resolve, reject) => {
    const socket = connect({ host: address, port, noDelay: true, signal });
    const timer = timeoutMs
      ? setTimeout(() => socket.destroy(new HostError('ETIMEDOUT', target)), timeoutMs)
      : undefined;
    socket.once('close', () => clearTimeout(timer));
    socket.on('error', (error) => {
      // A name with several addresses fails with one error for each.
      const cause: unknown = error instanceof AggregateError ? error.errors.at(-1) : error;
      const unknown = cause instanceof Error && 'syscall' in cause && cause.syscall === 'getaddrinfo';
      reject(unknown ? new HostError('EIO', target, 'Name or service not known') : fromSystemError(cause, target));
    });
    socket.once('connect', () => {
      clearTimeout(timer);
      resolve(socket);
    });
  });
}
