/** Everything that decides how a task reaches its host, resolved from settings, keywords and variables. */
export interface ConnectionSettings {
  /** `ssh`, `local`, `docker` or `podman`, without a collection's prefix. */
  readonly type: string;
  readonly address: string;
  readonly port?: number | undefined;
  readonly user?: string | undefined;
  readonly password?: string | undefined;
  readonly privateKeyFile?: string | undefined;
  readonly hostKeyChecking: boolean;
  /** Seconds allowed for connecting, and for become's prompt. */
  readonly timeout: number;
  /** Further attempts to connect. */
  readonly retries: number;
  readonly sshExecutable: string;
  /** The words of `ssh_args`, `ssh_common_args` and `ssh_extra_args`, in that order. */
  readonly sshArguments: readonly string[];
  /** How many of those are from `ssh_args`, which alone go before the options that the other settings make. */
  readonly leadingSshArguments?: number | undefined;
  /** The words of `ansible_docker_extra_args` or `ansible_podman_extra_args`. */
  readonly containerArguments: readonly string[];
  readonly remoteTmp: string;
  /** Folders that any user can write in, the best first. */
  readonly systemTmpdirs?: readonly string[] | undefined;
  /** `ansible_shell_executable`. */
  readonly shellExecutable: string;
  readonly become?: BecomeSettings | undefined;
}

export interface BecomeSettings {
  readonly method: string;
  readonly user: string;
  readonly password?: string | undefined;
  readonly executable?: string | undefined;
  readonly flags?: string | undefined;
  /** Run sudo anew for every task, as Ansible does, instead of keeping root's shell. */
  readonly perTask: boolean;
}
