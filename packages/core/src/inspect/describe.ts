import { readFileSync } from 'node:fs';
import { openProject } from '../engine/adhoc.ts';
import type { ProjectOptions } from '../engine/options.ts';
import { UnderstudyError } from '../errors/error.ts';
import { suggest } from '../errors/suggest.ts';
import { ANSIBLE_TYPE_NAMES, type ParameterType } from '../module/coerce.ts';
import type { Module } from '../module/define.ts';
import type { ParameterSchema, ParametersSchema } from '../module/schema.ts';
import { asList } from '../playbook/located.ts';
import { toStr } from '../values/repr.ts';
import { truthy } from '../values/truth.ts';
import { type Dict, isDict, type Value } from '../values/value.ts';
import { loadYaml } from '../yaml/load.ts';

/** What a module's reference page is made from. */
export type ModuleDescription = Pick<
  Module,
  'name' | 'aliases' | 'summary' | 'notes' | 'parameters' | 'returns' | 'supportsCheckMode'
> & { readonly file?: string | undefined };

/** Describes any module that a playbook could name. One in Python is described by its DOCUMENTATION, and is not run. */
export async function describeModule(name: string, options: ProjectOptions): Promise<ModuleDescription> {
  const { modules } = await openProject(options);
  const reference = modules.resolve(name);
  if (!reference)
    throw new UnderstudyError('module-not-found', `There is no module '${name}'`, {
      hint: suggest(name, modules.namesLike(name)),
    });
  const { file } = reference;
  const module = await reference.load();
  return file?.endsWith('.py') ? fromPython(module.name, file) : { ...module, file };
}

function fromPython(name: string, file: string): ModuleDescription {
  const source = readFileSync(file, 'utf8');
  const block = (variable: string): Dict => {
    const text = new RegExp(`^${variable}\\s*=\\s*[ru]?("""|''')\\\\?(.*?)\\1`, 'ms').exec(source)?.[2];
    return dictOf(loadYaml(text ?? '', { file }));
  };
  const documentation = block('DOCUMENTATION');
  return {
    name,
    file,
    summary: prose(documentation.get('short_description')) || 'It has no DOCUMENTATION.',
    notes: ['It runs in Python on the host.', ...asList(documentation.get('notes')).map(prose)],
    parameters: schemaOf(documentation.get('options')),
    returns: Object.fromEntries(
      [...block('RETURN')].map(([key, entry]) => [toStr(key), prose(dictOf(entry).get('description'))]),
    ),
  };
}

function schemaOf(options: Value | undefined): ParametersSchema {
  const entries = [...dictOf(options)].map(([name, option]) => [toStr(name), dictOf(option)] as const);
  return {
    properties: Object.fromEntries(entries.map(([name, option]) => [name, parameterOf(option)])),
    required: entries.filter(([, option]) => truthy(option.get('required'))).map(([name]) => name),
  };
}

function parameterOf(option: Dict): ParameterSchema {
  const written = option.get('type') === 'path' ? 'str' : (option.get('type') ?? 'str');
  const [choices, fallback] = [option.get('choices'), option.get('default') ?? undefined];
  return {
    type: (Object.keys(ANSIBLE_TYPE_NAMES) as ParameterType[]).find((type) => ANSIBLE_TYPE_NAMES[type] === written),
    description: prose(option.get('description')),
    aliases: asList(option.get('aliases')).map(toStr),
    enum: choices === undefined ? undefined : (isDict(choices) ? [...choices.keys()] : asList(choices)).map(toStr),
    default: fallback === undefined ? undefined : toStr(fallback),
    ...(option.has('suboptions') ? schemaOf(option.get('suboptions')) : {}),
  };
}

function dictOf(value: Value | undefined): Dict {
  return isDict(value) ? value : new Map();
}

/** Paragraphs as one, with Ansible's markup such as `C(name)` in backquotes. */
function prose(paragraphs: Value | undefined): string {
  return asList(paragraphs)
    .map(toStr)
    .join(' ')
    .replace(/\b(?:[CEIMOUV]|RV)\(([^)]*)\)/g, '`$1`');
}
