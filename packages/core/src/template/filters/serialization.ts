import { UnderstudyError } from '../../errors/error.ts';
import { iterate } from '../../values/collections.ts';
import type { Dialect } from '../../values/dialect.ts';
import { expectUnicode } from '../../values/encodings.ts';
import { fault } from '../../values/fault.ts';
import { fromJson, type JsonOptions, jsonKey, toJson } from '../../values/json.ts';
import { isString, Secret, VaultedText } from '../../values/marked.ts';
import { Markup } from '../../values/markup.ts';
import { toStr, typeName } from '../../values/repr.ts';
import { allowKeywords, expectInt, expectNumber, expectText, keywordOr, optional } from '../../values/signature.ts';
import { truthy } from '../../values/truth.ts';
import { isDict, type Keywords, sequenceItems, type Value } from '../../values/value.ts';
import { type DumpOptions, dumpYaml } from '../../yaml/dump.ts';
import { loadAllYaml, loadYaml } from '../../yaml/load.ts';
import { type Context, contextual, type Plugin, type PluginTable, pure } from '../context.ts';
import { keptText } from '../runtime/marks.ts';
import { mapLeaves, mapMembers, settle, unrolled } from '../runtime/values.ts';

/** Switches of Python's encoder and Ansible's that make no difference to rendered data. */
const INERT_JSON_OPTIONS = ['allow_nan', 'check_circular', 'skipkeys', 'preprocess_unsafe'];

const jsonIndent = (value: Value | undefined): JsonOptions['indent'] =>
  optional(value, (given) => (isString(given) ? toStr(given) : expectInt(given)));

function jsonOptions(keywords: Keywords): JsonOptions {
  allowKeywords(keywords, 'indent', 'sort_keys', 'ensure_ascii', 'separators', 'vault_to_text', ...INERT_JSON_OPTIONS);
  const [comma, colon] = optional(keywords.get('separators'), iterate)?.map(expectText) ?? [];
  return {
    indent: jsonIndent(keywords.get('indent')),
    sortKeys: truthy(keywords.get('sort_keys')),
    ensureAscii: truthy(keywordOr(keywords, 'ensure_ascii', true)),
    separators: comma === undefined || colon === undefined ? undefined : [comma, colon],
  };
}

const wholePart = (value: Value): number => Math.trunc(expectNumber(value));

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
    indent: optional(keywords.get('indent'), wholePart),
    width: optional(keywords.get('width'), wholePart),
    sortKeys: truthy(keywordOr(keywords, 'sort_keys', true)),
    defaultFlowStyle: optional(keywords.get('default_flow_style'), truthy) ?? null,
    defaultStyle: (["'", '"', '|', '>'] as const).find((style) => style === keywords.get('default_style')),
    explicitStart: truthy(keywords.get('explicit_start')),
    explicitEnd: truthy(keywords.get('explicit_end')),
    allowUnicode: optional(keywords.get('allow_unicode'), truthy),
  };
}

/** `presets` are options that the caller may change: by name or, in their order, by position. */
function dumper(
  dump: (value: Value, keywords: Keywords, dialect: Dialect) => string,
  presets: Readonly<Record<string, Value>> = {},
): Plugin {
  return ({ environment: { dialect } }, [value = null, ...args], keywords) => {
    const given = Object.entries(presets).map(
      ([name, preset], index) => [name, index < args.length ? (args[index] ?? null) : preset] as const,
    );
    return keptText(dump(settle(value), new Map([...given, ...keywords]), dialect), dialect);
  };
}

/** Fails if the value, or anything in it, is of one of these types. */
function refuseTypes(value: Value, types: readonly string[], format: string): void {
  if (typeof value !== 'object') return;
  if (types.includes(typeName(value))) throw fault(`Object of type ${typeName(value)} is not ${format} serializable`);
  for (const member of isDict(value) ? value.values() : (sequenceItems(value) ?? []))
    refuseTypes(member, types, format);
}

/** From 2.19, keys are made text before they are sorted. */
function withTextKeys(value: Value): Value {
  const inner = mapMembers(value, withTextKeys);
  return isDict(inner) ? new Map(Array.from(inner, ([key, member]) => [jsonKey(key), member])) : inner;
}

/** Vaulted values are written plain, unless `vault_to_text` is false, which counts up to 2.18. */
function asJson(value: Value, keywords: Keywords, { revisedPlugins }: Dialect): string {
  refuseTypes(value, revisedPlugins ? ['bytes'] : ['bytes', 'range'], 'JSON');
  const keepsVault = !truthy(keywordOr(keywords, 'vault_to_text', true));
  const sealed = (leaf: Value): Value => (leaf instanceof Secret ? new VaultedText(leaf.ciphertext) : leaf);
  if (revisedPlugins) return toJson(withTextKeys(value), jsonOptions(keywords));
  return toJson(keepsVault ? mapLeaves(value, sealed) : value, jsonOptions(keywords));
}

/** Its separators are fixed: up to 2.18 it is an error to give others, and later they are passed over. */
function asNiceJson(value: Value, keywords: Keywords, dialect: Dialect): string {
  if (keywords.has('separators') && !dialect.revisedPlugins) throw fault("to_nice_json takes no 'separators'");
  return asJson(value, new Map(keywords).set('separators', [',', ': ']), dialect);
}

export function asYaml(value: Value, keywords: Keywords): string {
  const checked = mapLeaves(value, (leaf) => (typeof leaf === 'string' ? expectUnicode(leaf) : leaf));
  return dumpYaml(checked, yamlOptions(keywords));
}

function asBuiltInYaml(value: Value, keywords: Keywords): string {
  refuseTypes(value, ['range', 'Markup'], 'YAML');
  return asYaml(value, keywords);
}

/** Jinja's own filter, whose JSON is safe in HTML. It cannot write a date, nor up to 2.18 a vaulted value. */
function toHtmlJson(value: Value, indent?: Value): Markup {
  refuseTypes(value, ['date', 'datetime', 'bytes', 'range', 'AnsibleVaultEncryptedUnicode'], 'JSON');
  const json = toJson(value, { sortKeys: true, indent: jsonIndent(indent) });
  return new Markup(json.replace(/[<>&']/g, (each) => `\\u00${each.charCodeAt(0).toString(16)}`));
}

/** Anything but text is taken to be loaded already, and up to 2.18 so is a vaulted value. */
function yamlLoader(load: typeof loadYaml, empty: Value): Plugin {
  return contextual('data', (context: Context, value) => {
    const { revisedPlugins } = context.environment.dialect;
    if (value === null && revisedPlugins) return empty;
    if (!isString(value)) return settle(unrolled(value));
    if (value instanceof Markup && revisedPlugins)
      throw fault('YAML cannot be read from text that is escaped for HTML');
    try {
      return load(expectUnicode(toStr(value)), { file: '<text>', plain: true });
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
  to_nice_json: dumper(asNiceJson, { indent: 4, sort_keys: true }),
  to_nice_yaml: dumper(asBuiltInYaml, { indent: 4, default_flow_style: false }),
  to_yaml: dumper(asBuiltInYaml),
  tojson: pure('value indent?', toHtmlJson),
};
