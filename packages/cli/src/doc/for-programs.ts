// The forms of ansible-doc that editors and linters read: JSON, and snippets to paste.
import { ANSIBLE_TYPE_NAMES, type DataObject, type ModuleDescription, type ParameterSchema } from '@understudy/core';
import { type PluginDescription, usageOf } from './plugins.ts';

type Rules = Pick<ParameterSchema, 'properties' | 'required'>;

export function moduleData({
  name,
  summary,
  notes = [],
  parameters,
  returns = {},
  file,
  supportsCheckMode,
}: ModuleDescription): DataObject {
  const doc = {
    ...heading('module', name, summary),
    notes,
    filename: file,
    options: optionsOf(parameters),
    attributes: file?.endsWith('.py') ? undefined : { check_mode: { support: supportsCheckMode ? 'full' : 'none' } },
  };
  const results = Object.entries(returns).map(([key, description]) => [key, { description }]);
  return {
    doc,
    examples: moduleSnippet({ name, summary, parameters }),
    return: Object.fromEntries(results),
    metadata: null,
  };
}

export function pluginData(plugin: PluginDescription): DataObject {
  const options = (plugin.parameters ?? []).map((each) => [each.replace('?', ''), { required: !each.endsWith('?') }]);
  const doc = { ...heading('name', plugin.name, plugin.summary), options: Object.fromEntries(options) };
  return { doc, examples: usageOf(plugin), return: null, metadata: null };
}

function heading(key: 'module' | 'name', fullName: string, summary: string): DataObject {
  const [, collection = '', short = fullName] = /^(\w+\.\w+)\.(.*)/.exec(fullName) ?? [];
  return { [key]: short, collection, plugin_name: fullName, short_description: summary, description: [summary] };
}

function optionsOf({ properties = {}, required = [] }: Rules): DataObject {
  const typeOf = ({ type, format }: ParameterSchema): string =>
    format === 'path' ? format : type ? ANSIBLE_TYPE_NAMES[type] : 'raw';
  const describe = (name: string, schema: ParameterSchema): DataObject => ({
    description: schema.description ? [schema.description] : [],
    type: typeOf(schema),
    elements: schema.items && typeOf(schema.items),
    required: required.includes(name) || undefined,
    default: schema.default,
    choices: schema.enum ?? schema.items?.enum,
    aliases: schema.aliases?.length ? schema.aliases : undefined,
    suboptions: (schema.items ?? schema).properties && optionsOf(schema.items ?? schema),
  });
  return Object.fromEntries(
    Object.entries(properties).map(([name, schema]) => [
      name === '_raw_params' ? 'free_form' : name,
      describe(name, schema),
    ]),
  );
}

/** A task with every parameter, and no values. */
export function moduleSnippet({
  name,
  summary,
  parameters,
}: Pick<ModuleDescription, 'name' | 'summary' | 'parameters'>): string {
  const lines = Object.entries(parameters.properties)
    .filter(([key]) => key !== '_raw_params')
    .map(([key, { description = '' }]) => {
      const need = parameters.required?.includes(key) ? '(required) ' : '';
      return `      ${`${key}:`.padEnd(22)} # ${need}${description.replaceAll('\n', ' ')}`.trimEnd();
    });
  return [`- name: ${JSON.stringify(summary)}`, `  ${name}:`, ...lines.sort(), ''].join('\n');
}
