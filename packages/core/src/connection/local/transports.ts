import { messageOf, UnderstudyError } from '../../errors/error.ts';
import type { ConnectionSettings } from '../settings.ts';
import type { Transport } from '../transport.ts';
import { type Environment, startChild } from './child.ts';
import { connectLocally } from './socket.ts';

/** Starts processes on the controller itself. Only become needs it: plain local tasks use no shell. */
export function localTransport(directory: string, environment: Environment): Transport {
  return {
    hasTerminal: false,
    start: (command) => startChild(['/bin/sh', '-c', command], { directory, environment }),
    forward: (address, port) => connectLocally(address, port),
    close: async () => {},
  };
}

/** Starts processes in a running container, with `docker exec` or `podman exec`. */
export function containerTransport(settings: ConnectionSettings, environment: Environment): Transport {
  const { type, containerArguments, user, address, shellExecutable } = settings;
  const exec = [type, ...containerArguments, 'exec', '-i', ...(user ? ['-u', user] : []), '--', address];
  return {
    hasTerminal: false,
    start: (command) =>
      startChild([...exec, shellExecutable, '-c', command], { environment, detached: true }).catch((error: unknown) => {
        throw new UnderstudyError('unreachable', `${type} command not found in PATH: ${messageOf(error)}`);
      }),
    close: async () => {},
  };
}
