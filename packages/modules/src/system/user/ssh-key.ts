import {
  type DataObject,
  dirname,
  type Host,
  joinPath,
  type ModuleContext,
  ModuleFailure,
  unlessRefused,
} from '@understudy/core';
import { option, READ_ONLY, readText, runTool } from '../../shared/commands.ts';
import { statThrough } from '../../shared/files/attributes.ts';
import { keygenWithPassphrase } from '../../shared/ssh-keygen.ts';
import type { User } from '../accounts/database.ts';
import type { UserParams } from './parameters.ts';

/** What is known of a key pair. */
export interface KeyPair {
  readonly path: string;
  /** Whether either half is there. */
  readonly exists: boolean;
  readonly hasPrivateHalf: boolean;
  readonly result: DataObject;
}

export async function inspectKey(host: Host, params: UserParams, home: string): Promise<KeyPair> {
  const path = joinPath(home, params.ssh_key_file ?? `.ssh/id_${params.ssh_key_type}`);
  const [key, publicKey, listed] = await Promise.all([
    statThrough(host, path),
    unlessRefused(readText(host, `${path}.pub`)),
    runTool(host, ['ssh-keygen', '-l', '-f', path], READ_ONLY),
  ]);
  const fingerprint = key ? (listed.rc === 0 ? listed.stdout : listed.stderr) : `SSH Key file ${path} does not exist`;
  const result = { ssh_fingerprint: fingerprint.trim(), ssh_key_file: path, ssh_public_key: publicKey?.trim() ?? null };
  const hasPrivateHalf = key !== undefined;
  return { path, exists: hasPrivateHalf || publicKey !== undefined, hasPrivateHalf, result };
}

/** The pair is made beside its place and then renamed: an old key outlives a failure, and no link is written through. */
export async function generateKey(
  { host, params }: ModuleContext<UserParams>,
  user: User,
  path: string,
): Promise<void> {
  const [folder, owner] = [dirname(path), { owner: user.uid, group: user.gid }];
  const [home, parent] = await Promise.all([statThrough(host, user.home), statThrough(host, folder)]);
  if (home === undefined && !params.ssh_key_file?.startsWith('/'))
    throw new ModuleFailure(`User ${user.name} home directory does not exist`, { name: user.name, rc: 1 });
  if (parent === undefined) {
    await host.makeDirectory(folder, { mode: 0o700 });
    await host.setAttributes(folder, { ...owner, follow: false });
  }
  const workshop = await host.makeTemporary('directory', { directory: folder });
  try {
    await runKeygen(host, params, `${workshop}/key`);
    for (const suffix of ['', '.pub']) {
      await host.setAttributes(`${workshop}/key${suffix}`, { ...owner, follow: false });
      await host.rename(`${workshop}/key${suffix}`, path + suffix);
    }
  } finally {
    await host.remove(workshop, { recursive: true });
  }
}

async function runKeygen(host: Host, params: UserParams, path: string): Promise<void> {
  const { ssh_key_passphrase: passphrase } = params;
  const comment =
    params.ssh_key_comment ?? `ansible-generated on ${(await readText(host, '/proc/sys/kernel/hostname'))?.trim()}`;
  const size = option('-b', params.ssh_key_bits || undefined);
  const args = ['-t', params.ssh_key_type, ...size, '-C', comment, '-f', path];
  const { rc, stderr } = await (passphrase
    ? keygenWithPassphrase(host, args, passphrase)
    : runTool(host, ['ssh-keygen', ...args, '-N', '']));
  if (rc !== 0) throw new ModuleFailure(stderr, { name: params.name, rc });
}
