import { ModuleFailure } from '@understudy/core';
import type { Line, Rule } from './service.ts';

export type RuleName = Omit<Rule, 'args'>;

export interface Edited {
  readonly lines: readonly Line[];
  /** How many rules were changed, added or removed. */
  readonly count: number;
}

function isNamed(line: Line | undefined, { type, control, path }: RuleName): line is Rule {
  return typeof line === 'object' && line.type === type && line.control === control && line.path === path;
}

export function removeRules(lines: readonly Line[], name: RuleName): Edited {
  const kept = lines.filter((line) => !isNamed(line, name));
  return { lines: kept, count: lines.length - kept.length };
}

export function changeRules(lines: readonly Line[], name: RuleName, change: (rule: Rule) => Rule): Edited {
  const changed = lines.map((line) => (isNamed(line, name) ? change(line) : line));
  return {
    lines: changed,
    count: changed.filter((line, at) => JSON.stringify(line) !== JSON.stringify(lines[at])).length,
  };
}

/**
 * Puts a rule on one side of each of that name, unless it is there. As in Ansible, it takes the place of the comments
 * and blank lines on that side, but for those that start the file.
 */
export function insertRule(lines: readonly Line[], name: RuleName, side: 'before' | 'after', rule: Rule): Edited {
  // Going backwards, to insert after a rule is to insert before it.
  const inOrder = (each: readonly Line[]): readonly Line[] => (side === 'before' ? each : each.toReversed());
  const result: Line[] = [];
  let count = 0;
  for (const line of inOrder(lines)) {
    const neighbour = result.findLastIndex((each) => typeof each === 'object' || each.startsWith('@'));
    if (isNamed(line, name) && !isNamed(result[neighbour], rule)) {
      if (neighbour >= 0 || side === 'after') result.length = neighbour + 1;
      result.push(rule);
      count++;
    }
    result.push(line);
  }
  return { lines: inOrder(result), count };
}

/** A `key=value` replaces that of the same key. What is new goes to the end, plain words first. */
export function withArguments(old: readonly string[], wanted: readonly string[]): string[] {
  const keyOf = (arg: string): string => arg.replace(/=.*/s, '=');
  const byKey = new Map(wanted.map((arg) => [keyOf(arg), arg]));
  const added = [...byKey].filter(([key]) => !old.some((arg) => keyOf(arg) === key)).map(([, arg]) => arg);
  const isLastOfKey = (arg: string, at: number): boolean =>
    !old.slice(at + 1).some((each) => keyOf(each) === keyOf(arg));
  return [
    ...old.map((arg, at) => (isLastOfKey(arg, at) && byKey.get(keyOf(arg))) || arg),
    ...added.filter((arg) => !arg.includes('=')),
    ...added.filter((arg) => arg.includes('=')),
  ];
}

export function refuseBrackets(args: readonly string[]): void {
  if (args.some((arg) => arg.startsWith('[')))
    throw new ModuleFailure(
      "Unable to process bracketed '[' complex arguments with 'args_present'. Please use 'updated'.",
    );
}
