import type { Forecast, Settings } from '@understudy/core';
import { declaredEntries } from './declared-entries.ts';
import { type HostEntry, type Plan, shareEntries } from './entry.ts';
import { fileEntries } from './file-entries.ts';
import { noteEntries } from './note-entries.ts';
import { type Relocation, Wording } from './wording.ts';

/** What a git revision would do on the same hosts. */
export interface Baseline extends Relocation {
  readonly revision: string;
  readonly forecast: Forecast;
}

const SEEN_TOO_EARLY =
  "A command, a package's scripts or a service that starts may change what later steps saw. The plan takes each to succeed.";

/** All that a forecast has to say of each host, or all that is new in it. */
export function hostEntries(forecast: Forecast, settings: Settings, baseline?: Baseline): HostEntry[] {
  const base = baseline?.forecast;
  const wording = new Wording(base ? [forecast, base] : [forecast], settings, baseline);
  const names = new Set([...forecast.machines, ...(base?.machines ?? [])].map(({ name }) => name));
  const changes = [...names].sort().flatMap((host) => {
    const [own, theirs] = [forecast, base].map((each) => each?.machines.find(({ name }) => name === host));
    return [
      ...declaredEntries(host, wording, own?.declared, theirs?.declared),
      ...fileEntries(host, wording, own?.files, theirs?.files),
    ];
  });
  return [...changes, ...noteEntries(forecast.notes, wording, base?.notes)];
}

export function describePlan(
  playbooks: readonly string[],
  forecast: Forecast,
  settings: Settings,
  baseline?: Baseline,
): Plan {
  const wording = new Wording([forecast], settings, baseline);
  const { cutShortBy, isInDoubt, status } = forecast;
  const isBaseWhole = !baseline || (baseline.forecast.status === 'ok' && !baseline.forecast.cutShortBy);
  const caveats = [
    isInDoubt && SEEN_TOO_EARLY,
    cutShortBy &&
      `The plan ends early: the hosts or keywords of a play depend on '${wording.source(cutShortBy).title}'.`,
    status === 'interrupted' && 'The plan ends early: it was interrupted.',
    !isBaseWhole && `The plan of ${baseline?.revision} ends early on some hosts, so more may show as new than is.`,
  ].filter((text) => typeof text === 'string');
  return {
    playbooks,
    against: baseline?.revision,
    entries: shareEntries(hostEntries(forecast, settings, baseline)),
    caveats,
  };
}
