import { type FileInfo, type Host, HostError, ModuleFailure, type ModuleResult, unlessRefused } from '@understudy/core';
import { failWith } from '../../shared/commands.ts';
import { type Found, followLink, isFolder, statAfter, statThrough } from '../../shared/files/attributes.ts';
import { stateOf } from '../../shared/files/managed-files.ts';
import { withoutEndSlash } from '../../shared/paths.ts';
import type { FileTask } from './task.ts';

export async function ensureAbsent(task: FileTask, info: FileInfo | undefined): Promise<ModuleResult> {
  const { host, diff } = task;
  const { path } = task.params;
  if (info === undefined) return { path, changed: false, state: 'absent' };
  const recursive = info.type === 'directory';
  diff.record('state', stateOf(info), 'absent');
  // The listing costs a round trip, so it is made only when it is shown.
  if (recursive && task.files.context.diffMode) {
    const inside = (await unlessRefused(listAll(host, path))) ?? [];
    const areFolders = await Promise.all(inside.map((entry) => isFolder(host, entry)));
    const paths = (folders: boolean): string[] =>
      inside.filter((_, at) => areFolders[at] === folders).map((entry) => entry.path);
    diff.before.path_content = { directories: paths(true), files: paths(false) };
  }
  if (task.checkMode) return { state: 'absent', ...(await task.result({ path }, true, info)) };
  await host
    .remove(path, { recursive, isLast: true })
    .catch(failWith(({ message }) => (recursive ? `rmtree failed: ${message}` : `unlinking failed: ${message} `)));
  return task.result({ path, state: 'absent' }, true, undefined);
}

export async function ensureFile(task: FileTask, found: FileInfo | undefined): Promise<ModuleResult> {
  const { path, info } = await subjectOf(task, found);
  if (info === undefined || info.type === 'directory' || info.type === 'link') {
    const state = stateOf(info);
    throw await task.failure(`file (${path}) is ${state}, cannot continue`, { path, state }, info);
  }
  if (stateOf(info) === 'hard') task.diff.record('state', 'hard', 'file');
  const outcome = await task.settle(info, task.diff);
  return task.result({ path }, outcome.changed, outcome.info, path);
}

export async function ensureTouched(task: FileTask, found: FileInfo | undefined): Promise<ModuleResult> {
  const { host, diff } = task;
  const { path } = task.params;
  if (found === undefined && task.checkMode) return { dest: path, changed: true };
  diff.record('state', stateOf(found), 'touch');
  const create = (): Promise<void> =>
    host
      .touch(path)
      .catch(failWith(({ message }) => new ModuleFailure(`Error, could not touch target: ${message}`, { path })));
  const info = found ?? (await statAfter(host, path, create()));
  try {
    const outcome = await task.settle(info, diff);
    return task.result({ dest: path }, outcome.changed || found === undefined, outcome.info);
  } catch (error) {
    if (found === undefined && error instanceof ModuleFailure) await host.remove(path);
    throw error;
  }
}

export function listAll(host: Host, folder: string): Promise<FileInfo[]> {
  return host.list(folder, { depth: Number.POSITIVE_INFINITY });
}

/** `listed` is what the folder held when it was found, if that was asked then. */
export async function ensureDirectory(
  task: FileTask,
  found: FileInfo | undefined,
  listed?: readonly FileInfo[],
): Promise<ModuleResult> {
  const { path, info } = await subjectOf(task, found);
  if (info === undefined) {
    task.diff.record('state', 'absent', 'directory');
    return task.checkMode ? task.result({ path }, true, undefined, path) : createDirectory(task, path);
  }
  if (info.type !== 'directory')
    throw await task.failure(`${path} already exists as a ${stateOf(info)}`, { path }, info);
  const outcome = await task.settle(info, task.diff);
  // With another owner or mode, the folder may show more.
  const contents = outcome.changed || found?.type === 'link' ? undefined : listed;
  const inside = task.params.recurse === true && (await settleContents(task, path, new Set([path]), contents));
  return task.result({ path }, outcome.changed || inside, outcome.info, path);
}

async function subjectOf({ host, params }: FileTask, info: FileInfo | undefined): Promise<Found> {
  return params.follow ? followLink(host, params.path, info) : { path: params.path, info };
}

async function createDirectory(task: FileTask, path: string): Promise<ModuleResult> {
  let info: FileInfo;
  try {
    info = await task.files.makeDirectories(path, task.params, task.diff);
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    // With a slash at its end, a file's path is neither there nor free. Ansible then reports success.
    if (path.endsWith('/') && (await statThrough(task.host, withoutEndSlash(path))))
      return { ...(await task.result({ path }, false, undefined)), warnings: [`${path} is a file, and stays one`] };
    throw new ModuleFailure(`There was an issue creating ${error.path} as requested: ${error.message}`, { path });
  }
  return task.result({ path }, true, (await task.setTimes(info, task.diff)).info, path);
}

function isClosedFolder({ type, readable, executable }: FileInfo): boolean {
  return type === 'directory' && !(readable && executable);
}

/** With `follow`, it also goes through links, into each folder once. */
async function settleContents(
  task: FileTask,
  folder: string,
  visited: Set<string>,
  listed?: readonly FileInfo[],
): Promise<boolean> {
  const entries = listed ?? (await listAll(task.host, folder));
  let changed = await task.settleAll(entries);
  // The listing could not see into these, and their new attributes may have opened them.
  const closed = changed && !task.checkMode ? entries.filter(isClosedFolder) : [];
  for (const { path } of closed) {
    const now = await statThrough(task.host, path);
    if (now && !isClosedFolder(now)) await settleContents(task, path, visited);
  }
  const links = task.params.follow ? entries.filter(({ type }) => type === 'link') : [];
  const targets: FileInfo[] = [];
  for (const { path, info } of await Promise.all(links.map((link) => followLink(task.host, link.path, link)))) {
    if (info === undefined || visited.has(path)) continue;
    visited.add(path);
    if (info.type === 'directory' && (await settleContents(task, path, visited))) changed = true;
    targets.push(info);
  }
  return (await task.settleAll(targets)) || changed;
}
