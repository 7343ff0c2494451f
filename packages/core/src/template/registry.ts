import { howToInstall } from '../config/absent.ts';
import { BUILTIN, followRoute, inFull } from '../config/routing.ts';
import { UnderstudyError } from '../errors/error.ts';
import { suggest } from '../errors/suggest.ts';
import { withoutBuiltinPrefix } from '../values/builtin-prefix.ts';
import { asMarkup, Markup } from '../values/markup.ts';
import { toStr } from '../values/repr.ts';
import { MarkedText, sequenceItems, Tuple, type Value } from '../values/value.ts';
import type { PluginKind, UserPlugin } from './api.ts';
import type { Context, Plugin, PluginTable } from './context.ts';
import { FILTERS } from './filters/catalog.ts';
import { withRemovedForms } from './legacy.ts';
import { LOOKUPS } from './lookups/catalog.ts';
import { mapLeaves, ownCopy, plainData } from './runtime/values.ts';
import { TESTS } from './tests/catalog.ts';
import { Blank, callDeferring, Missing } from './undefined.ts';

/** For each kind, the tables by collection. */
const CATALOGS: Readonly<Record<PluginKind, Readonly<Record<string, PluginTable>>>> = {
  filter: FILTERS,
  test: TESTS,
  lookup: LOOKUPS,
};

const wordsOf = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** Filters and tests that are meant to be given undefined values. */
const TAKE_UNDEFINED = new Set(['default', 'd', 'mandatory', 'ternary', 'type_debug', 'defined', 'undefined']);
/** Filters and tests that look at the mark on their operand, or hand it on. All others get plain text. */
const TAKE_MARKS = wordsOf(`
  default d mandatory type_debug reveal_ansible_type ansible_type string dict_kv e escape escaped urlize pprint quote
  to_json to_nice_json tojson to_yaml to_nice_yaml from_yaml from_yaml_all unvault vault_encrypted uri url urn
  urlsplit win_splitdrive`);
/** Filters that are built on the methods of text, and so give Markup for Markup. */
const KEEP_MARKUP = wordsOf(
  'upper lower capitalize center trim indent truncate reverse last format regex_escape splitext',
);
/** From 2.19, these give the first missing item that they take up, in place of a list with it. By how deep they put items. */
const ITEM_DEPTHS = new Map([
  ...Array.from(wordsOf('list reverse'), (name) => [name, 1] as const),
  ...Array.from(wordsOf('batch slice zip zip_longest product permutations combinations'), (name) => [name, 2] as const),
]);

/** The built-in plugin that a short or full name leads to. */
export function builtInPlugin(kind: PluginKind, name: string): Plugin | undefined {
  const isBuiltIn = (each: string): boolean => builtInNamed(kind, each) !== undefined;
  return builtInNamed(kind, name) ?? builtInNamed(kind, followRoute(kind, inFull(name), isBuiltIn).name);
}

/** The same, but no redirect is followed. */
export function builtInNamed(kind: PluginKind, name: string): Plugin | undefined {
  const dot = name.lastIndexOf('.');
  const [collection, short] = [name.slice(0, Math.max(dot, 0)), name.slice(dot + 1)];
  const catalog = CATALOGS[kind];
  const within = (table: PluginTable | undefined): Plugin | undefined =>
    table && Object.hasOwn(table, short) ? table[short] : undefined;
  const isCore = ['', 'ansible.builtin', 'ansible.legacy'].includes(collection);
  const current = within(catalog[isCore ? 'ansible.builtin' : collection]);
  return withRemovedForms(kind, isCore ? short : name, current, builtInNamed);
}

/** Each built-in plugin of a kind, by its full name. Those that do not read their own arguments list their parameters. */
export function builtInPlugins(kind: PluginKind): { name: string; parameters: readonly string[] | undefined }[] {
  return Object.entries(CATALOGS[kind]).flatMap(([collection, table]) =>
    Object.entries(table).map(([short, plugin]) => ({
      name: `${collection}.${short}`,
      parameters: 'parameters' in plugin && Array.isArray(plugin.parameters) ? plugin.parameters : undefined,
    })),
  );
}

/** The user's plugins come before the built-in ones. */
export function findPlugin(context: Context, kind: PluginKind, name: string): Plugin | undefined {
  const { plugins, lookups } = context.environment;
  if (kind === 'lookup' && lookups && !lookups.has(withoutBuiltinPrefix(name))) return undefined;
  return (
    userPlugin(context, kind, name) ??
    builtInNamed(kind, name) ??
    builtInPlugin(kind, plugins?.routeOf?.(kind, name).name ?? name)
  );
}

/** Remembers each name's plugin, fitted to the dialect. */
export class Registry {
  private readonly found = {
    filter: new Map<string, Plugin>(),
    test: new Map<string, Plugin>(),
    lookup: new Map<string, Plugin>(),
  };

  get(context: Context, kind: PluginKind, name: string): Plugin {
    let plugin = this.found[kind].get(name);
    if (plugin === undefined) {
      plugin = findPlugin(context, kind, name) ?? unknown(context, kind, name);
      const short = name.slice(name.lastIndexOf('.') + 1);
      const takesUndefined = TAKE_UNDEFINED.has(short) || ('takesUndefined' in plugin && plugin.takesUndefined);
      if (kind !== 'lookup' && !TAKE_MARKS.has(short)) plugin = withPlainOperand(plugin, KEEP_MARKUP.has(short));
      if (kind !== 'lookup' && context.environment.dialect.defersErrors && !takesUndefined)
        plugin = deferring(plugin, ITEM_DEPTHS.get(short));
      this.found[kind].set(name, plugin);
    }
    return plugin;
  }
}

/** `missingCollection` is the one that the name leads to, if that is not installed. */
export function hintForUnknown(kind: PluginKind, name: string, missingCollection?: string): string | undefined {
  const known = Object.entries(CATALOGS[kind]).flatMap(([collection, table]) =>
    Object.keys(table).map((short) =>
      collection === BUILTIN && !name.includes('.') ? short : `${collection}.${short}`,
    ),
  );
  if (missingCollection !== undefined) return suggest(name, known, 1) ?? howToInstall(missingCollection);
  const namesake = known.find((each) => each.endsWith(`.${name}`));
  return namesake ? `Did you mean '${namesake}'?` : suggest(name, known);
}

function unknown({ environment }: Context, kind: PluginKind, name: string): never {
  const cause = /^[\w.]+$/.test(name)
    ? `Could not load "${name}": no ${kind} named '${name}'`
    : `TemplateSyntaxError: Could not load "${name}": 'invalid plugin name: ansible.builtin.${name}'`;
  const message = kind === 'lookup' ? `lookup plugin (${name}) not found` : cause;
  const missing = environment.plugins?.routeOf?.(kind, name).missingCollection;
  throw new UnderstudyError('template', message, { hint: hintForUnknown(kind, name, missing) });
}

function userPlugin(context: Context, kind: PluginKind, name: string): Plugin | undefined {
  const source = context.environment.plugins;
  if (!source || (name.startsWith(`${BUILTIN}.`) && builtInNamed(kind, name))) return undefined;
  const plugin: UserPlugin | undefined = context.library(`${kind} ${name} ${source.generation}`, () =>
    source.find(kind, name),
  );
  if (!plugin) return undefined;
  const { takesUndefined = false } = plugin;
  const call: Plugin = (caller, args, keywords) => {
    if (kind === 'lookup') caller.environment.gate?.beforeEffect(name);
    const [settled, named] = [
      args.map((each) => plainData(each, takesUndefined)),
      new Map(Array.from(keywords, ([key, each]) => [key, plainData(each, takesUndefined)])),
    ];
    const key = `${kind} ${name} ${toStr(mapLeaves([settled, named], printable))}`;
    // The template may change the answer, which its replay must get as it first came.
    return ownCopy(caller.outside.once(key, () => plugin(settled, named, caller.scope)));
  };
  return Object.assign(call, { takesUndefined });
}

/** Printing a missing value would throw its error. */
function printable(leaf: Value): Value {
  return leaf instanceof Missing ? new Tuple([leaf.typeName, leaf.error().message]) : leaf;
}

function withPlainOperand(plugin: Plugin, keepsMarkup: boolean): Plugin {
  return (context, args, keywords) => {
    const [operand] = args;
    if (!(operand instanceof MarkedText)) return plugin(context, args, keywords);
    const result = plugin(context, args.with(0, operand.text), keywords);
    return keepsMarkup && operand instanceof Markup ? asMarkup(result) : result;
  };
}

function deferring(plugin: Plugin, itemDepth = 0): Plugin {
  return (context, args, keywords) => {
    const result = callDeferring(args, keywords, () => plugin(context, args, keywords));
    return missingAt(result, itemDepth) ?? result;
  };
}

function missingAt(value: Value, depth: number): Missing | undefined {
  if (depth === 0) return value instanceof Missing && !(value instanceof Blank) ? value : undefined;
  for (const member of sequenceItems(value) ?? []) {
    const missing = missingAt(member, depth - 1);
    if (missing) return missing;
  }
  return undefined;
}
