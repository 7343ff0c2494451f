import { randomUUID } from 'node:crypto';
import {
  type DataObject,
  type Dict,
  type Recap,
  type Reporter,
  type RunEvent,
  type Settings,
  type TaskInfo,
  toJson,
  toValue,
} from '@understudy/core';
import type { Output } from '../output.ts';
import { type HostResult, hostResultsIn, pathOf } from './host-results.ts';

type Heading = {
  readonly name: string;
  readonly id: string;
  readonly path: string;
  readonly duration: Record<string, string>;
};
type TaskRecord = { readonly task: Heading; readonly hosts: Map<string, Dict> };
type PlayRecord = { readonly play: Heading; readonly tasks: TaskRecord[] };

/** ansible.posix's `json`, which prints one document, and its `jsonl`, which prints a line for each event. */
export function json(settings: Settings, output: Output, prints: 'at the end' | 'as it goes'): Reporter {
  const isWhole = prints === 'at the end';
  const indent = (settings.get('JSON_INDENT') ?? (isWhole ? 4 : 0)) || undefined;
  const separators = isWhole ? undefined : ([',', ':'] as const);
  const print = (data: DataObject): void =>
    output.line(toJson(toValue(data), { indent, separators, sortKeys: true, lenient: true }));
  const announce = (_event: string, data: DataObject): void =>
    isWhole ? undefined : print({ ...data, _event, _timestamp: now() });
  const document = new Document(announce);
  return (event) => {
    document.onEvent(event);
    if (event.type !== 'recap') return;
    const totals = totalsOf(event, settings.get('SHOW_CUSTOM_STATS'));
    if (isWhole) print({ ...totals, plays: document.plays });
    else announce('v2_playbook_on_stats', totals);
  };
}

class Document {
  readonly plays: PlayRecord[] = [];
  /** By the task's id and, where hosts do not keep in step, the host's name. */
  private readonly tasks = new Map<string, TaskRecord>();
  private inLockstep = true;

  constructor(private readonly announce: (hook: string, data: DataObject) => void) {}

  onEvent(event: RunEvent): void {
    if (event.type === 'play-start') {
      const record = { play: headingOf(event.name, pathOf(event)), tasks: [] };
      this.inLockstep = event.inLockstep;
      this.plays.push(record);
      this.announce('v2_playbook_on_play_start', record);
    } else if (event.type === 'task-start' && this.inLockstep)
      this.start(`v2_playbook_on_${event.task.isHandler ? 'handler_' : ''}task_start`, event.task);
    else if (event.type === 'host-start' && !this.inLockstep) this.start('v2_runner_on_start', event.task, event.host);
    for (const each of hostResultsIn(event)) this.finish(each);
  }

  private start(hook: string, task: TaskInfo, host = ''): void {
    const record = { task: headingOf(task.title, pathOf(task)), hosts: new Map() };
    this.tasks.set(`${task.id} ${host}`, record);
    this.plays.at(-1)?.tasks.push(record);
    this.announce(hook, record);
  }

  private finish({ task, host, status, result }: HostResult): void {
    const record = this.tasks.get(`${task.id} ${this.inLockstep ? '' : host}`);
    if (!record) return;
    const shown = new Map(result).set('action', task.action);
    if (status === 'failed' || status === 'skipped') shown.set(status, true);
    record.hosts.set(host, shown);
    for (const heading of [record.task, this.plays.at(-1)?.play]) if (heading) heading.duration.end = now();
    this.announce(`v2_runner_on_${status === 'changed' ? 'ok' : status}`, {
      task: record.task,
      hosts: { [host]: shown },
    });
  }
}

function headingOf(name: string, path: string): Heading {
  return { name, path, id: randomUUID(), duration: { start: now() } };
}

/** With Python's six digits after the second. */
function now(): string {
  return new Date().toISOString().replace('Z', '000Z');
}

function totalsOf({ stats, customStats }: Recap, showsCustom: boolean): DataObject {
  const { _run = {}, ...ofHosts } = showsCustom ? Object.fromEntries(customStats) : {};
  const counts = Array.from(stats, ([host, { failed, ...others }]) => [host, { ...others, failures: failed }]);
  return { stats: Object.fromEntries(counts), custom_stats: ofHosts, global_custom_stats: _run };
}
