import { iniSection, parseIni } from '../../config/ini.ts';
import { asDict, iterate } from '../../values/collections.ts';
import { readCsv } from '../../values/csv.ts';
import { fault } from '../../values/fault.ts';
import { Secret } from '../../values/marked.ts';
import { toStr, typeName } from '../../values/repr.ts';
import { expectText, optional } from '../../values/signature.ts';
import { truthy } from '../../values/truth.ts';
import { type Dict, sequenceItems, unmarked, type Value } from '../../values/value.ts';
import { type Plugin, type PluginTable, pure } from '../context.ts';
import { asYaml } from '../filters/serialization.ts';
import { mapLeaves, settle } from '../runtime/values.ts';
import { expectChoice } from './operands.ts';

const DEFAULT_SECTION = 'DEFAULT';

function fromCsv(
  data: Value,
  dialect: Value = 'excel',
  fieldNames?: Value,
  delimiter?: Value,
  skipInitialSpace?: Value,
  strict?: Value,
): Dict[] {
  const isTabbed = expectChoice(dialect, ['excel', 'excel-tab', 'unix'], 'The dialect') === 'excel-tab';
  const rows = readCsv(toStr(data).replace(/^\ufeff/, ''), {
    delimiter: optional(delimiter, expectText) ?? (isTabbed ? '\t' : ','),
    skipInitialSpace: truthy(skipInitialSpace),
    strict: truthy(strict),
  });
  const names = optional(fieldNames, iterate) ?? rows.shift() ?? [];
  return rows.filter((row) => row.length > 0).map((row) => recordOf(names, row));
}

/** Missing fields are None, and surplus ones go in a list under the key None. */
function recordOf(names: readonly Value[], row: readonly string[]): Dict {
  const record: Dict = new Map(names.map((name, index) => [name, row[index] ?? null]));
  return row.length > names.length ? record.set(null, row.slice(names.length)) : record;
}

function fromIni(text: Value, delimiters?: Value): Dict {
  const given = optional(delimiters, (value) => {
    const items = sequenceItems(value);
    if (!items) throw fault(`The delimiters of from_ini must be a list, not ${typeName(value)}`, value);
    return items.map(expectText);
  });
  const file = parseIni(expectText(text), {
    caseSensitive: true,
    delimiters: given,
    refuse: (cause, line) => fault(`from_ini cannot read line ${line}: ${cause}`),
  });
  const names = [...file.keys()].filter((name) => name !== DEFAULT_SECTION);
  if (file.get(DEFAULT_SECTION)?.size) names.push(DEFAULT_SECTION);
  return new Map(names.map((name) => [name, iniSection(file, name)]));
}

function toIni(value: Value): string {
  const sections = [...entriesOf(settle(value), 'The input of to_ini')];
  const defaults = sections.filter(([name, members]) => name === DEFAULT_SECTION && truthy(members));
  const written = [...defaults, ...sections.filter(([name]) => name !== DEFAULT_SECTION)];
  if (written.length === 0) throw fault('to_ini was given no section');
  return written.map(([name, members]) => sectionText(name, members)).join('\n');
}

function sectionText(name: string, members: Value): string {
  const lines = Array.from(entriesOf(members, `The section '${name}'`), ([key, value]) => {
    if (value === null) throw fault(`to_ini cannot write '${key}', which has no value`);
    return `${key} = ${toStr(value).replaceAll('\n', '\n\t')}\n`;
  });
  return `[${name}]\n${lines.join('')}`;
}

/** A dict's members, by the text of their keys. */
function entriesOf(value: Value, what: string): Map<string, Value> {
  const dict = asDict(value);
  if (!dict) throw fault(`${what} must be a dictionary, not ${typeName(value)}`, value);
  const entries = new Map(Array.from(dict, ([key, member]) => [toStr(key), member]));
  if (entries.size < dict.size) throw fault(`${what} has two keys that are written alike`);
  return entries;
}

/** Unlike ansible.builtin's, it writes vaulted values plain, or not at all. */
function yamlWriter(presets: Readonly<Record<string, Value>>): Plugin {
  return (_, [value = null, ...surplus], keywords) => {
    if (surplus.length > 0) throw fault('The options of this filter must be given by name');
    const options = new Map([...Object.entries(presets), ...keywords]);
    const redacts = truthy(options.get('redact_sensitive_values'));
    options.delete('redact_sensitive_values');
    const shown = (leaf: Value): Value => (redacts && leaf instanceof Secret ? '<redacted>' : unmarked(leaf));
    return asYaml(mapLeaves(settle(value), shown), options);
  };
}

export const FORMAT_FILTERS: PluginTable = {
  from_csv: pure('data dialect? fieldnames? delimiter? skipinitialspace? strict?', fromCsv),
  from_ini: pure('obj delimiters?', fromIni),
  to_ini: pure('obj', toIni),
  to_nice_yaml: yamlWriter({ indent: 2, default_flow_style: false }),
  to_yaml: yamlWriter({}),
};
