import type { Duplex } from 'node:stream';
import type { HostProcess, StartOptions, Transport } from '../transport.ts';
import { NoCommonAlgorithm } from './handshake.ts';

/** The built-in client, until a host turns out to have no algorithm in common with it. Then the system's `ssh`. */
export class FallbackTransport implements Transport {
  readonly hasTerminal = true;
  #system: Transport | undefined;

  constructor(
    private readonly builtIn: Transport,
    private readonly openSystem: (reason: string) => Transport,
  ) {}

  start(command: string, options?: StartOptions): Promise<HostProcess> {
    return this.#use((transport) => transport.start(command, options));
  }

  forward(address: string, port: number): Promise<Duplex | undefined> {
    return this.#use(async (transport) => transport.forward?.(address, port));
  }

  async close(): Promise<void> {
    await Promise.all([this.builtIn.close(), this.#system?.close()]);
  }

  /** No login has happened when the algorithms are chosen, so nothing is done twice. */
  async #use<T>(work: (transport: Transport) => Promise<T>): Promise<T> {
    if (this.#system) return work(this.#system);
    try {
      return await work(this.builtIn);
    } catch (error) {
      if (!(error instanceof NoCommonAlgorithm)) throw error;
      this.#system ??= this.openSystem(error.message);
      return work(this.#system);
    }
  }
}
