import { isIPv6 } from 'node:net';
import { messageOf, UnderstudyError } from '../errors/error.ts';
import { fnmatch } from '../values/fnmatch.ts';
import { compilePattern } from '../values/regex/pattern.ts';
import { type Inventory, type InventoryHost, membersOf } from './inventory.ts';

const SUBSCRIPT = /^(.+)\[(?:(-?\d+)|(\d+)[:-](\d*))\]$/;

/** The terms of a pattern, which commas separate or, failing those, colons and spaces. */
export function splitPattern(pattern: string): string[] {
  if (pattern.includes(':') && isIPv6(pattern.trim())) return [pattern.trim()];
  const terms = pattern.includes(',') ? pattern.split(',') : (pattern.match(/(?:[^\s:[\]]|\[[^\]]*\])+/g) ?? []);
  return terms.map((term) => term.trim()).filter(Boolean);
}

/** Unions apply first, then `&` intersections, then `!` exclusions, wherever they stand. */
export function matchHosts(
  inventory: Inventory,
  terms: readonly string[],
  onMismatch: (term: string) => void = () => {},
): InventoryHost[] {
  const match = (term: string): InventoryHost[] => matchTerm(inventory, term, onMismatch);
  const unions = terms.filter((term) => !/^[&!]/.test(term));
  let hosts = [...new Set((unions.length > 0 ? unions : ['all']).flatMap(match))];
  for (const term of terms.filter((each) => /^[&!]/.test(each))) {
    const named = new Set(match(term.slice(1)));
    hosts = hosts.filter((host) => named.has(host) === term.startsWith('&'));
  }
  return hosts;
}

function matchTerm(inventory: Inventory, term: string, onMismatch: (term: string) => void): InventoryHost[] {
  const exact = inventory.hosts.get(term);
  if (exact) return [exact];
  const [, name = term, index, from, to] = (term.startsWith('~') ? null : SUBSCRIPT.exec(term)) ?? [];
  const hosts = matchName(inventory, name, onMismatch);
  if (from !== undefined) return hosts.slice(Number(from), to ? Number(to) + 1 : undefined);
  if (index === undefined || hosts.length === 0) return hosts;
  const host = hosts.at(Number(index));
  if (!host) throw new UnderstudyError('host-not-found', `No hosts matched the subscripted pattern '${term}'`);
  return [host];
}

function matchName(inventory: Inventory, name: string, onMismatch: (term: string) => void): InventoryHost[] {
  const matches = matcherFor(name);
  const groups = [...inventory.groups.values()].filter((group) => matches(group.name));
  const hosts = groups.flatMap(membersOf);
  // A plain name means a group if there is one, but a wildcard matches groups and hosts alike.
  if (groups.length === 0 || /^~|[.?*[]/.test(name))
    hosts.push(...[...inventory.hosts.values()].filter((host) => matches(host.name)));
  if (hosts.length > 0 || groups.length > 0) return [...new Set(hosts)];

  const local = inventory.find(name);
  if (!local) onMismatch(name);
  return local ? [local] : [];
}

function matcherFor(name: string): (candidate: string) => boolean {
  if (!name.startsWith('~')) return /[?*[]/.test(name) ? (each) => fnmatch(each, name) : (each) => each === name;
  try {
    const pattern = compilePattern(name.slice(1));
    return (each) => Boolean(pattern.match(each));
  } catch (error) {
    throw new UnderstudyError('bad-inventory', `Invalid host list pattern: ${name} (${messageOf(error)})`);
  }
}
