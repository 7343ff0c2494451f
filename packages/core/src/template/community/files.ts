import { opendirSync, readlinkSync, type Stats } from 'node:fs';
import { resolve } from 'node:path';
import { toDict } from '../../values/data.ts';
import { fault } from '../../values/fault.ts';
import { basename, dirname, joinPath } from '../../values/paths.ts';
import { toStr } from '../../values/repr.ts';
import { expectText } from '../../values/signature.ts';
import { type Dict, Float } from '../../values/value.ts';
import type { Context, Plugin } from '../context.ts';
import { findMatches, patternOf } from '../filters/regex.ts';
import { Options } from '../lookups/options.ts';
import type { Outside } from '../outside.ts';
import { baseFolder, findFile } from '../search-path.ts';
import { expectChoice } from './operands.ts';

/** The content of files, in base64. A vaulted file stays as it is. */
export const binaryFile: Plugin = (context, terms, keywords) => {
  const ifAbsent = expectChoice(keywords.get('not_exist') ?? 'error', ['error', 'empty', 'empty_str'], 'not_exist');
  return terms.map((term) => {
    const path = findFile(context, 'files', toStr(term));
    if (path !== undefined) return context.outside.readBytes(path).toString('base64');
    if (ifAbsent === 'error') throw fault(`The binary_file lookup cannot find '${toStr(term)}'`);
    return ifAbsent === 'empty' ? '' : 'empty';
  });
};

/** All that lies below folders. Where several have the same path, the first folder's entry is the one listed. */
export const fileTree: Plugin = (context, terms, keywords) => {
  const exclude = new Options(keywords).text('exclude');
  const pattern = exclude ? patternOf(context, exclude) : undefined;
  const isWanted = (name: string): boolean => !pattern || findMatches(context, pattern, name, 'match').length === 0;
  const entries = new Map<string, Dict>();
  for (const root of terms.map((term) => rootOf(context, expectText(term)))) {
    for (const path of pathsBelow(context.outside, root, '', isWanted)) {
      const entry = entries.get(path) ?? describe(context, root, path);
      if (entry) entries.set(path, entry);
    }
  }
  return [...entries.values()];
};

/** It is the term's parent that is searched for: in the role, if there is one, and then beside the playbook. */
function rootOf(context: Context, term: string): string {
  const [role, playbook] = [context.variable('role_path'), baseFolder(context)];
  const inRole = typeof role === 'string' ? [`${role}/files`, `${role}/tasks`, role] : [];
  const parent = context.outside.expandUser(dirname(term));
  const candidates = [...inRole, `${playbook}/files`, playbook].map((folder) => resolve(folder, parent));
  return joinPath(candidates.find((each) => context.outside.stat(each)) ?? resolve(playbook, parent), basename(term));
}

/** A folder's folders, then its files, then what is in those folders. Links are listed, and not followed. */
function pathsBelow(outside: Outside, root: string, folder: string, isWanted: (name: string) => boolean): string[] {
  const names = outside.once(`list ${root} ${folder}`, () => unsortedNames(joinPath(root, folder)));
  const paths = names.filter(isWanted).map((name) => joinPath(folder, name));
  const folders = new Set(paths.filter((path) => outside.stat(joinPath(root, path))?.isDirectory()));
  const below = [...folders]
    .filter((path) => !outside.lstat(joinPath(root, path))?.isSymbolicLink())
    .flatMap((path) => pathsBelow(outside, root, path, isWanted));
  return [...folders, ...paths.filter((path) => !folders.has(path)), ...below];
}

/** In the file system's own order, which is Ansible's. A folder that cannot be read counts as empty there too. */
function unsortedNames(folder: string): string[] {
  const names: string[] = [];
  try {
    const listing = opendirSync(folder);
    for (let entry = listing.readSync(); entry; entry = listing.readSync()) names.push(entry.name);
    listing.closeSync();
  } catch {
    return [];
  }
  return names;
}

function describe({ outside, environment }: Context, root: string, path: string): Dict | undefined {
  const file = joinPath(root, path);
  const info = outside.lstat(file);
  const kind = info && kindOf(outside, file, info);
  if (!info || !kind) {
    environment.warn(`filetree passes over ${file}, which is no file, folder or link`);
    return undefined;
  }
  const { uid, gid, size } = info;
  return toDict({
    root,
    path,
    ...kind,
    uid,
    gid,
    owner: outside.userName(uid) ?? uid,
    group: outside.groupName(gid) ?? gid,
    mode: `0${(info.mode & 0o7777).toString(8).padStart(3, '0')}`,
    size,
    mtime: new Float(info.mtimeMs / 1000),
    ctime: new Float(info.ctimeMs / 1000),
  });
}

function kindOf(outside: Outside, file: string, info: Stats): { state: string; src?: string } | undefined {
  if (info.isSymbolicLink()) return { state: 'link', src: outside.once(`link ${file}`, () => readlinkSync(file)) };
  if (info.isDirectory()) return { state: 'directory' };
  return info.isFile() ? { state: 'file', src: file } : undefined;
}
