import { join } from 'node:path';
import type { ConnectionSettings } from '../settings.ts';

const KEYS_ONLY = [
  'KbdInteractiveAuthentication=no',
  'PreferredAuthentications=gssapi-with-mic,gssapi-keyex,hostbased,publickey',
  'PasswordAuthentication=no',
];

/** The options of the `ssh` command that reaches a host, as Ansible would give them. For ssh, the first value wins. */
export function sshOptions(settings: ConnectionSettings): string[] {
  const { hostKeyChecking, port, privateKeyFile, user, password, timeout } = settings;
  const { sshArguments, leadingSshArguments = 0 } = settings;
  const own = [
    ...(hostKeyChecking ? [] : ['StrictHostKeyChecking=no']),
    ...(port === undefined ? [] : [`Port=${port}`]),
    ...(privateKeyFile ? [`IdentityFile=${quoted(privateKeyFile)}`] : []),
    ...(password ? ['NumberOfPasswordPrompts=1'] : KEYS_ONLY),
    ...(user ? [`User=${quoted(user)}`] : []),
    `ConnectTimeout=${timeout}`,
  ];
  return sshArguments.toSpliced(leadingSshArguments, 0, ...own.flatMap((option) => ['-o', option]));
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
