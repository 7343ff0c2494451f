import { type Host, ModuleFailure } from '@understudy/core';
import { compareDebian } from '../versions.ts';
import { type DpkgEntry, queryPolicy, queryProviders } from './query.ts';

/** One alternative in a field such as Depends: `libc6 (>= 2.36)`. */
interface Relation {
  readonly name: string;
  accepts(version: string): boolean;
}

/** The signs of a comparison that each operator accepts. */
const OPERATORS: Readonly<Record<string, readonly number[]>> = {
  '<<': [-1],
  '<=': [-1, 0],
  '=': [0],
  '>=': [0, 1],
  '>>': [1],
};

function parseRelation(text: string): Relation {
  const [, name = '', operator = '', bound = ''] = /^\s*([^\s:(]*)[^(]*(?:\(\s*([<=>]+)\s*([^\s)]+))?/.exec(text) ?? [];
  return {
    name,
    accepts: (version) => OPERATORS[operator]?.includes(Math.sign(compareDebian(version, bound))) ?? true,
  };
}

/** The parts of a field such as Depends, each of which must hold. */
export function clausesOf(field: string): string[] {
  return field.split(',').flatMap((clause) => clause.trim() || []);
}

export function meets({ name, version, status, provides }: DpkgEntry, clause: string): boolean {
  const isNamed = (each: Relation): boolean =>
    each.name === name ? each.accepts(version) : provides.includes(each.name);
  return status === 'installed' && clause.split('|').map(parseRelation).some(isNamed);
}

/** The first package that apt has for a clause. */
export async function packageFor(host: Host, clause: string): Promise<string> {
  for (const { name, accepts } of clause.split('|').map(parseRelation)) {
    const candidate = (await queryPolicy(host, [name], undefined))(name)?.candidate;
    if (candidate !== undefined && accepts(candidate)) return name;
    const [provider, ...others] = candidate === undefined ? await queryProviders(host, name) : [];
    if (provider !== undefined && others.length === 0) return provider;
  }
  throw new ModuleFailure(`Dependency is not satisfiable: ${clause}\n`);
}
