import { join } from 'node:path';
import { findDataFiles } from '../config/data-files.ts';
import { UnderstudyError } from '../errors/error.ts';
import type { Origin } from '../errors/origin.ts';
import { type Bindings, bindingsOf } from '../template/bindings.ts';
import { isTemplate } from '../template/index.ts';
import { parseBoolean } from '../values/convert.ts';
import { toDict } from '../values/data.ts';
import { repr, toStr } from '../values/repr.ts';
import { type Dict, isDict, type Value } from '../values/value.ts';
import { copyOrigins } from '../yaml/origins.ts';
import { type LoadContext, renderName } from './context.ts';
import { collectionsOf, varsOf } from './inherited.ts';
import { isKeyword } from './keywords.ts';
import type { Located } from './located.ts';
import { asList, member, parseError, spread } from './located.ts';
import type { Inherited, Role } from './model.ts';
import { modernKeywords } from './removed-forms.ts';
import { findRole, type RoleLocation, type RolePart, roleFiles } from './role-files.ts';

/** A role as a play, a dependency or an include asks for it. */
export interface RoleRequest {
  readonly name: string;
  readonly origin: Origin | undefined;
  /** Keywords and parameters, as in an entry of `roles`. */
  readonly entry: Dict;
  readonly vars: Bindings;
  /** The options of include_role or import_role, if it is one of those that asks. */
  readonly options?: Dict;
}

/** A role with what is needed to load its tasks. */
export interface OpenRole extends Role {
  readonly entry: Dict;
  readonly collections: readonly string[];
  readonly tasks: Located | undefined;
  readonly handlers: Located | undefined;
  /** The task that checks its arguments, if it has a spec for them. */
  readonly validation: Dict | undefined;
  readonly dependencies: readonly OpenRole[];
}

const META_KEYS = ['allow_duplicates', 'argument_specs', 'collections', 'dependencies', 'galaxy_info'];

/** The entries of a play's `roles`, or of a role's `dependencies`. */
export function roleEntries(written: Located | undefined): Located[] {
  if (!written) return [];
  if (Array.isArray(written.value)) return spread(written);
  throw parseError('A malformed role declaration was encountered.', written, 'Roles are given as a list.');
}

/** An entry of `roles` or of a role's `dependencies`. */
export async function requestOf(written: Located, inherited: Inherited, context: LoadContext): Promise<RoleRequest> {
  const { value, origin } = written;
  if (typeof value === 'string' && value.includes(',') && !isTemplate(value))
    throw parseError(`Invalid old style role requirement: ${value}`, written);
  const entry: Dict = isDict(value) ? modernKeywords(value, context.services.deprecate) : new Map([['role', value]]);
  const name = entry.get('role') ?? entry.get('name') ?? nameOfSource(entry.get('src'));
  if (typeof name !== 'string' && typeof name !== 'number')
    throw parseError('role definitions must contain a role name', written);
  return { name: await renderName({ value: name, origin }, inherited, context), origin, entry, vars: varsOf(entry) };
}

/** A dependency may be written as for Galaxy. */
function nameOfSource(source: Value | undefined): string | undefined {
  return typeof source === 'string' ? source.replace(/.*\//, '').replace(/(\.git|\.tar\.gz)?(,.*)?$/, '') : undefined;
}

/** Reads a role and its dependencies. `dependents` are the roles that are being opened around it. */
export async function openRole(
  request: RoleRequest,
  inherited: Inherited,
  context: LoadContext,
  dependents: readonly Dependent[] = [],
): Promise<OpenRole> {
  const { origin, entry, options } = request;
  const { files, pluginFolders } = context.services;
  const dependent = dependents.at(-1);
  const collections = dependent?.collections ?? collectionsOf(inherited);
  const location = findRole(
    request.name,
    { collections, beside: dependent ?? inherited.roles.at(-1), origin },
    context,
  );
  if (dependents.filter((each) => each.path === location.path).length > 0) {
    const message =
      'A recursion loop was detected with the roles specified. Make sure child roles do not have dependencies on parent roles';
    throw new UnderstudyError('bad-task', message, { origin });
  }
  if (!location.collection) pluginFolders.add(location.path);

  const from = (part: RolePart): string | undefined =>
    options?.has(`${part}_from`) ? toStr(options.get(`${part}_from`) ?? '') : undefined;
  const filesOf = (part: RolePart): string[] => roleFiles(location, part, from(part), origin);
  const variablesOf = (part: RolePart): Bindings[] =>
    filesOf(part).map((file) => bindingsOf(files.loadVariables(file), { file }));
  const listOf = (part: RolePart): Located | undefined =>
    filesOf(part).map((file) => ({ value: files.load(file), origin: { file } }))[0];
  const meta = checkedMeta(listOf('meta'), location);
  const params = copyOrigins(entry, new Map([...entry].filter(([key]) => !isKeyword(key, 'role'))));
  const self = {
    ...location,
    collections: [...asList(location.collection), ...asList(meta.get('collections'))].map(toStr),
  };

  const dependencies: OpenRole[] = [];
  for (const each of roleEntries(member(meta, 'dependencies'))) {
    dependencies.push(
      await openRole(await requestOf(each, inherited, context), inherited, context, [...dependents, self]),
    );
  }
  const validates = parseBoolean(options?.get('rolespec_validate') ?? true);
  return {
    ...self,
    entry,
    identity: identityOf(request, location, params),
    allowDuplicates:
      parseBoolean(options ? (options.get('allow_duplicates') ?? true) : (meta.get('allow_duplicates') ?? false)) ??
      false,
    defaults: variablesOf('defaults'),
    vars: variablesOf('vars'),
    entryVars: request.vars,
    params: bindingsOf(params),
    dependencies,
    tasks: listOf('tasks'),
    handlers: listOf('handlers'),
    validation: validates
      ? validationTask(location, specsOf(location, meta, context), from('tasks') ?? 'main', params)
      : undefined,
  };
}

type Dependent = RoleLocation & { readonly collections: readonly string[] };

function checkedMeta(written: Located | undefined, { name }: RoleLocation): Dict {
  const meta = written?.value ?? new Map();
  if (!isDict(meta)) throw parseError(`the 'meta/main.yml' for role ${name} is not a dictionary`, written);
  const stranger = [...meta.keys()].find((key) => !META_KEYS.includes(toStr(key)) && !isKeyword(key, 'role'));
  if (stranger !== undefined)
    throw parseError(
      `'${toStr(stranger)}' is not a valid attribute for a RoleMetadata`,
      member(meta, stranger) ?? written,
    );
  return meta;
}

function identityOf({ entry, vars, options }: RoleRequest, { path }: RoleLocation, params: Dict): string {
  const sorted = (pairs: Iterable<readonly [Value, Value]>): string[] =>
    [...pairs].map((pair) => repr([...pair])).sort();
  const sources = options && sorted([...options].filter(([key]) => toStr(key).endsWith('_from')));
  const conditions = ['when', 'tags'].map((key) => repr(asList(entry.get(key))));
  return JSON.stringify([
    path,
    sorted(params),
    conditions,
    sorted([...vars].map(([name, { value }]) => [name, value])),
    sources,
  ]);
}

function specsOf({ path }: RoleLocation, meta: Dict, { services }: LoadContext): Value | undefined {
  const [file] = findDataFiles(join(path, 'meta'), 'argument_specs', services.settings.get('YAML_FILENAME_EXTENSIONS'));
  const holder = file === undefined ? meta : services.files.load(file);
  return isDict(holder) ? holder.get('argument_specs') : undefined;
}

function validationTask(
  { name, path }: RoleLocation,
  specs: Value | undefined,
  entryPoint: string,
  params: Dict,
): Dict | undefined {
  const spec = isDict(specs) ? specs.get(entryPoint) : undefined;
  if (!isDict(spec) || spec.size === 0) return undefined;
  const description = spec.has('short_description') ? ` - ${toStr(spec.get('short_description') ?? '')}` : '';
  return toDict({
    name: `Validating arguments against arg spec '${entryPoint}'${description}`,
    'ansible.builtin.validate_argument_spec': {
      argument_spec: spec.get('options') ?? new Map(),
      provided_arguments: params,
      validate_args_context: { type: 'role', name, argument_spec_name: entryPoint, path },
    },
    tags: ['always'],
  });
}
