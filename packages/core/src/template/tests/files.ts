import type { Stats } from 'node:fs';
import { fault } from '../../values/fault.ts';
import { isInt } from '../../values/number.ts';
import { toStr } from '../../values/repr.ts';
import { expectText } from '../../values/signature.ts';
import type { Value } from '../../values/value.ts';
import { isVaulted } from '../../vault/vault.ts';
import { aliased, contextual, type Plugin, type PluginTable, pure } from '../context.ts';
import type { Outside } from '../outside.ts';

const ofPath = (holds: (outside: Outside, path: string) => boolean | undefined): Plugin =>
  contextual('path', ({ outside }, path) => holds(outside, expectText(path)) ?? false);

const isNumber = (value: Value): boolean => isInt(value) || typeof value === 'boolean';

/** More than Ansible's process holds open. */
const OPEN_FILES = 64;

/** Python's `stat` takes a number for an open file's. Of those, a task can count only on its standard input. */
function statOf(outside: Outside, file: Value): Stats | undefined {
  if (!isNumber(file)) return outside.stat(expectText(file));
  const number = Number(file);
  if (number > 0 && number < OPEN_FILES)
    throw fault(`${toStr(file)} is no path: Ansible would test one of its own open files. Use '| string' first.`);
  return number === 0 ? outside.stat('/dev/fd/0') : undefined;
}

const ofStats = (holds: (stats: Stats) => boolean): Plugin =>
  contextual('path', ({ outside }, file) => {
    const stats = statOf(outside, file);
    return stats !== undefined && holds(stats);
  });

function required(outside: Outside, file: Value): Stats {
  const stats = statOf(outside, file);
  if (!stats) throw fault(`No such file or directory: '${toStr(file)}'`);
  return stats;
}

function isMount(outside: Outside, path: string): boolean | undefined {
  const [own, parent] = [outside.lstat(path), outside.stat(`${path}/..`)];
  return own?.isDirectory() && parent && (own.dev !== parent.dev || own.ino === parent.ino);
}

/** Tests of paths on the controller. */
export const FILE_TESTS: PluginTable = {
  ...aliased(
    'abs is_abs',
    pure('path', (path) => expectText(path).startsWith('/')),
  ),
  ...aliased(
    'directory is_dir',
    contextual(
      'path',
      ({ outside }, path) => !isNumber(path) && outside.stat(expectText(path))?.isDirectory() === true,
    ),
  ),
  ...aliased(
    'file is_file',
    ofStats((stats) => stats.isFile()),
  ),
  ...aliased(
    'link is_link',
    ofPath((outside, path) => outside.lstat(path)?.isSymbolicLink()),
  ),
  ...aliased('mount is_mount', ofPath(isMount)),
  ...aliased(
    'same_file is_same_file',
    contextual('f1 f2', ({ outside }, first, second) => {
      const [a, b] = [required(outside, first), required(outside, second)];
      return a.dev === b.dev && a.ino === b.ino;
    }),
  ),
  exists: ofStats(() => true),
  link_exists: ofPath((outside, path) => outside.lstat(path) !== undefined),
  vaulted_file: ofPath((outside, path) => isVaulted(outside.readBytes(path))),
};
