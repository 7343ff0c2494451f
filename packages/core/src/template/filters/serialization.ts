import { UnderstudyError } from '../../errors/error.ts';
import { iterate } from '../../values/collections.ts';
import { fault } from '../../values/fault.ts';
import { fromJson, type JsonOptions, toJson } from '../../values/json.ts';
import { toStr, typeName } from '../../values/repr.ts';
import { allowKeywords, expectInt, expectText, optional } from '../../values/signature.ts';
import { truthy } from '../../values/truth.ts';
import type { Keywords, Value } from '../../values/value.ts';
import { type DumpOptions, dumpYaml } from '../../yaml/dump.ts';
import { loadAllYaml, loadYaml } from '../../yaml/load.ts';
import { type Context, contextual, type Plugin, type PluginTable, pure } from '../context.ts';
import { settle } from '../runtime/values.ts';

/** Switches of Python's encoder and Ansible's that make no difference to rendered data. */
const INERT_JSON_OPTIONS = ['allow_nan', 'check_circular', 'skipkeys', 'preprocess_unsafe', 'vault_to_text'];

const jsonIndent = (value: Value | undefined): JsonOptions['indent'] =>
  typeof value === 'string' ? value : optional(value, expectInt);

function jsonOptions(keywords: Keywords): JsonOptions {
  allowKeywords(keywords, 'indent', 'sort_keys', 'ensure_ascii', 'separators', ...INERT_JSON_OPTIONS);
  const [comma, colon] = optional(keywords.get('separators'), iterate)?.map(expectText) ?? [];
  return {
    indent: jsonIndent(keywords.get('indent')),
    sortKeys: truthy(keywords.get('sort_keys')),
    ensureAscii: optional(keywords.get('ensure_ascii'), truthy),
    separators: comma === undefined || colon === undefined ? undefined : [comma, colon],
  };
}

function yamlOptions(keywords: Keywords): DumpOptions {
  allowKeywords(
    keywords,
    'indent',
    'width',
    'sort_keys',
    'default_flow_style',
    'default_style',
    'explicit_start',
    'explicit_end',
    'allow_unicode',
    'line_break',
    'canonical',
    'encoding',
  );
  if (truthy(keywords.get('canonical')) || /^\r\n?$/.test(toStr(keywords.get('line_break') ?? ''))) {
    throw new UnderstudyError('unsupported', "YAML output with 'canonical' or another 'line_break' is not supported");
  }
  return {
    indent: optional(keywords.get('indent'), expectInt),
    width: optional(keywords.get('width'), expectInt),
    sortKeys: optional(keywords.get('sort_keys'), truthy),
    defaultFlowStyle: optional(keywords.get('default_flow_style'), truthy) ?? null,
    defaultStyle: (["'", '"', '|', '>'] as const).find((style) => style === keywords.get('default_style')),
    explicitStart: truthy(keywords.get('explicit_start')),
    explicitEnd: truthy(keywords.get('explicit_end')),
    allowUnicode: optional(keywords.get('allow_unicode'), truthy),
  };
}

/** `presets` are options that the caller may change: by name or, in their order, by position. */
function dumper(
  dump: (value: Value, keywords: Keywords) => string,
  presets: Readonly<Record<string, Value>> = {},
): Plugin {
  return (context, [value = null, ...args], keywords) => {
    const given = Object.entries(presets).map(([name, preset], index) => [name, args[index] ?? preset] as const);
    return context.keepText(dump(settle(value), new Map([...given, ...keywords])));
  };
}

const asJson = (value: Value, keywords: Keywords): string => toJson(value, jsonOptions(keywords));
const asYaml = (value: Value, keywords: Keywords): string => dumpYaml(value, yamlOptions(keywords));

/** Anything but text is taken to be loaded already. */
function yamlLoader(load: typeof loadYaml, empty: Value): Plugin {
  return contextual('data', (context: Context, value) => {
    if (value === null && context.environment.dialect.revisedPlugins) return empty;
    if (typeof value !== 'string') return settle(value);
    try {
      return load(value, { file: '<text>', plain: true });
    } catch (error) {
      throw error instanceof UnderstudyError && error.code === 'parse'
        ? fault(`${error.message} (line ${error.origin?.line} of the text)`)
        : error;
    }
  });
}

export const SERIALIZATION_FILTERS: PluginTable = {
  from_json: pure('s', (text) => {
    if (typeof text !== 'string')
      throw fault(`the JSON object must be str, bytes or bytearray, not ${typeName(text)}`, text);
    return fromJson(text);
  }),
  from_yaml: yamlLoader(loadYaml, null),
  from_yaml_all: yamlLoader(loadAllYaml, []),
  to_json: dumper(asJson),
  to_nice_json: dumper(asJson, { indent: 4, sort_keys: true }),
  to_nice_yaml: dumper(asYaml, { indent: 4, default_flow_style: false }),
  to_yaml: dumper(asYaml),
  tojson: pure('value indent?', (value, indent) =>
    toJson(value, { sortKeys: true, indent: jsonIndent(indent) }).replace(
      /[<>&']/g,
      (each) => `\\u00${each.charCodeAt(0).toString(16)}`,
    ),
  ),
};
