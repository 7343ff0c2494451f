import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { findDataFiles } from '../config/data-files.ts';
import { isFile, isFolder } from '../config/paths.ts';
import type { Settings } from '../config/settings.ts';
import { sopsCommand, sopsFault, sopsSetting } from '../config/sops.ts';
import { UnderstudyError } from '../errors/error.ts';
import { bindingsOf } from '../template/bindings.ts';
import { decodeText } from '../values/text.ts';
import { isDict } from '../values/value.ts';
import { loadYaml } from '../yaml/load.ts';
import type { Layer } from './layers.ts';

/** The vars plugin of community.sops: a group's or host's encrypted file, then those in its folder. */
export function sopsLayers(folder: string, name: string, settings: Settings): Layer[] {
  if (settings.get('SOPS_VARS_DISABLED')) return [];
  const extensions = settings.get('SOPS_VALID_EXTENSIONS');
  const own = extensions.map((extension) => join(folder, name + extension)).find(isFile);
  const below = isFolder(join(folder, name))
    ? findDataFiles(folder, name, ['', ...settings.get('YAML_FILENAME_EXTENSIONS')])
    : [];
  const files = [...(own ? [own] : []), ...below.filter((file) => extensions.some((each) => file.endsWith(each)))];
  return files.map((file) => {
    const variables = loadYaml(decrypt(file, settings), { file }) ?? new Map();
    if (!isDict(variables)) throw new UnderstudyError('parse', `${file} must hold a dictionary of variables`);
    return bindingsOf(variables, { file });
  });
}

function decrypt(file: string, settings: Settings): string {
  const { program, args, options } = sopsCommand(file, (name) => settings.lookup(sopsSetting(name)), settings);
  try {
    return decodeText(execFileSync(program, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] }));
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    throw sopsFault('failed', file, error, 'stderr' in error && error.stderr);
  }
}
