import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { connect } from 'node:net';
import type { Duplex } from 'node:stream';
import type { ConnectionOptions } from 'node:tls';
import { within } from '../concurrency/deadline.ts';
import { ignore } from '../concurrency/promises.ts';
import { messageOf } from '../errors/error.ts';
import { proxyFor } from './proxy.ts';
import { RequestFailure } from './request.ts';

/** Where requests start from: the controller, or a host. */
export interface Network {
  connect(address: string, port: number, timeoutMs: number): Promise<Duplex>;
  proxyFor(url: URL): Promise<URL | undefined>;
  tlsOptions(): Promise<ConnectionOptions>;
}

export interface ControllerNetworkOptions {
  /** The variables that may name proxies. */
  readonly environment: Readonly<Record<string, string | undefined>>;
  readonly verifiesCertificates: boolean;
  /** A file of authorities to trust in place of Node's. */
  readonly authorities?: string | undefined;
  readonly signal?: AbortSignal | undefined;
}

export function controllerNetwork(options: ControllerNetworkOptions): Network {
  const { environment, verifiesCertificates, authorities, signal } = options;
  return {
    async connect(host, port, timeoutMs) {
      const socket = connect({ host, port, signal }).on('error', ignore);
      try {
        await within(timeoutMs, once(socket, 'connect'), () => {
          throw new Error('timed out');
        });
        return socket;
      } catch (error) {
        socket.destroy();
        // When a name has several addresses, Node reports their failures together, with no message of its own.
        throw RequestFailure.of(messageOf(error instanceof AggregateError ? error.errors[0] : error));
      }
    },
    proxyFor: async (url) => proxyFor(url, environment),
    tlsOptions: async () => ({
      rejectUnauthorized: verifiesCertificates,
      ca: authorities ? await readFile(authorities) : undefined,
    }),
  };
}
