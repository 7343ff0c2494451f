import { randomBytes } from 'node:crypto';
import {
  dirname,
  type FileInfo,
  type Host,
  joinPath,
  ModuleFailure,
  type ModuleResult,
  unlessRefused,
} from '@understudy/core';
import { READ_ONLY } from '../../shared/commands.ts';
import { isDangling, statAfter, statExisting, statThrough } from '../../shared/files/attributes.ts';
import { stateOf } from '../../shared/files/managed-files.ts';
import type { FileTask } from './task.ts';

export async function ensureSymbolicLink(task: FileTask, found: FileInfo | undefined): Promise<ModuleResult> {
  const { params, diff } = task;
  const { path, follow } = params;
  const keepsTarget = follow && found !== undefined && !(await isDangling(task.host, found));
  const src = params.src ?? (keepsTarget ? found.linkTarget : undefined);
  const sourceExists = src !== undefined && (await checkSource(task, src, found));
  if (found !== undefined && found.type !== 'link') await checkReplaceable(task, found);
  if (src === undefined && found?.type !== 'link') throw new ModuleFailure('src is required for creating new symlinks');
  const relinks = src !== undefined && src !== found?.linkTarget;
  if (found?.type !== 'link') diff.record('state', stateOf(found), 'link');
  else if (relinks) diff.record('src', found.linkTarget, src);

  const names = { dest: path, src: src ?? null };
  const info = relinks && !task.checkMode ? await putLink(task, 'symbolic', src, found) : found;
  // As in Ansible, a check does not look at the attributes of a link that leads nowhere.
  if (info === undefined || (task.checkMode && (await isDangling(task.host, info))))
    return task.result(names, relinks, info);
  if (follow && !task.checkMode && !sourceExists) {
    const warning =
      'Cannot set fs attributes on a non-existent symlink target. follow should be set to False to avoid this.';
    return { ...(await task.result(names, relinks, info)), warnings: [warning] };
  }
  const outcome = await task.settle(info, diff);
  return task.result(names, relinks || outcome.changed, outcome.info);
}

/** Whether the link would lead anywhere. If not, it needs `force`. */
async function checkSource(task: FileTask, src: string, found: FileInfo | undefined): Promise<boolean> {
  const { host } = task;
  const { path, force } = task.params;
  const target = joinPath(found?.type === 'directory' ? path : dirname(path), src);
  const reachable = (await statThrough(host, target)) !== undefined;
  if (!force && !reachable) {
    const message = `src file does not exist, use "force=yes" if you really want to create the link: ${target}`;
    throw await task.failure(message, { path, src }, found);
  }
  return reachable;
}

async function checkReplaceable(task: FileTask, found: FileInfo): Promise<void> {
  const { path, force } = task.params;
  if (!force) {
    throw await task.failure(`refusing to convert from ${stateOf(found)} to symlink for ${path}`, { path }, found);
  }
  if (found.type === 'directory' && (await task.host.list(path)).length > 0) {
    throw await task.failure(`the directory ${path} is not empty, refusing to convert it`, { path }, found);
  }
}

export async function ensureHardLink(task: FileTask, found: FileInfo | undefined): Promise<ModuleResult> {
  const { path, src, force } = task.params;
  const state = stateOf(found);
  const names = { dest: path, src: src ?? null };
  if (src === undefined && state !== 'hard') throw new ModuleFailure('src is required for creating new hardlinks');
  const source = src === undefined ? found : await statThrough(task.host, src);
  if (source === undefined) throw await task.failure('src does not exist', names, found);
  const linked =
    state === 'link' ? found?.linkTarget === src : found?.inode === source.inode && found.device === source.device;
  if (!linked && !force && state !== 'absent' && state !== 'link') {
    throw await task.failure(IN_THE_WAY[state], names, found);
  }
  if (state !== 'hard') task.diff.record('state', state, 'hard');
  if (state === 'link' && !linked) task.diff.record('src', found?.linkTarget, src);
  const info = linked || task.checkMode ? found : await putHardLink(task, source.path, found);
  const isUnseen = info === undefined || (task.checkMode && (await isDangling(task.host, info)));
  // As in Ansible, a hard link to a symbolic one is followed only if it was there before.
  const outcome = isUnseen ? undefined : await task.settle(info, task.diff, task.params.follow && state === 'link');
  return task.result(names, !linked || outcome?.changed === true, outcome?.info);
}

async function putHardLink(task: FileTask, src: string, found: FileInfo | undefined): Promise<FileInfo> {
  const { host } = task;
  const source = await host.stat(src);
  if (source?.type === 'link' && (await linksToTarget(host)))
    return putLink(task, 'hard', await host.realPath(src), found);
  // A hard link to a symbolic link is one too, which Ansible makes anew each time. It cannot be renamed over itself.
  return found?.type === 'link' && found.inode === source?.inode ? found : putLink(task, 'hard', src, found);
}

/** Whether Ansible's hard link to a symbolic link would be to its target. That changed in Python 3.14. */
async function linksToTarget(host: Host): Promise<boolean> {
  const python = await host.which('python3');
  if (python === undefined) return false;
  const { stdout } = await host.run([python, '--version'], READ_ONLY);
  return Number(/^Python 3\.(\d+)/.exec(stdout)?.[1]) >= 14;
}

const IN_THE_WAY = {
  hard: 'Destination exists, different hard link exists',
  file: 'Cannot link, file exists at destination',
  directory: 'Cannot link: different hard link exists at destination',
} as const;

async function putLink(
  task: FileTask,
  kind: 'symbolic' | 'hard',
  src: string,
  found: FileInfo | undefined,
): Promise<FileInfo> {
  const { host } = task;
  const { path } = task.params;
  if (found === undefined)
    return statAfter(host, path, host.link(kind, src, path).catch(task.failingTo('linking', path, found)));

  const temporary = joinPath(dirname(path), `.${randomBytes(8).toString('hex')}.tmp`);
  const replace = async (): Promise<void> => {
    await host.link(kind, src, temporary);
    if (found.type === 'directory') await host.remove(path);
    await host.rename(temporary, path);
  };
  await replace().catch(async (error: unknown) => {
    await unlessRefused(host.remove(temporary));
    await task.failingTo('replacing', path, await host.stat(path))(error);
  });
  return statExisting(host, path);
}
