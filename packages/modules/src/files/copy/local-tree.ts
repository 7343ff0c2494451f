import { type Dirent, opendirSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { normalize } from 'node:path';
import { basename, joinPath, type ModuleResult } from '@understudy/core';
import type { ManagedFiles } from '../../shared/files/managed-files.ts';
import { ensureSymbolicLink } from '../file/links.ts';
import { ensureDirectory } from '../file/states.ts';
import { FileTask } from '../file/task.ts';
import { TreeCopy, type TreeFile, type TreeParams } from './tree-files.ts';

/** What a folder holds, by each thing's name below the destination. */
export interface Tree {
  readonly files: TreeFile[];
  readonly folders: string[];
  readonly links: { readonly name: string; readonly target: string }[];
}

/** With `follow`, links are read through, but for those that lead nowhere or back to a folder above them. */
export function walkTree(root: string, rootName: string, follow: boolean): Tree {
  const tree: Tree = { files: [], folders: [], links: [] };
  const visit = (folder: string, prefix: string, above: readonly string[]): void => {
    for (const entry of entriesOf(folder).sort((a, b) => Number(a.isDirectory()) - Number(b.isDirectory()))) {
      const path = joinPath(folder, entry.name);
      const name = joinPath(prefix, entry.name);
      const linked = follow && entry.isSymbolicLink() ? statThrough(path) : undefined;
      const target = entry.isSymbolicLink() ? linked : entry;
      const real = target?.isDirectory() ? realpathSync(path) : undefined;
      if (!target || (real !== undefined && above.some((each) => `${each}/`.startsWith(`${real}/`)))) {
        tree.links.push({ name, target: readlinkSync(path) });
      } else if (real === undefined) {
        tree.files.push({ name, path });
      } else {
        tree.folders.push(name);
        visit(path, name, [...above, real]);
      }
    }
  };
  visit(normalize(root), rootName, [realpathSync(root)]);
  return tree;
}

/** In the file system's order, as Ansible takes them. `readdir` would sort them. */
function entriesOf(folder: string): Dirent[] {
  const entries: Dirent[] = [];
  const handle = opendirSync(folder);
  for (let entry = handle.readSync(); entry; entry = handle.readSync()) entries.push(entry);
  handle.closeSync();
  return entries;
}

function statThrough(path: string): { isDirectory(): boolean } | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Copies a folder of the controller: its contents if `src` ends in a slash, and otherwise the folder itself. */
export async function copyLocalTree(files: ManagedFiles, src: string, params: TreeParams): Promise<ModuleResult> {
  const tree = walkTree(src, basename(src), params.local_follow ?? true);
  const dest = joinPath(params.dest, '');
  // As in Ansible, `follow` holds only for a tree without folders.
  const follow = params.follow && tree.folders.length === 0;
  const copied = await new TreeCopy(files, { ...params, dest, follow }).copy(tree.files);
  const results = [...copied, ...(await makeFolders(files, tree, params)), ...(await makeLinks(files, tree, params))];
  // For a folder with one file in it, Ansible reports only on the last thing that it saw to.
  const last = tree.files.length === 1 ? results.at(-1) : undefined;
  if (last?.diff !== undefined) return { dest: last.path, ...last };
  return { dest, src, changed: results.some((result) => result.changed) };
}

/** The top folder is not among them: it gets its attributes only when it is created for a file. */
async function makeFolders(files: ManagedFiles, { folders }: Tree, params: TreeParams): Promise<ModuleResult[]> {
  const paths = folders.map((folder) => joinPath(params.dest, folder));
  const found = await Promise.all(paths.map((path) => files.host.stat(path)));
  const results: ModuleResult[] = [];
  for (const [at, path] of paths.entries()) {
    const task = new FileTask(files, { ...params, path, mode: params.directory_mode ?? undefined, follow: true });
    results.push(await ensureDirectory(task, found[at]));
  }
  return results;
}

async function makeLinks(files: ManagedFiles, tree: Tree, params: TreeParams): Promise<ModuleResult[]> {
  const results: ModuleResult[] = [];
  // As in Ansible, the attributes go to what a link points to, unless the tree has folders.
  const how = { mode: params.mode === 'preserve' ? undefined : params.mode, follow: tree.folders.length === 0 };
  for (const { name, target } of tree.links) {
    const path = joinPath(params.dest, name);
    const task = new FileTask(files, { ...params, ...how, path, src: target, force: true });
    results.push(await ensureSymbolicLink(task, await files.host.stat(path)));
  }
  return results;
}
