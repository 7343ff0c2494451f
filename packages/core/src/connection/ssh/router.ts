import { Semaphore } from '../../concurrency/semaphore.ts';
import { UnderstudyError } from '../../errors/error.ts';
import type { ConnectionEnvironment } from '../api.ts';
import { localUser } from '../local/user.ts';
import { remembered } from '../remembered.ts';
import type { ConnectionSettings } from '../settings.ts';
import type { Transport } from '../transport.ts';
import { sshOptions } from './command.ts';
import { NeedsOpenSsh } from './config.ts';
import { FallbackTransport } from './fallback-transport.ts';
import { keysKnownFor } from './host-key.ts';
import { Keyring } from './keyring.ts';
import { OpenSshTransport } from './openssh-transport.ts';
import { type Route, resolveRoute } from './route.ts';
import { Ssh2Transport } from './ssh2-transport.ts';

/** sshd starts to drop connections when ten are not yet logged in. */
const HANDSHAKES_AT_ONCE = 8;

/** Chooses, before connecting, between the built-in client and the system's `ssh`, and holds what hosts share. */
export class SshRouter {
  readonly #environment: ConnectionEnvironment;
  readonly #keyring: Keyring;
  readonly #user = localUser();
  readonly #jumps = new Map<string, Ssh2Transport>();
  readonly #handshakes = new Map<string, Semaphore>();

  constructor(environment: ConnectionEnvironment) {
    const { ask } = environment;
    const terminal = new Semaphore(1);
    this.#environment = { ...environment, ask: ask && ((...question) => terminal.use(() => ask(...question))) };
    this.#keyring = new Keyring(this.#environment);
  }

  async transport(settings: ConnectionSettings): Promise<Transport> {
    const { environment, debug } = this.#environment;
    const choice = environment.UNDERSTUDY_SSH || 'auto';
    if (choice !== 'auto' && choice !== 'openssh') {
      throw new UnderstudyError('usage', `UNDERSTUDY_SSH must be auto or openssh, not '${choice}'`);
    }
    let route: Route | undefined;
    const system = (reason: string): Transport => {
      debug(settings.address, `using the system's ssh, because of ${reason}`);
      // Settings that we could not read may lead any host through one bastion.
      return new OpenSshTransport(settings, environment, this.#handshakesAt(route ? firstHop(route) : ''));
    };
    try {
      route = resolveRoute(settings.address, sshOptions(settings), { user: this.#user, environment });
      if (choice === 'openssh') throw new NeedsOpenSsh('UNDERSTUDY_SSH');
      if (settings.sshExecutable !== 'ssh') throw new NeedsOpenSsh('ansible_ssh_executable');
      await this.#check(route);
      debug(settings.address, 'using the built-in SSH client');
      return new FallbackTransport(this.#builtIn(route, settings.password || undefined, settings.retries), system);
    } catch (error) {
      if (!(error instanceof NeedsOpenSsh)) throw error;
      return system(error.message);
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#jumps.values()].map((jump) => jump.close()));
  }

  async #check(route: Route): Promise<void> {
    if (keysKnownFor(route).some(({ marker }) => marker === '@cert-authority'))
      throw new NeedsOpenSsh('a host certificate');
    await this.#keyring.check(route);
    if (route.via && 'jump' in route.via) await this.#check(route.via.jump);
  }

  #builtIn(route: Route, password: string | undefined, retries: number): Ssh2Transport {
    const hop = route.via && 'jump' in route.via ? route.via.jump : undefined;
    const jump = hop && remembered(this.#jumps, JSON.stringify(hop), () => this.#builtIn(hop, undefined, 0));
    // Hosts behind a jump host share one login to it, so only their own sshd counts.
    const handshakes = this.#handshakesAt(hop ? `${firstHop(hop)} ${route.host}:${route.port}` : firstHop(route));
    return new Ssh2Transport({
      route,
      password,
      retries,
      jump,
      handshakes,
      keyring: this.#keyring,
      environment: this.#environment,
    });
  }

  #handshakesAt(key: string): Semaphore {
    return remembered(this.#handshakes, key, () => new Semaphore(HANDSHAKES_AT_ONCE));
  }
}

/** Names the first sshd on the way to a host. */
function firstHop({ via, host, port }: Route): string {
  if (!via) return `${host}:${port}`;
  return 'jump' in via ? firstHop(via.jump) : via.template;
}
