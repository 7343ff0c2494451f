import { stopsHost } from '../task/outcome.ts';
import type { AbsenceEntry, Entry, OwedEntry, PlayEntry, StepEntry } from './entries.ts';

/** Where a host stopped, and what it has to do again. */
export interface Stop {
  readonly reason: 'failed' | 'unreachable' | 'in flight' | 'failed in a block';
  /** The steps that no longer count, beginning with the one to go on at. */
  readonly dropped: readonly [StepEntry, ...StepEntry[]];
}

/** What a journal comes to. */
export interface History {
  /** The steps that stand, in the order that they ended, each with the hosts that it stands for. */
  readonly steps: readonly StepEntry[];
  readonly stops: ReadonlyMap<string, Stop>;
  readonly plays: readonly PlayEntry[];
  readonly owed: readonly OwedEntry[];
  readonly absences: readonly AbsenceEntry[];
}

export function historyOf(entries: readonly Entry[]): History {
  const byHost = stepsByHost(entries);
  const stops = stopsOf(byHost);
  const standing = new Map<StepEntry, string[]>();
  for (const [host, steps] of byHost) {
    for (const step of steps.slice(0, steps.length - (stops.get(host)?.dropped.length ?? 0)))
      standing.set(step, [...(standing.get(step) ?? []), host]);
  }
  const steps = entries.flatMap((entry): StepEntry[] => {
    const hosts = entry.kind === 'step' && standing.get(entry);
    return hosts ? [hosts.length < entry.hosts.length ? { ...entry, hosts, isRepeated: true } : entry] : [];
  });
  return {
    steps,
    stops,
    plays: entries.filter((entry) => entry.kind === 'play'),
    owed: [...stillOwed(entries), ...[...stops].flatMap(([host, { dropped }]) => owedFor(host, dropped))],
    absences: entries.filter((entry) => entry.kind === 'absence'),
  };
}

/** A step's last entry takes the place of the one that said it had begun. */
export function stepsByHost(entries: readonly Entry[]): Map<string, StepEntry[]> {
  const byHost = new Map<string, StepEntry[]>();
  for (const step of entries.filter((entry) => entry.kind === 'step')) {
    for (const host of step.hosts) {
      const steps = byHost.get(host) ?? [];
      byHost.set(host, steps);
      if (steps.at(-1) && !steps.at(-1)?.outcome) steps.pop();
      steps.push(step);
    }
  }
  return byHost;
}

function stopsOf(byHost: ReadonlyMap<string, readonly StepEntry[]>): Map<string, Stop> {
  const stops = new Map<string, Stop>();
  for (const [host, steps] of byHost) {
    const stop = stopOf(host, steps);
    if (stop) stops.set(host, stop);
  }
  // A host that only another's failure sent into a `rescue` starts that block again if the other does.
  const restarted = new Set(
    [...stops].flatMap(([host, { dropped }]) => dropped.map((step) => step.detours?.[host]?.block)),
  );
  for (const [host, steps] of byHost) {
    const block = steps.at(-1)?.detours?.[host]?.block;
    if (stops.has(host) || block === undefined || !restarted.has(block)) continue;
    const stop = stopAt('failed in a block', steps, startOf(block, steps, steps.length));
    if (stop && !stop.dropped.some(hasStopped)) stops.set(host, stop);
  }
  return stops;
}

/**
 * A `rescue` or an `always` undoes or winds up its block, so a host whose failure ran one starts that block again.
 * Any other goes on at the step that failed or was cut off. Forced handlers run again in their usual turn.
 */
function stopOf(host: string, steps: readonly StepEntry[]): Stop | undefined {
  const cleanUp = steps.findLastIndex((step) => !step.detours?.[host]?.isCleanUp) + 1;
  const last = steps[cleanUp - 1];
  const hasFailed = last?.outcome?.status === 'failed' && hasStopped(last);
  const end = last && (hasStopped(last) || !last.outcome) ? cleanUp - 1 : cleanUp;
  const blocks = steps.slice(hasFailed ? end : cleanUp).flatMap((step) => step.detours?.[host]?.block ?? []);
  const starts = blocks.map((block) => startOf(block, steps, end));
  if (starts.length > 0) return stopAt('failed in a block', steps, Math.min(...starts));
  if (hasFailed || end === cleanUp) return stopAt('failed', steps, end);
  // The connection may have broken while the step ran, if it is one that changes the host.
  return stopAt(last?.hasBegun ? 'in flight' : 'unreachable', steps, end);
}

/** The first of the steps that lead up to `end` inside a block. */
function startOf(block: string, steps: readonly StepEntry[], end: number): number {
  return steps.slice(0, end).findLastIndex((step) => !step.blocks?.includes(block)) + 1;
}

function stopAt(reason: Stop['reason'], steps: readonly StepEntry[], start: number): Stop | undefined {
  const [first, ...rest] = steps.slice(start);
  return first && { reason, dropped: [first, ...rest] };
}

function hasStopped({ outcome }: StepEntry): boolean {
  return outcome !== undefined && stopsHost({ ignored: false, ...outcome });
}

/** What a forced handler or an `always` notified is not owed, as the failure may be what made it change anything. */
function owedFor(host: string, dropped: readonly StepEntry[]): OwedEntry[] {
  return dropped.flatMap(({ task, outcome, detours }) =>
    outcome?.notify && outcome.host === host && !detours?.[host]?.isCleanUp
      ? [{ kind: 'owed', host, task, notify: outcome.notify }]
      : [],
  );
}

/** What an earlier resume owed, and did not get as far as. */
function stillOwed(entries: readonly Entry[]): OwedEntry[] {
  let owed: OwedEntry[] = [];
  for (const entry of entries) {
    if (entry.kind === 'owed') owed.push(entry);
    else if (entry.kind === 'step' && owed.length > 0 && entry.outcome?.notify)
      owed = owed.filter(
        ({ host, task }) => host !== entry.outcome?.host || task.fingerprint !== entry.task.fingerprint,
      );
  }
  return owed;
}

/** By host, the names that were notified in its last play and whose handlers have not run since. */
export function pendingHandlers(entries: readonly Entry[]): Map<string, string[]> {
  const pending = new Map<string, string[]>();
  for (const [host, steps] of stepsByHost(entries)) {
    const names = new Set<string>();
    const play = steps.at(-1)?.task.play.position;
    for (const step of steps.filter(({ task }) => task.play.position === play)) {
      const { task, title, outcome } = step;
      if (task.answersTo && outcome && !hasStopped(step))
        for (const name of [title, ...task.answersTo]) names.delete(name);
      if (outcome?.host === host) for (const name of outcome.notify ?? []) names.add(name);
    }
    if (names.size > 0) pending.set(host, [...names]);
  }
  return pending;
}
