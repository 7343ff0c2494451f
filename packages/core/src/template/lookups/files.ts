import { join, resolve } from 'node:path';
import { iterate } from '../../values/collections.ts';
import { fault } from '../../values/fault.ts';
import { basename, dirname, joinPath } from '../../values/paths.ts';
import { toStr } from '../../values/repr.ts';
import { expectText } from '../../values/signature.ts';
import { lstrip, rstrip } from '../../values/strings.ts';
import { type Dict, isDict, sequenceItems, unmarked, type Value } from '../../values/value.ts';
import type { Context, FileRequest, Plugin, PluginTable } from '../context.ts';
import { classOf } from '../filters/dicts.ts';
import { keptText } from '../runtime/marks.ts';
import { findFile, searchFolders, withSubfolder } from '../search-path.ts';
import { SYNTAX_SETTINGS } from '../syntax/header.ts';
import { isUndefined } from '../undefined.ts';
import { SUBFOLDER_OPTION } from './invoke.ts';
import { Options } from './options.ts';

/** The text of the file that a lookup names, found as a task's `src` would be. */
export function readNamedFile(context: Context, name: string, lookup: string): string {
  const path = findFile(context, 'files', name);
  if (path === undefined)
    throw fault(
      `The '${lookup}' lookup had an issue accessing the file '${name}'. file not found: No such file or directory`,
    );
  return context.outside.readText(path);
}

const file: Plugin = (context, terms, keywords) => {
  const options = new Options(keywords);
  return terms.map((term) => {
    const text = readNamedFile(context, toStr(term), 'file');
    const trimmed = options.flag('lstrip', false) ? lstrip(text) : text;
    return options.flag('rstrip', true) ? rstrip(trimmed) : trimmed;
  });
};

const template: Plugin = (context, terms, keywords) => {
  const options = new Options(keywords);
  const { readsBack } = context.environment.dialect;
  const converts =
    options.flag('convert_data', true) &&
    (readsBack === 'containers' || (readsBack === 'literals' && options.flag('jinja2_native', false)));
  const request: FileRequest = {
    ...Object.fromEntries(Array.from(SYNTAX_SETTINGS, ([name, key]) => [key, options.value(name)])),
    variables: new Map(Array.from(options.dict('template_vars'), ([name, value]) => [toStr(name), value])),
    readsBack: converts,
    isLookup: true,
  };
  return terms.map(toStr).map((name) => {
    const path = findFile(context, 'templates', name);
    if (path === undefined) throw fault(`the template file ${name} could not be found for the lookup`);
    const result = context.renderFile(path, { ...request, name });
    const { dialect } = context.environment;
    const isText = typeof result === 'string' || !dialect.keepsTypes;
    return isText && !converts ? keptText(toStr(result), dialect) : result;
  });
};

/** Matches come from the first folder that has any. */
const fileglob: Plugin = (context, terms) =>
  terms.map(expectText).flatMap((term) => {
    const { cwd } = context.environment;
    const folders = term.includes('/')
      ? [findFile(context, 'files', dirname(term)) ?? []].flat()
      : withSubfolder(searchFolders(context), 'files');
    return (
      folders
        .map((folder) => context.outside.globFiles(join(resolve(cwd, folder), basename(term))))
        .find((found) => found.length > 0) ?? []
    );
  });

interface FileSearch {
  /** A dict among them named no file. Up to 2.18 that is an error, once the search gets to it. */
  readonly names: (string | Dict)[];
  options: Options;
}

const firstFound: Plugin = (context, terms, keywords) => {
  const { revisedPlugins } = context.environment.dialect;
  const search: FileSearch = { names: [], options: new Options(keywords) };
  gather(terms.length > 0 ? terms : [new Map(keywords)], search);
  const subfolder = toStr(keywords.get(SUBFOLDER_OPTION) ?? (revisedPlugins ? '.' : 'files'));
  const skips = search.options.flag('skip', false);
  for (const name of search.names) {
    if (isDict(name) && !revisedPlugins) throw fault(`first_found was given a dict without 'files'`);
    const path = isDict(name) ? undefined : findFile(context, subfolder, name);
    if (path !== undefined) return [path];
  }
  if (skips) return [];
  throw fault('No file was found when using first_found.');
};

/** Collects the candidates. A dict among the terms replaces all options, for itself and for those after it. */
function gather(terms: readonly Value[], search: FileSearch): void {
  for (const term of terms.filter((each) => !isUndefined(each)).map(unmarked)) {
    const inner = sequenceItems(term);
    if (inner) gather(inner, search);
    else if (isDict(term) || typeof term === 'string') {
      if (isDict(term))
        search.options = new Options(new Map(Array.from(term, ([name, value]) => [toStr(name), value])));
      if (isDict(term) && term.size > 0 && !term.has('files') && !term.has('paths')) search.names.push(term);
      const names = splitNames(isDict(term) ? search.options.value('files') : term, /[,;]/);
      const folders = splitNames(search.options.value('paths'), /[,:;]/);
      search.names.push(
        ...(folders.length > 0 ? folders.flatMap((folder) => names.map((name) => joinPath(folder, name))) : names),
      );
    } else
      throw fault(
        `Invalid term supplied, can handle string, mapping or list of strings but got: ${classOf(term)} for ${toStr(term)}`,
      );
  }
}

function splitNames(value: Value | undefined, separator: RegExp): string[] {
  if (value === undefined || isUndefined(value)) return [];
  return typeof unmarked(value) === 'string'
    ? toStr(value).split(separator)
    : iterate(value).flatMap((each) => splitNames(each, separator));
}

/** Lookups that find and read files on the controller. */
export const FILE_LOOKUPS: PluginTable = {
  file,
  fileglob,
  first_found: firstFound,
  template,
  unvault: (context, terms) => terms.map((term) => readNamedFile(context, toStr(term), 'unvault')),
};
