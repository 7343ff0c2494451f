import type { Stats } from 'node:fs';
import { fault } from '../../values/fault.ts';
import { expectText } from '../../values/signature.ts';
import { isVaulted } from '../../vault/vault.ts';
import { aliased, contextual, type Plugin, type PluginTable, pure } from '../context.ts';
import type { Outside } from '../outside.ts';

const ofPath = (holds: (outside: Outside, path: string) => boolean | undefined): Plugin =>
  contextual('path', ({ outside }, path) => holds(outside, expectText(path)) ?? false);

function required(outside: Outside, path: string): Stats {
  const stats = outside.stat(path);
  if (!stats) throw fault(`No such file or directory: '${path}'`);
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
    ofPath((outside, path) => outside.stat(path)?.isDirectory()),
  ),
  ...aliased(
    'file is_file',
    ofPath((outside, path) => outside.stat(path)?.isFile()),
  ),
  ...aliased(
    'link is_link',
    ofPath((outside, path) => outside.lstat(path)?.isSymbolicLink()),
  ),
  ...aliased('mount is_mount', ofPath(isMount)),
  ...aliased(
    'same_file is_same_file',
    contextual('f1 f2', ({ outside }, first, second) => {
      const [a, b] = [required(outside, expectText(first)), required(outside, expectText(second))];
      return a.dev === b.dev && a.ino === b.ino;
    }),
  ),
  exists: ofPath((outside, path) => outside.stat(path) !== undefined),
  link_exists: ofPath((outside, path) => outside.lstat(path) !== undefined),
  vaulted_file: ofPath((outside, path) => isVaulted(outside.readBytes(path))),
};
