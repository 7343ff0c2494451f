import { iniSection, parseIni } from '../../config/ini.ts';
import { readCsv } from '../../values/csv.ts';
import { decodeAs } from '../../values/encodings.ts';
import { fault } from '../../values/fault.ts';
import { toStr } from '../../values/repr.ts';
import { expectText, optional } from '../../values/signature.ts';
import { encodeText } from '../../values/text.ts';
import { truthy } from '../../values/truth.ts';
import type { Value } from '../../values/value.ts';
import type { Context, Plugin, PluginTable } from '../context.ts';
import { findMatches, patternOf } from '../filters/regex.ts';
import { expectPresent } from '../undefined.ts';
import { readNamedFile } from './files.ts';
import { Options, splitTerm } from './options.ts';

/** Ansible accepts this option inside a term, but has acted on it by the time that it reads it there. */
const TOO_LATE_IN_A_TERM = 'case_sensitive';

/** A lookup of keys in a file, whose terms may carry options. */
function keyed(
  known: string,
  noKey: (term: string) => string,
  find: (context: Context, key: string, options: Options) => Value | undefined,
): Plugin {
  return (context, terms, keywords) =>
    terms.flatMap((term) => {
      const { rest, options } = splitTerm(
        expectText(expectPresent(term)),
        known.split(' '),
        (name) => `${name} is not a valid option.`,
      );
      const problem = rest === '' ? noKey(toStr(term)) : undefined;
      if (problem) throw fault(problem);
      return (
        find(context, rest, new Options(keywords).with(options.filter(([name]) => name !== TOO_LATE_IN_A_TERM))) ?? []
      );
    });
}

function contentOf(context: Context, options: Options, lookup: string, fallback: string): string {
  return decodeAs(
    encodeText(readNamedFile(context, options.text('file') ?? fallback, lookup)),
    options.text('encoding') ?? 'utf-8',
  );
}

const QUOTED = /\\['"]|'[^']*'|"[^"]*"/g;
const NO_ROW_KEY = 'Search key is required but was not found';

const csvRow = keyed(
  'col default delimiter file encoding keycol',
  () => NO_ROW_KEY,
  (context, key, options) => {
    const delimiter = (options.text('delimiter') ?? 'TAB').replace(/^(TAB|\\t)$/, '\t');
    if ([...delimiter].length !== 1) throw fault('csvfile: "delimiter" must be a 1-character string');
    const row = readCsv(contentOf(context, options, 'csvfile', 'ansible.csv'), { delimiter }).find(
      (each) => each.at(options.integer('keycol') ?? 0) === key,
    );
    const value = row?.at(options.integer('col') ?? 1);
    if (row && value === undefined) throw fault('csvfile: list index out of range');
    return value ?? options.value('default');
  },
);

const csvfile: Plugin = (context, terms, keywords) => {
  if (terms.length === 0) throw fault(NO_ROW_KEY);
  const unbalanced = terms.map(toStr).find((term) => /['"]/.test(term.replace(QUOTED, '')));
  if (unbalanced) throw fault(`csvfile: a quote is not closed in ${unbalanced}`);
  if (context.environment.dialect.revisedPlugins) {
    // These are checked even if every term has its own.
    new Options(keywords).integer('col');
    optional(keywords.get('delimiter'), expectText);
  }
  return csvRow(context, terms, keywords);
};

/** Fills in `%(other)s` and `%%`. */
function interpolate(text: string, read: (key: string) => string | null | undefined, depth = 0): string {
  return text.replace(/%(?:%|\(([^)]+)\)s)?/g, (whole, key?: string) => {
    if (whole === '%%') return '%';
    const value = key === undefined || depth >= 10 ? undefined : read(key);
    if (typeof value !== 'string') throw fault(`Bad value substitution in '${text}'`);
    return interpolate(value, read, depth + 1);
  });
}

const ini = keyed(
  'type section file re default encoding case_sensitive allow_no_value allow_none interpolation',
  (term) => term && `No key to lookup was provided as first term with in string inline options: ${term}`,
  (context, key, options) => {
    if (key.includes('=')) throw fault(`${key} is not a valid option.`);
    const isProperties = options.text('type') === 'properties';
    const name = isProperties ? 'java_properties' : (options.text('section') ?? 'global');
    // Ansible does not read this option as a boolean, so 'no' is true.
    const caseSensitive = truthy(options.value('case_sensitive'));
    const fold = (each: string): string => (caseSensitive ? each : each.toLowerCase());
    const text = (isProperties ? `[${name}]\n` : '') + contentOf(context, options, 'ini', 'ansible.ini');
    const bareKeys = options.flag('allow_no_value', options.flag('allow_none', false));
    const sections = parseIni(text, { caseSensitive, bareKeys, refuse: (cause) => fault(cause) });
    if (!sections.has(name)) throw fault(`No section '${name}' in ${options.text('file')}`);
    const section = iniSection(sections, name);
    const finish = (value: string | null): Value =>
      value && options.flag('interpolation', true) ? interpolate(value, (other) => section.get(fold(other))) : value;
    if (options.flag('re', false))
      return [...section]
        .filter(([each]) => findMatches(context, patternOf(context, key), each, 'match').length > 0)
        .map(([, value]) => finish(value));
    const value = section.get(fold(key));
    return value === undefined ? (options.value('default') ?? '') : finish(value);
  },
);

export const TABLE_LOOKUPS: PluginTable = { csvfile, ini };
