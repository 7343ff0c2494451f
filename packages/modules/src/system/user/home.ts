import type { Host } from '@understudy/core';
import { readText, runChecked } from '../../shared/commands.ts';
import { statThrough } from '../../shared/files/attributes.ts';
import type { User } from '../accounts/database.ts';

/** Makes a home folder, and the folders above it, where `useradd` does not. */
export async function createHome(host: Host, path: string, skeleton = '/etc/skel'): Promise<void> {
  const [model, settings] = await Promise.all([statThrough(host, skeleton), readText(host, '/etc/login.defs')]);
  await host.makeDirectory(path, { parents: true });
  if (model?.type === 'directory') await runChecked(host, ['cp', '-a', '--', `${skeleton}/.`, path]);
  await host.setAttributes(path, { mode: homeMode(settings ?? '') });
}

export async function handOver(host: Host, path: string, { uid, gid }: User): Promise<void> {
  await runChecked(host, ['chown', '-hR', '--', `${uid}:${gid}`, path]);
}

/** The mode that login.defs gives to a new home. */
export function homeMode(settings: string): number {
  const setting = (name: string): number | undefined => {
    const digits = new RegExp(`^${name}\\s+([0-7]+)$`, 'm').exec(settings)?.[1];
    return digits === undefined ? undefined : Number.parseInt(digits, 8);
  };
  return setting('HOME_MODE') ?? 0o777 & ~(setting('UMASK') ?? 0o022);
}
