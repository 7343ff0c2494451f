import { hasWildcard } from '@understudy/core';
import { isOutdone, nevraOf, type Package } from './package.ts';
import type { Program } from './program.ts';
import type { Rpm } from './rpm.ts';

/** How a request stands to what is installed. `outdone`: a newer version than it asks for is there. */
export type Standing = 'installed' | 'missing' | 'outdone';

/** A name that holds neither a version, nor a comparison, nor a wildcard. */
function isBare(spec: string): boolean {
  return !/-\d|[<>=]/.test(spec) && !hasWildcard(spec);
}

export async function standingOfFile(rpm: Rpm, path: string): Promise<Standing> {
  const [content] = await rpm.inFile(path);
  if (!content) return 'missing';
  const installed = await rpm.named(content.name);
  if (installed.map(nevraOf).includes(nevraOf(content))) return 'installed';
  return isOutdone([content], installed) ? 'outdone' : 'missing';
}

/** rpm settles the plain cases. For the rest only dnf can tell what a request means, as that depends on what there is. */
export async function standingOf(rpm: Rpm, dnf: Program, spec: string): Promise<Standing> {
  const [named, providing] = await Promise.all([rpm.named(spec), rpm.providing(spec)]);
  if (named.some(({ name }) => name === spec) || (spec.startsWith('/') && providing.length > 0)) return 'installed';
  const isThere = named.length + providing.length > 0;
  if (isBare(spec) && !isThere) return 'missing';
  // yum has no repoquery of its own, and never downgrades unasked.
  if (dnf.backend === 'yum') return isThere ? 'installed' : 'missing';
  // Ansible's dnf5 looks no further, even if another package has just that name.
  if (dnf.backend === 'dnf5' && named.length > 0 && !hasWildcard(spec)) return 'installed';

  const { installed, available } = await matchesOf(dnf, spec);
  const hasEach = available.every(({ name }) => installed.some((each) => each.name === name));
  if (installed.length > 0 && (hasEach || !hasWildcard(spec))) return 'installed';
  const first = available[0];
  return first && isOutdone(available, await rpm.named(first.name)) ? 'outdone' : 'missing';
}

/** As dnf reads a request: as a name if any package has it, else as a name with a version, else as a capability. */
async function matchesOf(dnf: Program, spec: string): Promise<{ installed: Package[]; available: Package[] }> {
  const both = async (...args: string[]): Promise<[Package[], Package[]]> => [
    await dnf.query('--installed', ...args),
    await dnf.query('--available', ...args),
  ];
  const byName = /[<>=]/.test(spec) ? [[], []] : await both(spec);
  const isExact = ({ name }: Package): boolean => name === spec;
  const narrowed = byName.flat().some(isExact) ? byName.map((packages) => packages.filter(isExact)) : byName;
  const [installed = [], available = []] = narrowed.flat().length > 0 ? narrowed : await both(`--whatprovides=${spec}`);
  return { installed, available };
}
