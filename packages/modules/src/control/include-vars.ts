import { existsSync, readdirSync, statSync } from 'node:fs';
import { extname, join, resolve } from 'node:path';
import {
  type Controller,
  compilePattern,
  type Dict,
  defineModule,
  isDict,
  ModuleFailure,
  mergeDicts,
  type ParamsOf,
  toStr,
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
      type: 'boolean',
      default: false,
      takesNull: true,
      description: 'Pass over other files instead of failing.',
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
      throw new ModuleFailure('You are mixing file only and dir only arguments, these are incompatible');
    }
    try {
      if (file === '') throw new ModuleFailure('Could not find file on the Ansible Controller: the name is empty');
      const files = file === undefined ? await filesInFolder(params, controller) : [controller.findFile('vars', file)];
      // As in Ansible, what was found by a relative name in the working folder is then read from beside the playbook.
      const base = toStr((await controller.variable('playbook_dir')) ?? '');
      const loaded = files.map((each) => controller.loadVariables(resolve(base, each)));
      const all = loaded.length === 1 && loaded[0] ? loaded[0] : new Map(loaded.flatMap((each) => [...each]));
      const variables: Dict = params.name ? new Map([[params.name, all]]) : all;
      const facts = params.hash_behaviour === 'merge' ? await mergedWithKnown(variables, controller) : variables;
      controller.includeVariables(facts);
      return { ansible_included_var_files: files, ansible_facts: facts };
    } catch (error) {
      if (!(error instanceof ModuleFailure || error instanceof UnderstudyError)) throw error;
      const message =
        error instanceof UnderstudyError && error.origin
          ? `${error.message} (${error.origin.file}:${error.origin.line ?? 1})`
          : error.message;
      return { failed: true, message, ansible_included_var_files: [], ansible_facts: {} };
    }
  },
});

async function mergedWithKnown(variables: Dict, controller: Controller): Promise<Dict> {
  const merged: Dict = new Map();
  for (const [name, value] of variables) {
    const known = isDict(value) && typeof name === 'string' ? await controller.variable(name) : undefined;
    merged.set(name, isDict(known) && isDict(value) ? mergeDicts(known, value, { recursive: true }) : value);
  }
  return merged;
}

async function filesInFolder(params: Params, controller: Controller): Promise<string[]> {
  const top = await findFolder(params.dir ?? '', controller);
  const below = readdirSync(top, { recursive: true, encoding: 'utf8' }).map((name) => join(top, name));
  const folders = [top, ...below.filter((path) => statSync(path).isDirectory())].sort();
  const depthOf = (folder: string): number => folder.slice(top.length).split('/').length;
  return folders
    .filter((folder) => params.depth === 0 || depthOf(folder) <= params.depth)
    .flatMap((folder) =>
      readdirSync(folder)
        .sort()
        .map((name) => ({ name, path: join(folder, name) })),
    )
    .filter(({ name, path }) => statSync(path).isFile() && isWanted(name, path, params))
    .map(({ path }) => path);
}

/** Unlike a file, a folder has one place: in a role's vars/, and otherwise beside the task's own file. */
async function findFolder(name: string, controller: Controller): Promise<string> {
  const [role, searchPath] = [await controller.variable('role_path'), await controller.variable('ansible_search_path')];
  const isInVars = name.split('/')[0] === 'vars';
  const base =
    typeof role === 'string'
      ? join(role, isInVars ? '' : 'vars')
      : toStr(Array.isArray(searchPath) ? (searchPath[0] ?? '') : '');
  const inPlace = resolve(base, name);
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
  if (ignore_unknown_extensions) return false;
  throw new ModuleFailure(`${path} does not have a valid extension: ${extensions.join(', ')}`);
}
