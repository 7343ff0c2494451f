import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Lease, LeaseOptions } from '../../src/connection/api.ts';
import { localTransport } from '../../src/connection/local/transports.ts';
import { Login } from '../../src/connection/login.ts';
import { Machine } from '../../src/connection/machine.ts';
import type { ConnectionSettings } from '../../src/connection/settings.ts';
import { ShellLease } from '../../src/connection/shell-lease.ts';

export const SETTINGS: ConnectionSettings = {
  type: 'local',
  address: 'localhost',
  hostKeyChecking: true,
  timeout: 10,
  retries: 0,
  sshExecutable: 'ssh',
  sshArguments: [],
  containerArguments: [],
  remoteTmp: '~/.ansible/tmp',
  shellExecutable: '/bin/sh',
};

export function findProgram(name: string): string | undefined {
  try {
    return execFileSync('/bin/sh', ['-c', `command -v ${name}`], { encoding: 'utf8' }).trim();
  } catch {
    return undefined;
  }
}

/** Fills a folder with BusyBox's programs, to serve as the whole PATH. */
export function installBusyBox(busybox: string, folder: string): string {
  mkdirSync(folder);
  for (const name of execFileSync(busybox, ['--list'], { encoding: 'utf8' }).trim().split('\n')) {
    symlinkSync(busybox, join(folder, name));
  }
  return folder;
}

/** The shell protocol, spoken to a shell on this machine. */
export class LocalShell {
  roundTrips = 0;
  readonly #machine = new Machine();
  readonly #login: Login;

  constructor(
    private readonly directory: string,
    shellExecutable = '/bin/sh',
    PATH = process.env.PATH,
  ) {
    const environment = { PATH, HOME: directory };
    const hooks = { environment, debug: () => {}, warn: () => {}, onRoundTrip: () => this.roundTrips++ };
    this.#login = new Login(
      localTransport(directory, environment),
      { ...SETTINGS, shellExecutable },
      hooks,
      this.#machine,
    );
  }

  lease(options: Partial<LeaseOptions> = {}): Lease {
    const shared = {
      machine: this.#machine,
      isLocal: false,
      become: undefined,
      remoteTmp: SETTINGS.remoteTmp,
      systemTmpdirs: [],
      login: async () => this.#login,
    };
    return new ShellLease({ environment: {}, localDirectory: this.directory, ...shared, ...options });
  }

  close(): Promise<void> {
    return this.#login.close();
  }
}
