import { relative } from 'node:path';
import type { Turn } from '../engine/interceptor.ts';
import type { AbsenceEntry, RunEntry } from './entries.ts';
import type { History, Stop } from './history.ts';
import type { Rehearsal } from './rehearsal.ts';
import { describeTime, listOf } from './wording.ts';

const REASONS: Readonly<Record<Stop['reason'], string>> = {
  failed: ', after a failure',
  unreachable: ', after being unreachable',
  'in flight': ', which was in flight',
  'failed in a block': ', to start a block again whose rescue or always has run',
};

export interface Resumption {
  readonly run: RunEntry;
  readonly history: History;
  readonly rehearsal: Rehearsal;
  /** Whether a host is still in the inventory. */
  isKnown(host: string): boolean;
}

/** What a resume is about to do, for the user to read first. */
export function describeResume(resumption: Resumption): string {
  const { run, history, rehearsal } = resumption;
  const hosts = new Set([
    ...history.steps.flatMap((step) => step.hosts),
    ...history.stops.keys(),
    ...rehearsal.nextTurns.keys(),
  ]);
  return [
    `Resuming the run that began ${describeTime(run.started)}.`,
    ...grouped([...hosts].sort().map((host) => [whereItGoesOn(host, resumption), host])).map(
      ([text, names]) => `  ${listOf(names)}: ${text}`,
    ),
    ...(run.extraVars
      ? []
      : ['Its journal is of format 1, so its extra variables and what ran without a host are not known.']),
    ...describeEdits(rehearsal),
    ...describeAbsences([...absencesOfReturning(resumption), ...rehearsal.missedTasks]),
  ].join('\n');
}

function whereItGoesOn(host: string, { history, rehearsal, isKnown }: Resumption): string {
  const [turn, stop] = [rehearsal.nextTurns.get(host), history.stops.get(host)];
  if (turn) return `on from '${turn.inputs.info.title}'${placeText(turn)}${stop ? REASONS[stop.reason] : ''}`;
  return isKnown(host) ? 'nothing is left to do' : 'no longer in the inventory, and left alone';
}

function placeText({ inputs: { task, services } }: Turn): string {
  return task.origin ? ` (${relative(services.settings.cwd, task.origin.file)}:${task.origin.line ?? 1})` : '';
}

function describeEdits({ places }: Rehearsal): string[] {
  const edited = [...places].filter(([then, now]) => then.task.fingerprint !== now.task.fingerprint);
  return grouped(edited.flatMap(([{ hosts }, { title }]) => hosts.map((host) => [title, host]))).map(
    ([title, hosts]) => `'${title}' has been edited since it ran on ${listOf(hosts)}, and does not run there again.`,
  );
}

/** What ran while a host was missing that now comes back. */
export function absencesOfReturning({ history, rehearsal }: Resumption): AbsenceEntry[] {
  return history.absences
    .map((absence) => ({ ...absence, missing: absence.missing.filter((host) => rehearsal.nextTurns.has(host)) }))
    .filter(({ missing }) => missing.length > 0);
}

function describeAbsences(absences: readonly AbsenceEntry[]): string[] {
  if (absences.length === 0) return [];
  const lines = grouped(absences.map((absence) => [absence.play, absence])).map(([play, entries]) => {
    const tasks = entries.flatMap(({ task }) => (task === undefined ? [] : [`'${task}'`]));
    const without = `  The play '${play}', without ${listOf(entries.flatMap(({ missing }) => missing))}`;
    return tasks.length > 0 ? `${without}; these of its tasks concern other hosts: ${listOf(tasks)}` : without;
  });
  return [
    'These ran while a host was missing that now returns, and do not run again where they have finished:',
    ...lines,
  ];
}

function grouped<T>(pairs: readonly (readonly [string, T])[]): [string, T[]][] {
  const groups = new Map<string, T[]>();
  for (const [key, member] of pairs)
    groups
      .set(key, groups.get(key) ?? [])
      .get(key)
      ?.push(member);
  return [...groups];
}
