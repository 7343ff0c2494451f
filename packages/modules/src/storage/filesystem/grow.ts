import { type Host, type ModuleContext, ModuleFailure, type ModuleResult } from '@understudy/core';
import { READ_ONLY, runChecked, runTool } from '../../shared/commands.ts';
import type { Growth } from './kinds.ts';

/** Makes a file system fill its device. */
export async function grow(
  { host, checkMode }: ModuleContext,
  device: string,
  title: string,
  growth: Growth,
): Promise<ModuleResult> {
  const [room, mountPoint] = await Promise.all([sizeOf(host, device), growth.target && mountPointOf(host, device)]);
  const notMounted = new ModuleFailure(`${device} needs to be mounted for ${title} operations`);
  if (growth.target === 'mounted' && !mountPoint) throw notMounted;
  const target = mountPoint ?? device;
  const size = growth.size((await runChecked(host, [...growth.measure, target], READ_ONLY)).stdout);
  if (Number.isNaN(size)) throw new ModuleFailure(`unable to process ${growth.measure[0]} output for ${device}`);
  if (size + (growth.slack ?? 0) >= room)
    return { changed: false, msg: `${title} filesystem is using the whole device ${device}` };
  if (checkMode) return { changed: true, msg: `resizing filesystem ${title} on device ${device}` };
  if (growth.target && !mountPoint) throw notMounted;
  return { changed: true, msg: (await runChecked(host, [...growth.grow, target])).stdout };
}

async function sizeOf(host: Host, device: string): Promise<number> {
  const info = await host.stat(device, { follow: true });
  if (info?.type === 'file') return info.size;
  if (info?.type !== 'block') throw new ModuleFailure(`Target device not supported: ${device}`);
  return Number((await runChecked(host, ['blockdev', '--getsize64', device], READ_ONLY)).stdout);
}

async function mountPointOf(host: Host, device: string): Promise<string | undefined> {
  const { rc, stdout } = await runTool(
    host,
    ['findmnt', '--mtab', '--noheadings', '--output', 'TARGET', '--source', device],
    READ_ONLY,
  );
  return rc === 0 ? stdout.split('\n')[0] : undefined;
}
