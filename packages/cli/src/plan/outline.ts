import { type Action, type Plan, SECTIONS, type Section, type SharedEntry, type Source } from './entry.ts';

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
    const weighty = own.filter(({ kind }) => kind !== 'quiet task');
    const shown = isWhole || own.length - weighty.length <= MOST_QUIET ? own : weighty;
    const quiet = own.length - shown.length;
    const remark = quiet > 0 ? `${quiet} more tasks depend on an unknown, but cannot change a host.` : undefined;
    return own.length > 0 ? { title: TITLES[section][0], groups: groupsOf(shown), remark } : [];
  });
}

/** Changes have no order, so each set of hosts is named once. Steps keep the order in which they would run. */
function groupsOf(entries: readonly SharedEntry[]): Group[] {
  const groups: { heading: string; entries: SharedEntry[] }[] = [];
  for (const entry of entries) {
    const { section, dependsOn, hosts } = entry;
    const heading = `on ${foldNames(hosts).join(', ')}${dependsOn && section === 'unknowns' ? `: depends on ${named(dependsOn)}` : ''}`;
    const group = groups
      .slice(section === 'changes' || section === 'unknowns' ? 0 : -1)
      .find((each) => each.heading === heading);
    if (group) group.entries.push(entry);
    else groups.push({ heading, entries: [entry] });
  }
  return groups;
}

export function named({ title, place }: Source): string {
  return place ? `'${title}' (${place})` : title;
}

/** The first line of an entry, without its sign. */
export function headOf({ action, kind, subject, section, task }: SharedEntry): string {
  const isPath = section === 'changes' && subject.startsWith('/');
  const what = isPath
    ? subject + (kind === 'folder' ? '/' : '')
    : kind.endsWith('task')
      ? subject
      : `${kind} ${subject}`;
  if (action === 'drop') return `no longer: ${kind === 'service' ? `restart ${subject}` : what}`;
  if (action === 'restart' || action === 'reload') return `${action} ${subject}`;
  if (action === 'ran') return `${what} (has run, to make this plan)`;
  if (action === 'risk') return `${what} may fail (${task.place})`;
  return action === 'fail' ? named(task) : what;
}

export function detailsOf({ section, action, details, dependsOn }: SharedEntry): readonly string[] {
  if (section === 'changes' && dependsOn) return [...details, `it also depends on ${named(dependsOn)}`];
  return action === 'depend' ? details.map((line) => `if it runs: ${line}`) : details;
}

export function totalsOf({ entries, against }: Plan): string {
  const shown = entries.filter(({ kind }) => kind !== 'quiet task');
  const start = against === undefined ? 'Plan' : `Plan against ${against}`;
  if (shown.length === 0) return `${start}: ${against === undefined ? 'nothing would change' : 'no difference'}.`;
  const handlers = shown.filter(({ kind }) => kind === 'handler').length;
  const counts = SECTIONS.flatMap((section) => {
    const count = shown.filter((entry) => entry.section === section && entry.kind !== 'handler').length;
    return [
      ...(count > 0 ? [counted(count, TITLES[section][1])] : []),
      ...(section === 'restarts' && handlers > 0 ? [counted(handlers, 'handler')] : []),
    ];
  });
  return `${start}: ${counts.join(', ')}, on ${counted(new Set(shown.flatMap(({ hosts }) => hosts)).size, 'host')}.`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Three or more names that count up become a range, as in an inventory: `node[1:3]`. */
export function foldNames(names: readonly string[]): string[] {
  const runs: { start: string; end: string; numbers: string[] }[] = [];
  for (const name of names) {
    const [, start = name, number = '', end = ''] = /^(.*?)(\d+)(\D*)$/.exec(name) ?? [];
    const run = runs.at(-1);
    const last = run?.numbers.at(-1) ?? '';
    const isNext = number === String(Number(last) + 1).padStart(last.length, '0');
    if (run?.start === start && run.end === end && isNext) run.numbers.push(number);
    else runs.push({ start, end, numbers: [number] });
  }
  return runs.flatMap(({ start, end, numbers }) =>
    numbers.length < 3
      ? numbers.map((number) => start + number + end)
      : `${start}[${numbers[0]}:${numbers.at(-1)}]${end}`,
  );
}
