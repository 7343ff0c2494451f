import { readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { splitFullName } from '../config/collections.ts';
import { isFile, namesIn } from '../config/paths.ts';
import { BUILTIN, followRoute, inFull, type Route } from '../config/routing.ts';
import type { BridgeServices } from '../python/services.ts';
import type { PluginKind } from '../template/api.ts';
import { builtInNamed } from '../template/index.ts';

export function isScript(file: string): boolean {
  return /\.([cm]?js|ts)$/.test(file);
}

/** The plugin files in folders, scripts before Python, so that a twin wins. */
export function pluginFiles(folders: readonly string[]): string[] {
  const files = folders
    .flatMap((folder) => namesIn(folder).map((name) => join(folder, name)))
    .filter((file) => !/\/(__init__\.py|\.[^/]*)$|\.(test|d)\.[jt]s$/.test(file) && isFile(file));
  return [...files.filter(isScript), ...files.filter((file) => file.endsWith('.py'))];
}

/** A file that may define a plugin, and what the plugin is called there. */
export interface Candidate {
  readonly name: string;
  readonly file: string;
  /** The file's name or its text has the plugin's name. */
  readonly isLikely: boolean;
}

type Places = Pick<BridgeServices, 'collections' | 'pluginFolders'>;

export function routeOfPlugin(kind: PluginKind, written: string, { collections }: Places): Route {
  return followRoute(kind, inFull(written), (name) => builtInNamed(kind, name) !== undefined, collections);
}

/** Finds the files that may define a filter, test or lookup, without running any. `target` is where its name leads. */
export function candidatesFor(kind: PluginKind, written: string, target: string, places: Places): Candidate[] {
  const { collections, pluginFolders } = places;
  const isBuiltIn = builtInNamed(kind, target) !== undefined;
  const short = written.replace(/^ansible\.legacy\./, '');
  const own = splitFullName(short) ? [] : candidatesIn(pluginFolders.of(kind), kind, short, isBuiltIn);

  const { collection = BUILTIN, rest = '' } = splitFullName(target) ?? {};
  const isSearched = collection !== BUILTIN && (!isBuiltIn || collections.isHandMade(collection));
  const folder = isSearched ? collections.folderOf(collection) : undefined;
  if (folder === undefined) return own;
  const subfolders = rest.split('.');
  const name = subfolders.pop() ?? rest;
  return [...own, ...candidatesIn([join(folder, 'plugins', kind, ...subfolders)], kind, name, isBuiltIn)];
}

function candidatesIn(folders: readonly string[], kind: PluginKind, name: string, isBuiltIn: boolean): Candidate[] {
  const files = pluginFiles(folders);
  const likely = files.filter((file) => (kind === 'lookup' ? parse(file).name === name : seemsToDefine(file, name)));
  // A name can be computed, so the other files are tried too, but not for a name that works without them.
  const tried = isBuiltIn || kind === 'lookup' ? likely : new Set([...files.filter(isScript), ...likely, ...files]);
  return Array.from(tried, (file) => ({ name, file, isLikely: likely.includes(file) }));
}

/** Whether the name stands in the file as a key would. */
function seemsToDefine(file: string, name: string): boolean {
  const text = readFileSync(file, 'utf8');
  const word = name.replace(/\W/g, '\\$&');
  if (isScript(file))
    return new RegExp(`[{,/]\\s*(async\\s+)?['"]?${word}['"]?\\s*[:(,}]|^\\s*${word}\\s*[:(,]`, 'm').test(text);
  return new RegExp(`['"]${word}['"]\\s*(:|\\]\\s*=[^=])|\\bdict\\([^)]*\\b${word}\\s*=`).test(text);
}
