import { type Action, isWeighty, type Plan, SECTIONS, type Section, type SharedEntry, type Source } from './entry.ts';
import { foldNames } from './host-names.ts';

// What the terminal, Markdown and the page all show, in the same order and words.

export interface Part {
  readonly title: string;
  readonly groups: readonly Group[];
  /** What is only counted. */
  readonly remark: string | undefined;
}

/** The entries of one set of hosts that depend on the same. */
export interface Group {
  readonly heading: string;
  readonly entries: readonly SharedEntry[];
}

const TITLES: Readonly<Record<Section, [title: string, noun: string]>> = {
  changes: ['Changes', 'change'],
  restarts: ['Restarts and handlers', 'restart'],
  commands: ['Would run', 'command'],
  unknowns: ['Unknown', 'unknown'],
  failures: ['Would fail', 'failure'],
};

// biome-ignore format: a small table
export const SIGNS: Readonly<Record<Action, string>> = {
  create: '+', update: '~', remove: '-', restart: '>', reload: '>', notify: '>',
  run: '$', ran: '$', depend: '?', risk: '!', fail: '!', drop: '-',
};

/** Up to this many tasks that cannot change a host are named. More are only counted, unless the plan is to be whole. */
const MOST_QUIET = 5;

export function outline({ entries }: Plan, isWhole: boolean): Part[] {
  return SECTIONS.flatMap((section) => {
    const own = entries.filter((entry) => entry.section === section);
    const weighty = own.filter(isWeighty);
    const shown = isWhole || own.length - weighty.length <= MOST_QUIET ? own : weighty;
    const quiet = own.length - shown.length;
    const remark = quiet > 0 ? `${quiet} more tasks depend on an unknown, but cannot change a host.` : undefined;
    return own.length > 0 ? { title: TITLES[section][0], groups: groupsOf(shown), remark } : [];
  });
}

/** Commands and restarts keep the order in which they would run. Elsewhere each heading stands once. */
function groupsOf(entries: readonly SharedEntry[]): Group[] {
  const groups: { heading: string; entries: SharedEntry[] }[] = [];
  for (const entry of entries) {
    const heading = headingOf(entry);
    const open = entry.section === 'commands' || entry.section === 'restarts' ? groups.slice(-1) : groups;
    const group = open.find((each) => each.heading === heading);
    if (group) group.entries.push(entry);
    else groups.push({ heading, entries: [entry] });
  }
  return groups;
}

function headingOf({ section, hosts, dependsOn }: SharedEntry): string {
  const where = `on ${foldNames(hosts).join(', ')}`;
  return dependsOn && section === 'unknowns' ? `${where}: depends on ${named(dependsOn)}` : where;
}

export function named({ title, place }: Source): string {
  return place ? `'${title}' (${place})` : title;
}

/** The first line of an entry, without its sign. */
export function headOf(entry: SharedEntry): string {
  const { action, kind, subject, task } = entry;
  switch (action) {
    case 'restart':
    case 'reload':
      return `${action} ${subject}`;
    case 'drop':
      return `no longer: ${kind === 'service' ? `restart ${subject}` : nameOf(entry)}`;
    case 'ran':
      return `${subject} (has run, to make this plan)`;
    case 'risk':
      return `${subject} may fail (${task.place})`;
    case 'fail':
      return named(task);
    default:
      return nameOf(entry);
  }
}

/** A path and a task's title speak for themselves. */
function nameOf({ kind, subject }: SharedEntry): string {
  if (kind === 'folder') return `${subject}/`;
  return subject.startsWith('/') || kind.endsWith('task') ? subject : `${kind} ${subject}`;
}

export function detailsOf({ section, action, details, dependsOn }: SharedEntry): readonly string[] {
  if (section === 'changes' && dependsOn) return [...details, `it also depends on ${named(dependsOn)}`];
  return action === 'depend' ? details.map((line) => `if it runs: ${line}`) : details;
}

export function totalsOf({ entries, against }: Plan): string {
  const weighty = entries.filter(isWeighty);
  const start = against === undefined ? 'Plan' : `Plan against ${against}`;
  if (weighty.length === 0) return `${start}: ${against === undefined ? 'nothing would change' : 'no difference'}.`;
  const nouns = weighty.map(({ kind, section }) => (kind === 'handler' ? kind : TITLES[section][1]));
  const counts = [...new Set(nouns)].map((noun) => counted(nouns.filter((each) => each === noun).length, noun));
  const hosts = new Set(weighty.flatMap((entry) => entry.hosts));
  return `${start}: ${counts.join(', ')}, on ${counted(hosts.size, 'host')}.`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
