import { UnderstudyError } from '../errors/error.ts';
import { suggest } from '../errors/suggest.ts';
import { toStr } from '../values/repr.ts';
import type { PluginKind, UserPlugin } from './api.ts';
import type { Context, Plugin, PluginTable } from './context.ts';
import { FILTERS } from './filters/catalog.ts';
import { withRemovedForms } from './legacy.ts';
import { LOOKUPS } from './lookups/catalog.ts';
import { ownCopy, settle } from './runtime/values.ts';
import { TESTS } from './tests/catalog.ts';
import { Blank, Missing, postpone } from './undefined.ts';

/** For each kind, the tables by collection. */
const CATALOGS: Readonly<Record<PluginKind, Readonly<Record<string, PluginTable>>>> = {
  filter: FILTERS,
  test: TESTS,
  lookup: LOOKUPS,
};

/** Filters and tests that are meant to be given undefined values. */
const TAKE_UNDEFINED = new Set([
  'default',
  'd',
  'mandatory',
  'ternary',
  'type_debug',
  'defined',
  'undefined',
  'vault_encrypted',
]);
/** Filters whose text is verbatim, or that hand on an operand which may be. */
const KEEP_TEXT = /^(?:default|d|mandatory|ternary|first|last|extract|string|to_(?:nice_)?(?:json|yaml))$/;

/** The built-in plugin with this short or full name. */
export function builtInPlugin(kind: PluginKind, name: string): Plugin | undefined {
  const dot = name.lastIndexOf('.');
  const [collection, short] = [name.slice(0, Math.max(dot, 0)), name.slice(dot + 1)];
  const catalog = CATALOGS[kind];
  const within = (table: PluginTable | undefined): Plugin | undefined =>
    table && Object.hasOwn(table, short) ? table[short] : undefined;
  const isCore = ['', 'ansible.builtin', 'ansible.legacy'].includes(collection);
  const current = within(catalog[isCore ? 'ansible.builtin' : collection]);
  return withRemovedForms(kind, isCore ? short : name, current, (otherKind, otherName) =>
    builtInPlugin(otherKind, otherName),
  );
}

/** The user's plugins come before the built-in ones. */
export function findPlugin(context: Context, kind: PluginKind, name: string): Plugin | undefined {
  return userPlugin(context, kind, name) ?? builtInPlugin(kind, name);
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
      plugin = findPlugin(context, kind, name) ?? unknown(kind, name);
      const short = name.slice(name.lastIndexOf('.') + 1);
      if (kind === 'filter' && !KEEP_TEXT.test(short)) plugin = releasingText(plugin);
      if (kind !== 'lookup' && context.environment.dialect.defersErrors && !TAKE_UNDEFINED.has(short))
        plugin = passingUndefined(plugin);
      this.found[kind].set(name, plugin);
    }
    return plugin;
  }
}

export function suggestPlugin(kind: PluginKind, name: string): string | undefined {
  const known = Object.entries(CATALOGS[kind]).flatMap(([collection, table]) =>
    Object.keys(table).flatMap((short) => [short, `${collection}.${short}`]),
  );
  return suggest(name, known);
}

function unknown(kind: PluginKind, name: string): never {
  const message =
    kind === 'lookup' ? `lookup plugin (${name}) not found` : `Could not load "${name}": no ${kind} named '${name}'`;
  throw new UnderstudyError('template', message, { hint: suggestPlugin(kind, name) });
}

function userPlugin(context: Context, kind: PluginKind, name: string): Plugin | undefined {
  const source = context.environment.plugins;
  if (!source || name.startsWith('ansible.builtin.')) return undefined;
  const plugin: UserPlugin | undefined = context.library(`${kind} ${name} ${source.generation}`, () =>
    source.find(kind, name),
  );
  if (!plugin) return undefined;
  return (caller, args, keywords) => {
    const [settled, named] = [
      args.map((each) => settle(each)),
      new Map(Array.from(keywords, ([key, each]) => [key, settle(each)])),
    ];
    const key = `${kind} ${name} ${toStr([settled, named])}`;
    // The template may change the answer, which its replay must get as it first came.
    return ownCopy(caller.outside.once(key, () => plugin(settled, named, caller.scope)));
  };
}

/** In Python the mark is on the object, so it is lost even by a filter that gives equal text back. */
function releasingText(plugin: Plugin): Plugin {
  return (context, args, keywords) => {
    const result = plugin(context, args, keywords);
    if (typeof result === 'string') context.releaseText(result);
    return result;
  };
}

function passingUndefined(plugin: Plugin): Plugin {
  return (context, args, keywords) => {
    try {
      return (
        [...args, ...keywords.values()].find((each) => each instanceof Missing && !(each instanceof Blank)) ??
        plugin(context, args, keywords)
      );
    } catch (error) {
      if (error instanceof UnderstudyError && error.code === 'undefined') return postpone(error);
      throw error;
    }
  };
}
