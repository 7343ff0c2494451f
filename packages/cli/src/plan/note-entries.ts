import { isDict, type Note, type NoteKind, toStr } from '@understudy/core';
import { type Entry, type HostEntry, isWeighty } from './entry.ts';
import { maskedDiff } from './file-diff.ts';
import type { Wording } from './wording.ts';

// biome-ignore format: one kind a line
const FORMS: Readonly<Record<NoteKind, Pick<Entry, 'section' | 'action' | 'kind'>>> = {
  restart: { section: 'restarts', action: 'restart', kind: 'service' },
  reload: { section: 'restarts', action: 'reload', kind: 'service' },
  handler: { section: 'restarts', action: 'notify', kind: 'handler' },
  'would run': { section: 'commands', action: 'run', kind: 'task' },
  'would change': { section: 'commands', action: 'update', kind: 'task' },
  'has run': { section: 'commands', action: 'ran', kind: 'task' },
  depends: { section: 'unknowns', action: 'depend', kind: 'task' },
  'depends quietly': { section: 'unknowns', action: 'depend', kind: 'quiet task' },
  'may fail': { section: 'unknowns', action: 'risk', kind: 'task' },
  'would fail': { section: 'failures', action: 'fail', kind: 'task' },
  unreachable: { section: 'failures', action: 'fail', kind: 'connection' },
};

/** The entries of a plan's notes. Given a `base`, only those that it lacks, and those that it alone has. */
export function noteEntries(notes: readonly Note[], wording: Wording, base?: readonly Note[]): HostEntry[] {
  const own = joinItems(notes).map((note) => entryOf(note, wording));
  if (!base) return own;
  const theirs = joinItems(base).map((note) => entryOf(note, wording));
  const byIdentity = ({ identity }: HostEntry): string => identity;
  const byTask = ({ entry }: HostEntry): string => `${entry.section} ${entry.subject}`;
  const [added, lacking] = [without(own, theirs, byIdentity), without(theirs, own, byIdentity)];
  // A failure cuts the plan short, so it is told even if it is not new.
  const failures = own.filter((each) => each.entry.section === 'failures' && !added.includes(each));
  // A task that would only run otherwise is told once, as it is now.
  const dropped = without(lacking, added, byTask).filter(({ entry }) => isWeighty(entry));
  return [...added, ...failures, ...dropped.map(asDropped)];
}

function asDropped(each: HostEntry): HostEntry {
  return { ...each, entry: { ...each.entry, action: 'drop', diff: [] } };
}

/** Each of `others` cancels one entry of the same host and key. */
function without(
  entries: readonly HostEntry[],
  others: readonly HostEntry[],
  keyOf: (entry: HostEntry) => string,
): HostEntry[] {
  const counts = new Map<string, number>();
  const count = (entry: HostEntry, step: number): number => {
    const key = `${entry.host} ${keyOf(entry)}`;
    counts.set(key, (counts.get(key) ?? 0) + step);
    return counts.get(key) ?? 0;
  };
  for (const other of others) count(other, 1);
  return entries.filter((entry) => count(entry, -1) < 0);
}

/** The items of a loop make one note. */
function joinItems(notes: readonly Note[]): Note[] {
  const joined = new Map<unknown, Note>();
  for (const note of notes) {
    const standsAlone = FORMS[note.kind].kind === 'service' || note.diff !== undefined;
    const key = standsAlone ? note : `${note.task.taskId} ${note.kind} ${note.host} ${note.task.title}`;
    const earlier = joined.get(key);
    joined.set(key, earlier ? together(earlier, note) : note);
  }
  return [...joined.values()];
}

/** If either is to be hidden, both are. */
function together(first: Note, second: Note): Note {
  const task = first.task.isDiscreet ? first.task : second.task;
  return { ...first, task, lines: [...first.lines, ...second.lines], inputs: `${first.inputs}${second.inputs}` };
}

function entryOf(note: Note, wording: Wording): HostEntry {
  const { kind, host, task, lines, inputs, dependsOn } = note;
  const form = FORMS[kind];
  const isService = form.kind === 'service';
  const texts =
    task.isDiscreet && lines.length > 0 ? ['(hidden)'] : [...new Set(lines)].map((line) => wording.hide(line));
  const entry = {
    ...form,
    subject: wording.hide(isService ? lines.join() : task.title),
    details: isService ? [] : texts,
    diff: task.isDiscreet ? [] : diffOf(note, wording),
    task: wording.source(task),
    dependsOn: dependsOn && wording.source(dependsOn),
  };
  // The host words why something fails, and may put it otherwise next time.
  const deciding = form.action === 'fail' || form.action === 'risk' ? [] : lines;
  const identity = wording.stable(JSON.stringify([kind, isService ? '' : task.title, deciding, inputs]));
  return { host, entry, identity, holdsSecret: task.isDiscreet || wording.holdsSecret(identity) };
}

/** What a module showed in check mode. */
function diffOf({ diff }: Note, wording: Wording): string[] {
  return (Array.isArray(diff) ? diff : [diff]).filter(isDict).flatMap((each) => {
    const [before, after, prepared] = [each.get('before'), each.get('after'), each.get('prepared')];
    if (typeof before === 'string' && typeof after === 'string') return maskedDiff(before, after, wording.mask);
    return prepared ? wording.hide(toStr(prepared)).trimEnd().split('\n') : [];
  });
}
