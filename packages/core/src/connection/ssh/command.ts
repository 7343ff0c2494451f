import { join } from 'node:path';
import type { ConnectionSettings } from '../settings.ts';

/** The options of the `ssh` command that reaches a host, as Ansible would give them. For ssh, the first value wins. */
export function sshOptions(settings: ConnectionSettings): string[] {
  const { hostKeyChecking, port, privateKeyFile, user, password, timeout, sshArguments } = settings;
  const before = [
    ...(hostKeyChecking ? [] : ['StrictHostKeyChecking=no']),
    ...(port === undefined ? [] : [`Port=${port}`]),
    ...(privateKeyFile ? [`IdentityFile=${quoted(privateKeyFile)}`] : []),
    ...(user ? [`User=${quoted(user)}`] : []),
    ...(password ? ['NumberOfPasswordPrompts=1'] : ['KbdInteractiveAuthentication=no', 'PasswordAuthentication=no']),
  ];
  return [...before.flatMap((option) => ['-o', option]), ...sshArguments, '-o', `ConnectTimeout=${timeout}`];
}

function quoted(value: string): string {
  return `"${value.replace(/["\\]/g, '\\$&')}"`;
}

/** How `ssh` gets a password without a terminal: a program to write into a private folder, and its environment. */
export interface PasswordHelper {
  readonly path: string;
  readonly content: string;
  readonly environment: Readonly<Record<string, string>>;
}

/** The password is in no file and no argument list, and it answers no other question, such as whether to trust a host. */
export function passwordHelper(folder: string, password: string): PasswordHelper {
  const path = join(folder, 'askpass');
  return {
    path,
    content: `#!/bin/sh\ncase $1 in *assword*) printf '%s\\n' "$UNDERSTUDY_SSH_PASSWORD" ;; *) exit 1 ;; esac\n`,
    environment: { SSH_ASKPASS: path, SSH_ASKPASS_REQUIRE: 'force', UNDERSTUDY_SSH_PASSWORD: password },
  };
}
