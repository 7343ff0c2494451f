import type { DataFiles } from '../config/data-files.ts';
import { expandPath, type Surroundings } from '../config/paths.ts';
import { UnderstudyError } from '../errors/error.ts';
import { parseArguments } from '../playbook/split-arguments.ts';
import { type Bindings, bindingsOf } from '../template/bindings.ts';
import { type DataObject, toDict } from '../values/data.ts';
import { isDict } from '../values/value.ts';
import { loadYaml } from '../yaml/load.ts';

const SOURCE = '<extra variables>';

/** One `-e`. */
export function readExtraVars(given: string | DataObject, files: DataFiles, surroundings: Surroundings): Bindings {
  if (typeof given !== 'string') return bindingsOf(toDict(given), { file: SOURCE });
  if (/^[/.]/.test(given)) throw new UnderstudyError('usage', `Please prepend extra_vars filename '${given}' with '@'`);
  const value = given.startsWith('@')
    ? files.load(expandPath(given.slice(1), surroundings))
    : /^[[{]/.test(given)
      ? loadYaml(given, { file: SOURCE })
      : parseArguments(given, false);
  if (isDict(value)) return bindingsOf(value, { file: SOURCE });
  throw new UnderstudyError('usage', `Invalid extra vars option: '${given}' could not be made into a dictionary`);
}
