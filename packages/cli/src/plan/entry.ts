/** In the order in which a plan shows them. */
export const SECTIONS = ['changes', 'restarts', 'commands', 'unknowns', 'failures'] as const;

export type Section = (typeof SECTIONS)[number];

export type Action =
  | 'create'
  | 'update'
  | 'remove'
  | 'restart'
  | 'reload'
  | 'notify'
  | 'run'
  | 'ran'
  | 'depend'
  | 'risk'
  | 'fail'
  /** With `--against`: the revision would do this, and the working tree would not. */
  | 'drop';

/** A task, or a lookup, and where it is written. */
export interface Source {
  readonly title: string;
  readonly place?: string | undefined;
}

/** One thing that a plan has to say, with no secret left in it. */
export interface Entry {
  readonly section: Section;
  readonly action: Action;
  /** Such as `file`, `package` or `handler`. A `quiet task` changes no host, whatever becomes of it. */
  readonly kind: string;
  /** A path, a name, or a task's title. */
  readonly subject: string;
  readonly details: readonly string[];
  /** A unified diff, without its header. */
  readonly diff: readonly string[];
  readonly task: Source;
  readonly dependsOn?: Source | undefined;
}

export interface HostEntry {
  readonly host: string;
  readonly entry: Entry;
  /** All that decides it, secrets included. Two plans are the same if these are. */
  readonly identity: string;
  readonly holdsSecret: boolean;
}

export interface SharedEntry extends Entry {
  readonly hosts: readonly string[];
}

/** A plan as it is shown. */
export interface Plan {
  readonly playbooks: readonly string[];
  readonly against?: string | undefined;
  readonly entries: readonly SharedEntry[];
  /** What else its reader must know. */
  readonly caveats: readonly string[];
}

/** Hosts that get the same share one entry, even if other tasks write it there, or other lines lie around a change. */
export function shareEntries(entries: readonly HostEntry[]): SharedEntry[] {
  const shared = new Map<string, Entry & { hosts: string[] }>();
  for (const { host, entry } of entries) {
    const diff = entry.diff.filter((line) => !/^[ @]/.test(line));
    const key = JSON.stringify({ ...entry, diff, task: entry.section === 'changes' ? undefined : entry.task });
    const known = shared.get(key) ?? { ...entry, hosts: [] };
    if (!known.hosts.includes(host)) known.hosts.push(host);
    shared.set(key, { ...known, diff: inCommon(known.diff, entry.diff) ?? diff });
  }
  const byName = new Intl.Collator('en', { numeric: true }).compare;
  return [...shared.values()]
    .map((entry) => ({ ...entry, hosts: entry.hosts.sort(byName) }))
    .sort((a, b) => SECTIONS.indexOf(a.section) - SECTIONS.indexOf(b.section));
}

/** Of two diffs with the same changes, the lines that both have. Undefined if they do not line up. */
function inCommon(first: readonly string[], second: readonly string[]): string[] | undefined {
  const linesUp = first.length === second.length && first.every((line, at) => line.charAt(0) === second[at]?.charAt(0));
  return linesUp
    ? first.map((line, at) => (line === second[at] ? line : line.startsWith('@') ? '@@' : ' …'))
    : undefined;
}

/** Whether it stands for something that would, or may, change or run. */
export function isWeighty({ kind }: Entry): boolean {
  return kind !== 'quiet task';
}
