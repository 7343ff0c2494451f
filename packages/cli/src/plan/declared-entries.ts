import type { MachineForecast } from '@understudy/core';
import type { Entry, HostEntry } from './entry.ts';
import { actionOf, fieldChanges, netChanges } from './net-changes.ts';
import type { Wording } from './wording.ts';

type Declared = MachineForecast['declared'][number];

/** A machine's net changes to packages, services, accounts and the like. */
export function declaredEntries(
  host: string,
  wording: Wording,
  own: readonly Declared[] = [],
  base: readonly Declared[] = [],
): HostEntry[] {
  return [...netChanges(byKey(own), byKey(base))].flatMap(([key, declared]) => {
    const { kind, name, before, after, secretFields, author } = declared;
    const [action, changes] = [actionOf(declared), fieldChanges(before, after, secretFields)];
    if (before === after || (action === 'update' && changes.length === 0)) return [];
    const entry: Entry = {
      section: 'changes',
      action,
      kind,
      subject: wording.hide(name),
      details: author.isDiscreet || changes.length === 0 ? [] : [wording.hide(changes.join(', '))],
      diff: [],
      task: wording.source(author),
    };
    const identity = JSON.stringify([key, action, changes]);
    return { host, entry, identity, holdsSecret: author.isDiscreet || wording.holdsSecret(identity) };
  });
}

function byKey(all: readonly Declared[]): Map<string, Declared> {
  return new Map(all.map((each) => [`${each.kind} ${each.name}`, each]));
}
