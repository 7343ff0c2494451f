import { UnderstudyError } from '../errors/error.ts';
import { toStr } from '../values/repr.ts';
import { type Dict, isDict } from '../values/value.ts';
import { type Collections, splitFullName } from './collections.ts';
import { knownNames, type RoutedKind } from './known-names.ts';

export const BUILTIN = 'ansible.builtin';

/** Where a name leads. */
export interface Route {
  /** The full name at the end of the redirects. */
  readonly name: string;
  /** What to tell the user of the deprecated names on the way. */
  readonly deprecations: readonly string[];
  /** Why the name cannot be used: it has been removed, or its redirects go in a circle. */
  readonly fault?: string;
  /** The action plugin that runs in a module's place. */
  readonly actionPlugin?: string | undefined;
}

/** A short name is one of ansible.builtin, which redirects those that have moved to collections. */
export function inFull(name: string): string {
  const short = name.replace(/^ansible\.legacy\./, '');
  return splitFullName(short) ? short : `${BUILTIN}.${short}`;
}

/**
 * Follows the routing of the installed collections, and the table of known names for the others. It stops early at a
 * name that `isBuiltIn`, so what Understudy has itself is found without reading either.
 */
export function followRoute(
  kind: RoutedKind,
  fullName: string,
  isBuiltIn: (fullName: string) => boolean,
  collections?: Collections,
): Route {
  const path = [fullName];
  const deprecations: string[] = [];
  for (let name = fullName; ; path.push(name)) {
    if (isBuiltIn(name)) return { name, deprecations };
    const { redirect, deprecation, tombstone, actionPlugin } = entryFor(kind, name, collections);
    if (tombstone) return { name, deprecations, fault: notice(name, tombstone, 'removed', 'was removed') };
    if (deprecation) deprecations.push(notice(name, deprecation, 'deprecated', 'will be removed'));
    if (redirect === undefined) return { name, deprecations, actionPlugin };
    if (!splitFullName(redirect))
      return { name, deprecations, fault: `${name} is redirected to '${redirect}', which is not a full name.` };
    if (path.includes(redirect))
      return { name, deprecations, fault: `plugin redirect loop resolving ${fullName} (path: ${path.join(', ')})` };
    name = redirect;
  }
}

/** For a name that a playbook uses: gives the route's warnings, and refuses one that leads nowhere. */
export function useRoute(route: Route, deprecate: (message: string) => void): Route {
  if (route.fault !== undefined) throw new UnderstudyError('plugin-removed', route.fault);
  for (const message of route.deprecations) deprecate(message);
  return route;
}

interface Entry {
  readonly redirect?: string | undefined;
  readonly actionPlugin?: string | undefined;
  readonly deprecation?: Dict | undefined;
  readonly tombstone?: Dict | undefined;
}

function entryFor(kind: RoutedKind, name: string, collections: Collections | undefined): Entry {
  const { collection, rest = '' } = splitFullName(name) ?? {};
  if (collection === undefined) return {};
  if (collection === BUILTIN || !collections?.folderOf(collection))
    return {
      redirect: knownNames(kind, collection)
        .get(rest)
        ?.find((target) => target !== name),
    };
  const entry = collections.runtime(collection, 'plugin_routing', kind, rest);
  if (!isDict(entry)) return {};
  return {
    redirect: textIn(entry, 'redirect'),
    actionPlugin: textIn(entry, 'action_plugin'),
    deprecation: [entry.get('deprecation')].find(isDict),
    tombstone: [entry.get('tombstone')].find(isDict),
  };
}

function notice(name: string, details: Dict, state: string, fate: string): string {
  const [version, date] = [textIn(details, 'removal_version'), textIn(details, 'removal_date')];
  const when = date ? `in a release after ${date}` : version ? `in version ${version}` : 'in a future release';
  const removal = `This feature ${fate} from ${splitFullName(name)?.collection} ${when}.`;
  return [`${name} has been ${state}.`, textIn(details, 'warning_text'), removal].filter(Boolean).join(' ');
}

function textIn(entry: Dict, key: string): string | undefined {
  const value = entry.get(key);
  return value ? toStr(value).trim() : undefined;
}
