import { posix } from 'node:path';
import { sliceOf } from '../../values/collections.ts';
import { fault } from '../../values/fault.ts';
import { basename, dirname, joinPath, splitExtension } from '../../values/paths.ts';
import { expectText } from '../../values/signature.ts';
import { textLength } from '../../values/strings.ts';
import { sequenceItems, Tuple, type Value } from '../../values/value.ts';
import { type Context, contextual, type Plugin, type PluginTable, pure } from '../context.ts';
import { classOf } from './dicts.ts';

const ofPath = (change: (path: string, context: Context) => Value): Plugin =>
  contextual('path', (context, path) => change(expectText(path), context));

function commonPath(value: Value): string {
  const paths = sequenceItems(value)?.map(expectText);
  if (!paths) throw fault(`|commonpath expects sequence, got ${classOf(value)} instead.`, value);
  if (new Set(paths.map(posix.isAbsolute)).size !== 1)
    throw fault("Can't mix absolute and relative paths, nor take none");
  const [first = [], ...others] = paths.map((path) => path.split('/').filter((part) => part !== '' && part !== '.'));
  const end = first.findIndex((part, index) => others.some((parts) => parts[index] !== part));
  return (paths[0]?.startsWith('/') ? '/' : '') + first.slice(0, end < 0 ? undefined : end).join('/');
}

function pathJoin(value: Value): string {
  const parts = typeof value === 'string' ? [value] : sequenceItems(value);
  if (!parts) throw fault(`|path_join expects string or sequence, got ${classOf(value)} instead.`, value);
  if (parts.length === 0) throw fault('|path_join needs at least one part');
  return joinPath(...parts.map(expectText));
}

function normalize(path: string): string {
  return (/^\/\/(?!\/)/.test(path) ? '/' : '') + posix.normalize(path).replace(/(?<=.)\/$/, '');
}

function relativePath({ environment: { cwd } }: Context, path: Value, start: Value = null): string {
  if (path === '') throw fault('no path specified');
  return posix.relative(posix.resolve(cwd, expectText(start ?? '.')), posix.resolve(cwd, expectText(path))) || '.';
}

/** A Windows path's drive or share, its folder, and its last part. */
function windowsParts(path: string): [string, string, string] {
  const [, drive = '', folder = '', name = ''] =
    /^(.:|[\\/]{2}[^\\/]*(?:[\\/][^\\/]*)?)?(.*[\\/])?(.*)$/s.exec(path) ?? [];
  return [drive, folder, name];
}

function splitDrive(path: Value): Tuple {
  const length = textLength(windowsParts(expectText(path))[0]);
  return new Tuple([length === 0 ? '' : sliceOf(path, 0, length), sliceOf(path, length)]);
}

export const PATH_FILTERS: PluginTable = {
  basename: ofPath(basename),
  commonpath: pure('paths', commonPath),
  dirname: ofPath(dirname),
  expanduser: ofPath((path, { outside }) => outside.expandUser(path)),
  expandvars: ofPath((path, { outside }) => outside.expandVariables(path)),
  fileglob: ofPath((pattern, { outside }) => outside.globFiles(pattern)),
  normpath: ofPath(normalize),
  path_join: pure('paths', pathJoin),
  realpath: ofPath((path, { outside }) => outside.realPath(path)),
  relpath: contextual('path start?', relativePath),
  splitext: ofPath((path) => new Tuple(splitExtension(path))),
  win_basename: ofPath((path) => windowsParts(path)[2]),
  win_dirname: ofPath((path) => {
    const [drive, folder] = windowsParts(path);
    return drive + folder.replace(/(?<=[^\\/])[\\/]+$/, '');
  }),
  win_splitdrive: pure('path', splitDrive),
};
