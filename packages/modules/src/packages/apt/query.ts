import { type Host, unlessRefused } from '@understudy/core';
import { linesOf, READ_ONLY, readText, runTool } from '../../shared/commands.ts';

/** A package that dpkg knows of. */
export interface DpkgEntry {
  readonly name: string;
  readonly architecture: string;
  readonly version: string;
  /** Such as `installed`, `config-files` or `half-configured`. */
  readonly status: string;
  readonly provides: readonly string[];
}

/** What apt could install of a package. */
export interface Policy {
  readonly candidate: string | undefined;
  /** The newest first. */
  readonly versions: readonly Offer[];
}

/** A version, and how much apt prefers it. */
export interface Offer {
  readonly version: string;
  readonly priority: number;
  /** The priority is from a preference for this package, or from the task's release, and not just from its source. */
  readonly isPinned: boolean;
}

const RELEASE_PRIORITY = 990;

/** The packages that match some names or wildcards, or all of them. It does not load apt's cache, so it is quick. */
export async function queryDpkg(host: Host, names: readonly string[] = []): Promise<DpkgEntry[]> {
  const format = '${Package}\\t${Architecture}\\t${Version}\\t${Status}\\t${Provides}\\n';
  const { stdout } = await runTool(host, ['dpkg-query', '--show', '--showformat', format, '--', ...names], READ_ONLY);
  return linesOf(stdout).map((line) => {
    const [name = '', architecture = '', version = '', status = '', provides = ''] = line.split('\t');
    const provided = provides.split(', ').flatMap((each) => each.split(' ', 1));
    return { name, architecture, version, status: status.split(' ')[2] ?? '', provides: provided };
  });
}

/** Undefined for a name that apt has never heard of. */
export async function queryPolicy(
  host: Host,
  names: readonly string[],
  release: string | undefined,
): Promise<(name: string) => Policy | undefined> {
  const { stdout } = await runTool(
    host,
    ['apt-cache', 'policy', ...(release ? ['-t', release] : []), '--', ...names],
    READ_ONLY,
  );
  const policies = parsePolicies(stdout, Boolean(release));
  // The host's own architecture is not printed.
  return (name) => policies.get(name) ?? policies.get(name.replace(/:.*/, ''));
}

/** The packages that provide a name, which has no versions of its own. */
export async function queryProviders(host: Host, name: string): Promise<string[]> {
  const { stdout } = await runTool(host, ['apt-cache', 'showpkg', '--', name], READ_ONLY);
  const [, listing = ''] = stdout.split(/^Reverse Provides: *\n/m);
  return [...new Set(linesOf(listing).flatMap((line) => line.split(' ', 1)))];
}

/** The packages that `autoremove` may take once nothing needs them. `apt-mark` would load apt's cache to tell. */
export async function queryAutomatic(host: Host): Promise<string[]> {
  const states = (await unlessRefused(readText(host, '/var/lib/apt/extended_states'))) ?? '';
  return states
    .split('\n\n')
    .filter((stanza) => /^Auto-Installed: 1$/m.test(stanza))
    .flatMap((stanza) => /^Package: (.*)/m.exec(stanza)?.[1] ?? []);
}

export function parsePolicies(output: string, hasRelease = false): Map<string, Policy> {
  const blocks = [...output.matchAll(/^(\S+):\n((?: .*\n?)*)/gm)];
  return new Map(
    blocks.map(([, name = '', body = '']) => {
      const versions = parseOffers(body, hasRelease);
      return [name, { candidate: /Candidate: (\d\S*)/.exec(body)?.[1], versions }];
    }),
  );
}

/** Below each version and its priority are its sources, each with its own. */
function parseOffers(table: string, hasRelease: boolean): Offer[] {
  const rows = [...table.matchAll(/^ (?:\*\*\*| {3}) (\S+) (-?\d+).*\n((?: {6}.*\n?)*)/gm)];
  return rows.map(([, version = '', shown, sources = '']) => {
    const priority = Number(shown);
    const isOfSource = linesOf(sources).some((line) => Number.parseInt(line, 10) === priority);
    return { version, priority, isPinned: !isOfSource || (hasRelease && priority === RELEASE_PRIORITY) };
  });
}
