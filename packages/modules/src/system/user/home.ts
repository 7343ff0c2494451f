import type { Controller, Host, ModuleContext } from '@understudy/core';
import { readText, runChecked } from '../../shared/commands.ts';
import { statThrough } from '../../shared/files/attributes.ts';
import type { User } from '../accounts/database.ts';

/** Makes a home folder, and the folders above it, where `useradd` does not. */
export async function createHome(
  { host, controller }: Pick<ModuleContext, 'host' | 'controller'>,
  path: string,
  skeleton = '/etc/skel',
): Promise<void> {
  const [model, settings] = await Promise.all([statThrough(host, skeleton), readText(host, '/etc/login.defs')]);
  await host.makeDirectory(path, { parents: true });
  if (model?.type === 'directory') await runChecked(host, ['cp', '-a', '--', `${skeleton}/.`, path]);
  const given = settings === undefined ? undefined : homeMode(settings, controller.dialect.name);
  const mode = given ?? model?.mode;
  if (mode !== undefined) await host.setAttributes(path, { mode });
}

export async function handOver(host: Host, path: string, { uid, gid }: User): Promise<void> {
  await runChecked(host, ['chown', '-hR', '--', `${uid}:${gid}`, path]);
}

/** The mode that login.defs gives to a new home, if any. The Ansible of the classic dialect reads only `UMASK`. */
export function homeMode(settings: string, dialect: Controller['dialect']['name']): number | undefined {
  const setting = (name: string): number | undefined => {
    const digits = new RegExp(`^${name}\\s+([0-7]+)$`, 'm').exec(settings)?.[1];
    return digits === undefined ? undefined : Number.parseInt(digits, 8);
  };
  const umask = setting('UMASK');
  const masked = umask === undefined ? undefined : 0o777 & ~umask;
  return dialect === 'classic' ? masked : (setting('HOME_MODE') ?? masked ?? 0o755);
}
