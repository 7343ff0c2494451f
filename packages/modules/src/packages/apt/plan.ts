import { fnmatch, ModuleFailure } from '@understudy/core';
import { compareDebian } from '../versions.ts';
import type { DpkgEntry, Policy } from './query.ts';

/** A package as a task names it. The name may end in `:architecture`. */
export interface Spec {
  readonly text: string;
  readonly name: string;
  readonly operator?: string | undefined;
  readonly version?: string | undefined;
}

export function parseSpec(text: string): Spec {
  if (text.split('=').length > 2) throw new ModuleFailure(`invalid package spec: ${text}`);
  const [, name = text, operator, version] = /^(.*?)(>?=)(.*)$/.exec(text) ?? [];
  return { text, name, operator, version };
}

function accepts({ operator, version: wanted = '' }: Spec, version: string): boolean {
  if (operator === undefined) return true;
  return operator === '=' ? fnmatch(version, wanted) : compareDebian(version, wanted) >= 0;
}

/** As in Ansible, a version with a wildcard means the newest that it matches, whatever the state. */
export function floats({ operator, version = '' }: Spec): boolean {
  return operator === '=' && /[*?[]/.test(version);
}

function entriesOf({ name: full }: Spec, entries: readonly DpkgEntry[]): DpkgEntry[] {
  const [name, architecture] = full.split(':');
  return entries.filter(
    (entry) => entry.name === name && [entry.architecture, 'any', undefined].includes(architecture),
  );
}

/** Whether the package is installed, in a version that the task accepts. */
export function isSatisfied(spec: Spec, entries: readonly DpkgEntry[]): boolean {
  return entriesOf(spec, entries).some(({ status, version }) => status === 'installed' && accepts(spec, version));
}

/** With `purge`, configuration files that a removal left count too. */
export function isRemovable(spec: Spec, entries: readonly DpkgEntry[], purge: boolean): boolean {
  return (
    isSatisfied(spec, entries) || (purge && entriesOf(spec, entries).some(({ status }) => status !== 'not-installed'))
  );
}

/** apt knows the package, but no version that the task accepts. */
export class NoCandidate extends ModuleFailure {}

/** The least priority at which apt goes back to an older version. */
const DOWNGRADE_PRIORITY = 1000;

/** What apt would choose if the task's version were pinned above all else, which is how Ansible asks. An earlier pin stands. */
function candidateFor(spec: Spec, { versions }: Policy, installed: DpkgEntry | undefined): string | undefined {
  const isOlder = (version: string): boolean =>
    installed !== undefined && compareDebian(version, installed.version) < 0;
  return versions
    .map(({ version, priority, isPinned }) => ({
      version,
      priority: !isPinned && accepts(spec, version) ? DOWNGRADE_PRIORITY + 1 : priority,
    }))
    .filter(({ version, priority }) => priority >= (isOlder(version) ? DOWNGRADE_PRIORITY : 0))
    .sort((a, b) => b.priority - a.priority)[0]?.version;
}

/** The argument for `apt-get install`, or undefined if the package needs nothing. `entries` are all of dpkg's. */
export function installArgument(
  spec: Spec,
  policy: Policy | undefined,
  entries: readonly DpkgEntry[],
  { latest, onlyUpgrade }: { readonly latest: boolean; readonly onlyUpgrade: boolean },
): string | undefined {
  const { name, operator } = spec;
  const installed = entriesOf(spec, entries).find(({ status }) => status === 'installed');
  if (policy === undefined) throw new ModuleFailure(`No package matching '${name}' is available`);
  if (installed === undefined && onlyUpgrade) return undefined;
  if (policy.versions.length === 0) return spec.text;
  const candidate = operator === '=' ? candidateFor(spec, policy, installed) : policy.candidate;
  const best = candidate !== undefined && accepts(spec, candidate) ? candidate : undefined;
  if (installed !== undefined && accepts(spec, installed.version)) {
    if (!(latest || floats(spec)) || best === undefined || compareDebian(best, installed.version) <= 0)
      return undefined;
  }
  if (operator === undefined) return name;
  if (best === undefined) throw new NoCandidate(`no available installation candidate for ${spec.text}`);
  return `${name}=${best}`;
}
