import { ignore } from '../concurrency/promises.ts';
import { UnderstudyError } from '../errors/error.ts';
import { shellQuote } from '../values/shlex.ts';
import type { ConnectionEnvironment, Connections, Lease, LeaseOptions } from './api.ts';
import { LocalHost } from './local/host.ts';
import { containerTransport, localTransport } from './local/transports.ts';
import { Login } from './login.ts';
import { Machine, Turn } from './machine.ts';
import { remembered } from './remembered.ts';
import type { ConnectionSettings } from './settings.ts';
import { ShellLease } from './shell-lease.ts';
import type { SshRouter } from './ssh/router.ts';
import type { Transport } from './transport.ts';

/** The connections of one run. Nothing is opened, or even loaded, until a task needs it. */
export function createConnections(environment: ConnectionEnvironment): Connections {
  return new ConnectionPool(environment);
}

class ConnectionPool implements Connections {
  /** By all that decides how to log in; then, for the local connection, by the folder that it starts in. */
  readonly #logins = new Map<string, Map<string, Promise<Login>>>();
  readonly #machines = new Map<string, Machine>();
  #router: Promise<SshRouter> | undefined;

  constructor(private readonly environment: ConnectionEnvironment) {}

  lease(settings: ConnectionSettings, options: LeaseOptions): Lease {
    const local = settings.type === 'local';
    const machine = remembered(
      this.#machines,
      local ? '' : `${settings.address} ${settings.port ?? 22}`,
      () => new Machine(),
    );
    const { become, remoteTmp, systemTmpdirs = [] } = settings;
    if (local && !become) return this.#localLease(settings, options, machine);
    const login = (): Promise<Login> => this.#login(settings, local ? options.localDirectory : '', machine);
    return new ShellLease({ ...options, isLocal: local, become, machine, login, remoteTmp, systemTmpdirs });
  }

  async reset(settings: ConnectionSettings): Promise<void> {
    await this.#endLogins(loginKey(settings), 'close');
  }

  async close(): Promise<void> {
    await Promise.all([...this.#logins.keys()].map((key) => this.#endLogins(key, 'leave')));
    await (await this.#router)?.close();
  }

  async #endLogins(key: string, how: 'close' | 'leave'): Promise<void> {
    const logins = [...(this.#logins.get(key)?.values() ?? [])];
    this.#logins.delete(key);
    await Promise.all(logins.map((login) => login.then((each) => each[how](), ignore)));
  }

  #login(settings: ConnectionSettings, directory: string, machine: Machine): Promise<Login> {
    const logins = remembered(this.#logins, loginKey(settings), () => new Map());
    return remembered(logins, directory, async () => {
      return new Login(await this.#transport(settings, directory), settings, this.environment, machine);
    });
  }

  async #transport(settings: ConnectionSettings, directory: string): Promise<Transport> {
    const { environment } = this.environment;
    switch (settings.type) {
      case 'ssh':
        this.#router ??= import('./ssh/router.ts').then(({ SshRouter }) => new SshRouter(this.environment));
        return (await this.#router).transport(settings);
      case 'local':
        return localTransport(directory, environment);
      case 'docker':
      case 'podman':
        return containerTransport(settings, environment);
      default:
        throw new UnderstudyError('unsupported', `The connection type '${settings.type}' is not supported`, {
          hint: 'Understudy has ssh, local, docker and podman.',
        });
    }
  }

  #localLease(settings: ConnectionSettings, options: LeaseOptions, machine: Machine): Lease {
    const turn = new Turn(machine, options.signal);
    const hostWith = (environment: LeaseOptions['environment']): LocalHost =>
      new LocalHost({
        environment: { ...this.environment.environment, ...environment },
        loginEnvironment: this.environment.environment,
        directory: options.localDirectory,
        signal: options.signal,
        takeTurn: () => turn.take(),
        onChange: () => machine.changes++,
      });
    const host = hostWith(options.environment);
    return {
      host,
      raw: (command, { executable } = {}) => {
        const line = executable ? `${executable} -c ${shellQuote(command)}` : command;
        // As over SSH, it does not get the task's `environment`.
        return hostWith({}).run([settings.shellExecutable, '-c', line], { isolated: true });
      },
      release: () => host.tidy().finally(() => turn.end()),
    };
  }
}

function loginKey({ become: _become, remoteTmp: _own, systemTmpdirs: _shared, ...login }: ConnectionSettings): string {
  return JSON.stringify(login.type === 'local' ? [login.type, login.shellExecutable, login.timeout] : login);
}
