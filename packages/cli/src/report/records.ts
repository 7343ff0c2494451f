import {
  type HostStats,
  type ResultEvent,
  type RunEvent,
  type Settings,
  type Status,
  UnderstudyError,
} from '@understudy/core';
import { diffLines } from '../reporters/diff.ts';
import { asJson, shownPart } from '../reporters/results.ts';

/** The lines of an event file. Later versions may add kinds and members, so readers pass over what they do not know. */
export type RunRecord =
  | { readonly type: 'run'; readonly format: 1; readonly playbook: string }
  | StepRecord
  | { readonly type: 'recap'; readonly stats: Readonly<Record<string, HostStats>> };

/** One task on one host. */
export interface StepRecord {
  readonly type: 'step';
  readonly play: string;
  readonly task: string;
  /** `FILE:LINE`. */
  readonly place: string;
  readonly host: string;
  /** Milliseconds since the epoch. */
  readonly start: number;
  readonly end: number;
  readonly status: Status | 'ignored';
  /** Of a failure, as the terminal shows it. */
  readonly message?: string | undefined;
  readonly diff?: string | undefined;
}

/** The most of one step's message, and of its diff, that is kept. */
const MAX_TEXT = 20_000;

/** Turns events into records, which hold nothing that the terminal does not show. */
export function recorder(settings: Settings, keep: (record: RunRecord) => void): (event: RunEvent) => void {
  const open = new Map<string, { start: number; messages: string[]; diffs: string[] }>();
  let play = '';
  const note = ({ host, status, result, task }: ResultEvent): void => {
    const step = open.get(host);
    if (status === 'changed') step?.diffs.push(...diffLines(result, settings.get('DIFF_CONTEXT')));
    if (status === 'failed' || status === 'unreachable') step?.messages.push(asJson(shownPart(result, task, 0), 2));
  };
  return (event) => {
    if (event.type === 'playbook-start') keep({ type: 'run', format: 1, playbook: event.name });
    else if (event.type === 'play-start') play = event.name;
    else if (event.type === 'host-start') open.set(event.host, { start: Date.now(), messages: [], diffs: [] });
    else if (event.type === 'item-result') note(event);
    else if (event.type === 'recap') keep({ type: 'recap', stats: Object.fromEntries(event.stats) });
    if (event.type !== 'result') return;
    if (!event.hasItems) note(event);
    const { task, host, ignored } = event;
    const { start = Date.now(), messages = [], diffs = [] } = open.get(host) ?? {};
    const [message, diff] = [messages, diffs].map((lines) => lines.join('\n').slice(0, MAX_TEXT) || undefined);
    const place = task.origin ? `${task.origin.file.replace(`${settings.cwd}/`, '')}:${task.origin.line ?? 1}` : '';
    keep({
      type: 'step',
      play,
      task: task.title,
      place,
      host,
      start,
      end: Date.now(),
      status: ignored ? 'ignored' : event.status,
      message,
      diff,
    });
    open.delete(host);
  };
}

export function parseRecords(text: string, file: string): RunRecord[] {
  return text.split('\n').flatMap((line, index) => {
    try {
      return line.trim() === '' ? [] : [JSON.parse(line)];
    } catch {
      throw new UnderstudyError('parse', 'This is not a line of an event file', { origin: { file, line: index + 1 } });
    }
  });
}

/** The recaps of several runs as one. A run's last recap holds its earlier ones. */
export function mergedStats(runs: readonly (readonly RunRecord[])[]): Map<string, HostStats> {
  const merged = new Map<string, HostStats>();
  for (const records of runs) {
    for (const [host, stats] of Object.entries(records.findLast((record) => record.type === 'recap')?.stats ?? {})) {
      const sum = { ...stats };
      for (const key of Object.keys(sum) as (keyof HostStats)[]) sum[key] += merged.get(host)?.[key] ?? 0;
      merged.set(host, sum);
    }
  }
  return merged;
}
