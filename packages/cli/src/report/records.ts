import {
  type HostStats,
  type ResultEvent,
  type RunEvent,
  type Settings,
  type Status,
  type TaskInfo,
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
  /** `interrupted`: the run ended while it was running. */
  readonly status: Status | 'ignored' | 'interrupted';
  /** Of a failure, as the terminal shows it. */
  readonly message?: string | undefined;
  readonly diff?: string | undefined;
}

/** The most of one step's message, and of its diff, that is kept. */
const MAX_TEXT = 20_000;

const INTERRUPTED = 'The run ended while this task was running, so it may have done only part of its work.';

/** A task that a host has started, and that has no record yet. */
interface OpenStep {
  readonly task: TaskInfo;
  readonly start: number;
  readonly messages: string[];
  readonly diffs: string[];
}

type Subject = Pick<ResultEvent, 'host' | 'task'>;

/** Turns events into records, which hold nothing that the terminal does not show. */
export class Recorder {
  readonly #open = new Map<string, OpenStep>();
  #play = '';

  constructor(
    private readonly settings: Settings,
    private readonly keep: (record: RunRecord) => void,
  ) {}

  onEvent(event: RunEvent): void {
    switch (event.type) {
      case 'playbook-start':
        this.keep({ type: 'run', format: 1, playbook: event.name });
        break;
      case 'play-start':
        this.#play = event.name;
        break;
      case 'host-start':
        this.#begin(event);
        break;
      case 'included':
        for (const host of event.hosts) this.#open.delete(host);
        break;
      case 'item-result':
        this.#collect(event);
        break;
      case 'result':
        if (!event.hasItems) this.#collect(event);
        this.#close(event.host, this.#stepOf(event), event.ignored ? 'ignored' : event.status);
        break;
      case 'recap':
        // Readers take a file whose last record is a recap for a whole one.
        this.finish();
        this.keep({ type: 'recap', stats: Object.fromEntries(event.stats) });
    }
  }

  /** Records the steps that never got a result as interrupted. */
  finish(): void {
    for (const [host, step] of this.#open) {
      step.messages.unshift(INTERRUPTED);
      this.#close(host, step, 'interrupted');
    }
  }

  #begin({ host, task }: Subject): OpenStep {
    const step = { task, start: Date.now(), messages: [], diffs: [] };
    this.#open.set(host, step);
    return step;
  }

  /** Some results come without a start, such as those that a resumed run recalls. */
  #stepOf(subject: Subject): OpenStep {
    const step = this.#open.get(subject.host);
    return step?.task.id === subject.task.id ? step : this.#begin(subject);
  }

  #collect(event: ResultEvent): void {
    const { status, result, task } = event;
    const { diffs, messages } = this.#stepOf(event);
    if (status === 'changed') diffs.push(...diffLines(event, this.settings.get('DIFF_CONTEXT')));
    if (status === 'failed' || status === 'unreachable') messages.push(asJson(shownPart(result, task, 0), 2));
  }

  #close(host: string, { task, start, messages, diffs }: OpenStep, status: StepRecord['status']): void {
    const { title, origin } = task;
    const [message, diff] = [messages, diffs].map((lines) => lines.join('\n').slice(0, MAX_TEXT) || undefined);
    const place = origin ? `${origin.file.replace(`${this.settings.cwd}/`, '')}:${origin.line ?? 1}` : '';
    this.#open.delete(host);
    this.keep({
      type: 'step',
      play: this.#play,
      task: title,
      place,
      host,
      start,
      end: Date.now(),
      status,
      message,
      diff,
    });
  }
}

export function parseRecords(text: string, file: string): RunRecord[] {
  return text.split('\n').flatMap((line, index, lines) => {
    try {
      return line.trim() === '' ? [] : [JSON.parse(line)];
    } catch {
      // A full disk cuts the last line short.
      if (index > 0 && index === lines.length - 1) return [];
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
