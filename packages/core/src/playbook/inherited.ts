import { dirname } from 'node:path';
import { UnderstudyError } from '../errors/error.ts';
import { suggest } from '../errors/suggest.ts';
import { type Bindings, bindingsOf, NO_BINDINGS } from '../template/bindings.ts';
import { toStr } from '../values/repr.ts';
import { type Dict, isDict } from '../values/value.ts';
import { originOf } from '../yaml/origins.ts';
import { isKeyword, KEYWORDS, type KeywordName, keywordsAt, type Level } from './keywords.ts';
import type { Located } from './located.ts';
import { asList, member, parseError, spread } from './located.ts';
import type { Inherited, Keywords, Task } from './model.ts';

export const NOTHING_INHERITED: Inherited = {
  keywords: new Map(),
  vars: [],
  includeParams: [],
  roles: [],
  parentRoles: [],
  includes: [],
};

/** Adds a level's keywords to those from above it. Without `withOwn`, only those that tasks inherit. */
export function addKeywords(outer: Keywords, entry: Dict, level: Level, withOwn = false): Keywords {
  let keywords: Map<KeywordName, readonly Located[]> | undefined;
  for (const name of entry.keys()) {
    if (!isKeyword(name, level, 'handler') || (!withOwn && KEYWORDS[name].inherit === 'never')) continue;
    const written = member(entry, name);
    if (!written) continue;
    refuseDebugger(name, written);
    keywords ??= new Map(outer);
    keywords.set(name, [...(outer.get(name) ?? []), written]);
  }
  return keywords ?? outer;
}

function refuseDebugger(name: KeywordName, { value, origin }: Located): void {
  if (name !== 'debugger' || value === 'never') return;
  throw new UnderstudyError('unsupported', "Understudy has no task debugger, so it cannot honour 'debugger'", {
    origin,
  });
}

/** What a block or an import hands down. */
export function inherit(outer: Inherited, entry: Dict, level: Level): Inherited {
  const vars = varsOf(entry);
  return {
    ...outer,
    keywords: addKeywords(outer.keywords, entry, level),
    vars: vars.size > 0 ? [...outer.vars, vars] : outer.vars,
  };
}

const IDENTIFIER = /^[A-Za-z_]\w*$/;
const PYTHON_KEYWORDS =
  `False None True and as assert async await break class continue def del elif else except finally for
  from global if import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/);

export function isVariableName(name: string): boolean {
  return IDENTIFIER.test(name) && !PYTHON_KEYWORDS.includes(name);
}

/** The `vars` keyword: a dict or, in old playbooks, a list of them. */
export function varsOf(entry: Dict): Bindings {
  const written = member(entry, 'vars');
  if (!written) return NO_BINDINGS;
  const parts = asList(written.value).map((part) => {
    if (!isDict(part)) throw parseError('Vars must be specified as a dictionary', written);
    const bad = [...part.keys()].find((name) => typeof name !== 'string' || !isVariableName(name));
    if (bad !== undefined)
      throw parseError(
        `Invalid variable name in vars: '${toStr(bad)}' is not a valid variable name`,
        member(part, bad) ?? written,
      );
    return bindingsOf(part);
  });
  return parts.length === 1 && parts[0] ? parts[0] : new Map(parts.flatMap((part) => [...part]));
}

/** `what` is Ansible's word for the level, as in "a Play". */
export function checkKeywords(entry: Dict, what: string, ...levels: Level[]): void {
  for (const key of entry.keys()) {
    if (isKeyword(key, ...levels)) continue;
    throw new UnderstudyError('parse', `'${toStr(key)}' is not a valid attribute for a ${what}`, {
      origin: originOf(entry, key),
      hint: suggest(toStr(key), keywordsAt(...levels)),
    });
  }
}

/** The entries of a keyword that may be one value or a list, at every level that sets it, each with its own place. */
export function entriesOf(keywords: Keywords, name: KeywordName): Located[] {
  return (keywords.get(name) ?? []).flatMap(spread);
}

/** The collections in which short names are tried, the innermost level's first. */
export function collectionsOf({ keywords }: Inherited): string[] {
  return (keywords.get('collections') ?? []).toReversed().flatMap(({ value }) => asList(value).map(toStr));
}

/** Where a task's relative paths are looked for: its roles from the inside out, then beside its own file. */
export function searchPathOf({ inherited, origin }: Task, playbookFolder: string): string[] {
  const roles = inherited.roles.map((role) => role.path).reverse();
  return [...new Set([...roles, ...(origin ? [dirname(origin.file)] : []), playbookFolder])];
}
