import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, extname, join, resolve } from 'node:path';
import {
  type Controller,
  compilePattern,
  type Dict,
  defineModule,
  isDict,
  joinPath,
  ModuleFailure,
  mergeDicts,
  type ParamsOf,
  statOf,
  toStr,
  truthy,
  UnderstudyError,
} from '@understudy/core';

const parameters = {
  properties: {
    _raw_params: { type: 'string', description: 'The file, when it is the only argument.' },
    file: { type: 'string', description: 'A YAML or JSON file, looked for in vars/ and beside it.' },
    dir: { type: 'string', description: 'A folder whose files are all loaded, in the order of their names.' },
    name: { type: 'string', description: 'Put the variables in one dict of this name.' },
    depth: {
      type: 'integer',
      default: 0,
      takesNull: true,
      description: 'How many folders to read; 0 is all below `dir`.',
    },
    files_matching: { type: 'string', description: 'Load only files whose names match this regular expression.' },
    ignore_files: { description: 'Regular expressions for the ends of names to leave out.' },
    extensions: {
      type: 'array',
      items: { type: 'string' },
      default: ['yaml', 'yml', 'json'],
      description: 'The extensions that files in `dir` may have.',
    },
    ignore_unknown_extensions: {
      default: false,
      description: 'Pass over other files instead of failing. As in Ansible, any text counts as true, even `no`.',
    },
    hash_behaviour: {
      type: 'string',
      enum: ['replace', 'merge'],
      takesNull: true,
      description: 'Whether dicts are merged into those of the same name.',
    },
  },
  requiredOneOf: [['_raw_params', 'file', 'dir']],
} as const;

type Params = ParamsOf<typeof parameters>;

const FOLDER_PARAMETERS = ['dir', 'depth', 'files_matching', 'ignore_files', 'extensions', 'ignore_unknown_extensions'];

export default defineModule({
  name: 'ansible.builtin.include_vars',
  summary: 'Loads variables from files on the controller.',
  parameters,
  returns: {
    ansible_facts: 'The variables, not yet rendered.',
    ansible_included_var_files: 'The files that were loaded.',
  },
  supportsCheckMode: true,
  kind: 'controller',

  async run({ params, args, controller }) {
    const file = params.file ?? params._raw_params?.replace(/\n+$/, '');
    if (file !== undefined && FOLDER_PARAMETERS.some((name) => args.has(name))) {
      throw new UnderstudyError(
        'task-aborted',
        'You are mixing file only and dir only arguments, these are incompatible',
      );
    }
    if (typeof args.get('extensions') === 'string') throw new ModuleFailure('extensions must be a list');
    const loaded: Loaded = { files: [], variables: new Map() };
    const named = (): Dict => (params.name ? new Map([[params.name, loaded.variables]]) : loaded.variables);
    try {
      await (file === undefined ? loadFolder(params, controller, loaded) : loadFile(file, controller, loaded));
    } catch (error) {
      if (!(error instanceof ModuleFailure || error instanceof UnderstudyError)) throw error;
      // As in Ansible, faulty YAML in a folder's file is the task's `msg`, and no `message`.
      if (file === undefined && error instanceof UnderstudyError && error.origin?.line !== undefined) throw error;
      return {
        failed: true,
        message: withPlace(error),
        ansible_included_var_files: loaded.files,
        ansible_facts: named(),
      };
    }
    const facts = params.hash_behaviour === 'merge' ? await mergedWithKnown(named(), controller) : named();
    controller.includeVariables(facts);
    return { ansible_included_var_files: loaded.files, ansible_facts: facts };
  },
});

/** What has been read so far, which a failure shows too. */
interface Loaded {
  readonly files: string[];
  variables: Dict;
}

function withPlace(error: Error): string {
  const origin = error instanceof UnderstudyError ? error.origin : undefined;
  return origin ? `${error.message} (${origin.file}:${origin.line ?? 1})` : error.message;
}

async function loadFile(name: string, controller: Controller, loaded: Loaded): Promise<void> {
  if (name === '') throw new ModuleFailure('Could not find file on the Ansible Controller: the name is empty');
  const path = controller.findFile('vars', name);
  loaded.variables = await variablesIn(path, controller);
  loaded.files.push(path);
}

async function loadFolder(params: Params, controller: Controller, loaded: Loaded): Promise<void> {
  const top = await findFolder(params.dir ?? '', controller);
  for (const folder of foldersOf(top, params.depth || Number.POSITIVE_INFINITY).sort()) {
    const parts = [loaded.variables];
    for (const path of entriesOf(folder).filter((each) => statOf(each)?.isFile())) {
      if (!isWanted(basename(path), path, params)) continue;
      parts.push(await variablesIn(path, controller));
      loaded.files.push(path);
    }
    loaded.variables = joined(parts);
  }
}

/** As in Ansible, what was found by a relative name in the working folder is then read from beside the playbook. */
async function variablesIn(path: string, controller: Controller): Promise<Dict> {
  return controller.loadVariables(resolve(toStr((await controller.variable('playbook_dir')) ?? ''), path));
}

/** A dict by itself is kept, since the places of its values go with it. */
function joined(parts: readonly Dict[]): Dict {
  const [first = new Map(), ...others] = parts.filter(({ size }) => size > 0);
  return others.length === 0 ? first : new Map(parts.flatMap((each) => [...each]));
}

async function mergedWithKnown(variables: Dict, controller: Controller): Promise<Dict> {
  const merged: Dict = new Map();
  for (const [name, value] of variables) {
    const known = isDict(value) && typeof name === 'string' ? await controller.variable(name) : undefined;
    merged.set(name, isDict(known) && isDict(value) ? mergeDicts(known, value, { recursive: true }) : value);
  }
  return merged;
}

/** A folder and those below it, through links too, down to `depth` levels. */
function foldersOf(folder: string, depth: number): string[] {
  const inside = depth > 1 ? entriesOf(folder).filter((path) => statOf(path)?.isDirectory()) : [];
  return [folder, ...inside.flatMap((each) => foldersOf(each, depth - 1))];
}

function entriesOf(folder: string): string[] {
  return readdirSync(folder)
    .sort()
    .map((name) => joinPath(folder, name));
}

/** Unlike a file, a folder has one place: in a role's vars/, and otherwise beside the task's own file. */
async function findFolder(name: string, controller: Controller): Promise<string> {
  const [role, searchPath] = [await controller.variable('role_path'), await controller.variable('ansible_search_path')];
  const isInVars = name.split('/')[0] === 'vars';
  const base =
    typeof role === 'string'
      ? join(role, isInVars ? '' : 'vars')
      : toStr(Array.isArray(searchPath) ? (searchPath[0] ?? '') : '');
  const inPlace = joinPath(base, name);
  // What names vars/ itself may also mean that of the working folder.
  const folder = typeof role === 'string' && isInVars && !existsSync(inPlace) ? join(name) : inPlace;
  if (!existsSync(folder)) throw new ModuleFailure(`${folder} directory does not exist`);
  if (!statSync(folder).isDirectory()) throw new ModuleFailure(`${folder} is not a directory`);
  return folder;
}

function isWanted(
  name: string,
  path: string,
  { files_matching, ignore_files = [], extensions, ignore_unknown_extensions }: Params,
): boolean {
  if (files_matching !== undefined && !compilePattern(files_matching).search(name)) return false;
  const ignored = typeof ignore_files === 'string' ? ignore_files.split(/\s+/) : ignore_files;
  if (!Array.isArray(ignored)) throw new ModuleFailure('ignore_files must be a list');
  if (ignored.some((ending) => compilePattern(`${ending}$`).search(name))) return false;
  if (extensions.includes(extname(name).slice(1))) return true;
  if (truthy(ignore_unknown_extensions)) return false;
  throw new ModuleFailure(`${path} does not have a valid extension: ${extensions.join(', ')}`);
}
