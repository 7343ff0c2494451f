import { type ConnectionSettings, shellQuote, sshOptions } from '@understudy/core';
import type { Params } from './parameters.ts';

/** Starts each line in which rsync tells of a change. */
export const CHANGE_MARK = '<<CHANGED>>';

const ARCHIVE_PARTS = ['recursive', 'links', 'perms', 'times', 'owner', 'group'] as const;

/** The options that say what to copy, and how. */
export function copyOptions(params: Params, checkMode: boolean): string[] {
  const { archive } = params;
  const switches: [unknown, ...string[]][] = [
    [params.delay_updates, '--delay-updates', '-F'],
    [params.compress, '--compress'],
    [params.rsync_timeout, `--timeout=${params.rsync_timeout}`],
    [checkMode, '--dry-run'],
    [params.delete, '--delete-after'],
    [params.existing_only, '--existing'],
    [params.checksum, '--checksum'],
    [params.copy_links, '--copy-links'],
    [archive, '--archive'],
    ...ARCHIVE_PARTS.map((part): [boolean, string] => [
      params[part] === !archive,
      archive ? `--no-${part}` : `--${part}`,
    ]),
    [params.dirs, '--dirs'],
    [params.partial, '--partial'],
    [params.quiet, '--quiet'],
  ];
  return switches.flatMap(([wanted, ...words]) => (wanted ? words : []));
}

/** The options that say how rsync reaches the far end: from the controller, by the connection's own route. */
export function routeOptions(params: Params, far: ConnectionSettings, fromController: boolean): string[] {
  const user = params.set_remote_user ? far.user : undefined;
  if (far.type === 'docker' || far.type === 'podman') {
    const exec = [far.type, ...far.containerArguments, 'exec', '-i', ...(user ? ['-u', user] : [])];
    return ['--blocking-io', rsh(exec), ...(params.rsync_path ? [`--rsync-path=${params.rsync_path}`] : [])];
  }
  const unchecked = !fromController && !params.verify_host;
  const options = sshOptions({
    ...far,
    user: undefined,
    port: params.dest_port ?? far.port,
    privateKeyFile: params.private_key ?? far.privateKeyFile,
    hostKeyChecking: fromController ? far.hostKeyChecking : params.verify_host,
    sshArguments: fromController || params.use_ssh_args ? far.sshArguments : [],
  });
  const ssh = [
    fromController ? far.sshExecutable : 'ssh',
    ...options,
    ...(unchecked ? ['-o', 'UserKnownHostsFile=/dev/null'] : []),
    ...(params.ssh_connection_multiplexing ? [] : ['-S', 'none']),
  ];
  const rsync =
    params.rsync_path ??
    (far.become?.method.endsWith('sudo') ? `sudo -u ${shellQuote(far.become.user)} rsync` : undefined);
  const ownShell = params.rsync_opts.some((option) => option.startsWith('--rsh'));
  return [...(ownShell ? [] : [rsh(ssh)]), ...(rsync ? [`--rsync-path=${rsync}`] : [])];
}

function rsh(words: readonly string[]): string {
  return `--rsh=${words.map(shellQuote).join(' ')}`;
}

/** A path on the far host, as rsync spells it. */
export function remotePath(path: string, far: ConnectionSettings, withUser: boolean): string {
  if (path.startsWith('rsync://')) return path;
  const user = withUser && far.user && far.type === 'ssh' ? `${far.user}@` : '';
  return far.address.includes(':') ? `[${user}${far.address}]:${path}` : `${user}${far.address}:${path}`;
}
