import { readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { splitFullName } from '../config/collections.ts';
import { isFile, namesIn } from '../config/paths.ts';
import type { BridgeServices } from '../python/services.ts';
import type { PluginKind } from '../template/api.ts';

const MAX_REDIRECTS = 20;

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

/** Where a name may be defined, and what it is called there. */
export interface Candidates {
  readonly name: string;
  readonly files: readonly string[];
}

/** Finds the files that may define a filter, test or lookup, without running any. */
export function candidatesFor(
  kind: PluginKind,
  written: string,
  isBuiltIn: boolean,
  services: BridgeServices,
): Candidates {
  const { name, folders } = searchFor(kind, written.replace(/^ansible\.legacy\./, ''), isBuiltIn, services);
  const files = pluginFiles(folders);
  if (kind === 'lookup') return { name, files: files.filter((file) => parse(file).name === name) };
  const likely = files.filter((file) => seemsToDefine(file, name));
  // A name can be computed, so the other files are tried too, but not for a name that works without them.
  return { name, files: isBuiltIn ? likely : [...new Set([...files.filter(isScript), ...likely, ...files])] };
}

function searchFor(
  kind: PluginKind,
  name: string,
  isBuiltIn: boolean,
  services: BridgeServices,
  redirects = 0,
): { name: string; folders: readonly string[] } {
  const { collections, pluginFolders } = services;
  const { collection, rest = name } = splitFullName(name) ?? {};
  if (collection === undefined) return { name, folders: pluginFolders.of(kind) };
  const folder = isBuiltIn || redirects > MAX_REDIRECTS ? undefined : collections.folderOf(collection);
  if (folder === undefined) return { name, folders: [] };
  const redirect = collections.runtime(collection, 'plugin_routing', kind, rest, 'redirect');
  if (typeof redirect === 'string') return searchFor(kind, redirect, false, services, redirects + 1);
  const subfolders = rest.split('.');
  return { name: subfolders.pop() ?? rest, folders: [join(folder, 'plugins', kind, ...subfolders)] };
}

/** Whether the name stands in the file as a key would. */
function seemsToDefine(file: string, name: string): boolean {
  const text = readFileSync(file, 'utf8');
  const word = name.replace(/\W/g, '\\$&');
  if (isScript(file))
    return new RegExp(`[{,/]\\s*(async\\s+)?['"]?${word}['"]?\\s*[:(,}]|^\\s*${word}\\s*[:(,]`, 'm').test(text);
  return new RegExp(`['"]${word}['"]\\s*(:|\\]\\s*=[^=])|\\bdict\\([^)]*\\b${word}\\s*=`).test(text);
}
