import { lstatSync, readFileSync, type Stats } from 'node:fs';
import { fault } from '../../values/fault.ts';
import { joinPath } from '../../values/paths.ts';
import { expectText } from '../../values/signature.ts';
import type { Value } from '../../values/value.ts';
import { isVaulted } from '../../vault/vault.ts';
import { aliased, type Context, contextual, type Plugin, type PluginTable, pure } from '../context.ts';
import { inspect } from '../glob.ts';

function locate(context: Context, path: Value): string {
  context.markVolatile();
  return path === '' ? path : joinPath(context.environment.cwd, expectText(path));
}

const ofPath = (holds: (path: string) => boolean | undefined): Plugin =>
  contextual('path', (context, path) => holds(locate(context, path)) ?? false);

function required(path: string): Stats {
  const stats = inspect(path);
  if (!stats) throw fault(`No such file or directory: '${path}'`);
  return stats;
}

function isMount(path: string): boolean | undefined {
  const [own, parent] = [inspect(path, lstatSync), inspect(`${path}/..`)];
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
    ofPath((path) => inspect(path)?.isDirectory()),
  ),
  ...aliased(
    'file is_file',
    ofPath((path) => inspect(path)?.isFile()),
  ),
  ...aliased(
    'link is_link',
    ofPath((path) => inspect(path, lstatSync)?.isSymbolicLink()),
  ),
  ...aliased('mount is_mount', ofPath(isMount)),
  ...aliased(
    'same_file is_same_file',
    contextual('f1 f2', (context, first, second) => {
      const [a, b] = [required(locate(context, first)), required(locate(context, second))];
      return a.dev === b.dev && a.ino === b.ino;
    }),
  ),
  exists: ofPath((path) => inspect(path) !== undefined),
  link_exists: ofPath((path) => inspect(path, lstatSync) !== undefined),
  vaulted_file: ofPath((path) => required(path).isFile() && isVaulted(readFileSync(path))),
};
