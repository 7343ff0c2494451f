import { randomUUID } from 'node:crypto';
import {
  type DataObject,
  type Dict,
  type HostEvent,
  type HostStats,
  isDict,
  type Recap,
  type RunEvent,
  type Status,
  type TaskInfo,
  toDict,
  type Value,
} from '@understudy/core';

type EventOf<Type> = Extract<RunEvent, { type: Type }>;

/** An event as ansible-runner and AWX know it. */
export interface JobEvent {
  readonly name: string;
  readonly uuid: string;
  readonly parent: string | undefined;
  readonly data: DataObject;
}

/** A playbook, play or task. The events within it carry its data. */
interface Scope {
  readonly uuid: string | undefined;
  readonly data: DataObject;
}

const OUTSIDE: Scope = { uuid: undefined, data: {} };

const ENDINGS: Readonly<Record<Status, string>> = {
  ok: 'ok',
  changed: 'ok',
  skipped: 'skipped',
  failed: 'failed',
  unreachable: 'unreachable',
};

/** Turns a run's events into job events. */
export class JobEvents {
  private playbook = OUTSIDE;
  private play = OUTSIDE;
  private readonly tasks = new Map<number, Scope>();
  /** When each host began each task that it is still at. */
  private readonly starts = new Map<string, Date>();

  /** The text of the run's event belongs to the last of these. */
  of(event: RunEvent): JobEvent[] {
    switch (event.type) {
      case 'playbook-start':
        return [this.playbookStarted(event.name)];
      case 'play-start':
        return [this.playStarted(event)];
      case 'no-hosts-matched':
      case 'no-hosts-remaining':
        return [within(this.play, `playbook_on_${event.type.replaceAll('-', '_')}`, {})];
      case 'task-start':
        return [this.taskStarted(event.task)];
      case 'host-start':
        this.starts.set(`${event.task.id} ${event.host}`, new Date());
        return [this.ofHost(event, 'runner_on_start', {})];
      case 'item-result': {
        const name = `runner_item_on_${event.status === 'unreachable' ? 'failed' : ENDINGS[event.status]}`;
        const res = cleaned(event.result).set('_ansible_item_label', event.label);
        return [...this.diffOf(event), this.ofHost(event, name, { res })];
      }
      case 'result':
        return [...this.diffOf(event), this.ended(event, event.status, event.result, event.ignored)];
      case 'retry':
        return [this.ofHost(event, 'runner_retry', { res: cleaned(event.result) })];
      case 'async':
        return [this.ofHost(event, `runner_on_async_${event.state.replace('polled', 'poll')}`, { jid: event.jobId })];
      case 'included':
        return this.included(event);
      case 'notified':
        return [within(this.play, 'playbook_on_notify', { host: event.host, handler: event.handler })];
      case 'warning':
        return [within(this.play, 'warning', { warning: true })];
      case 'deprecation':
        return [within(this.play, 'deprecated', { deprecated: true })];
      case 'recap':
        return [within(this.playbook, 'playbook_on_stats', statsOf(event))];
      default:
        return [];
    }
  }

  private playbookStarted(playbook: string): JobEvent {
    const uuid = randomUUID();
    this.playbook = { uuid, data: { playbook, playbook_uuid: uuid } };
    this.play = this.playbook;
    return opening(this.playbook, OUTSIDE, 'playbook_on_start', {});
  }

  private playStarted({ name, patterns }: EventOf<'play-start'>): JobEvent {
    const [uuid, pattern] = [randomUUID(), patterns.join(',')];
    this.play = { uuid, data: { ...this.playbook.data, play: name, play_uuid: uuid, play_pattern: pattern } };
    this.tasks.clear();
    return opening(this.play, this.playbook, 'playbook_on_play_start', { name, pattern });
  }

  private taskStarted({ id, title, role, action, module, origin, isHandler }: TaskInfo): JobEvent {
    const uuid = randomUUID();
    const data = {
      ...this.play.data,
      task: role && title.startsWith(`${role} : `) ? title.slice(`${role} : `.length) : title,
      task_uuid: uuid,
      task_action: action,
      resolved_action: module?.includes('.') ? module : null,
      task_args: '',
      task_path: origin && `${origin.file}:${origin.line ?? 1}`,
      role,
    };
    this.tasks.set(id, { uuid, data });
    return opening({ uuid, data }, this.play, 'playbook_on_task_start', { name: title, is_conditional: isHandler });
  }

  private ofHost({ task, host }: Pick<HostEvent, 'task' | 'host'>, name: string, data: DataObject): JobEvent {
    return within(this.tasks.get(task.id) ?? this.play, name, { host, ...data });
  }

  private ended(step: Pick<HostEvent, 'task' | 'host'>, status: Status, result: Dict, ignored: boolean): JobEvent {
    const [key, end] = [`${step.task.id} ${step.host}`, new Date()];
    const start = this.starts.get(key) ?? end;
    this.starts.delete(key);
    return this.ofHost(step, `runner_on_${ENDINGS[status]}`, {
      remote_addr: step.host,
      res: status === 'skipped' ? undefined : cleaned(result),
      ignore_errors: status === 'failed' ? ignored || null : undefined,
      start: timestamp(start),
      end: timestamp(end),
      duration: (end.getTime() - start.getTime()) / 1000,
      event_loop: null,
    });
  }

  private diffOf(event: EventOf<'result' | 'item-result'>): JobEvent[] {
    const { result, status } = event;
    const isShown = status === 'changed' && event.diffMode && result.has('diff');
    return isShown ? [this.ofHost(event, 'runner_on_file_diff', { diff: result.get('diff') })] : [];
  }

  /** An include has no result of its own in the run, but it has one here: once for each host. */
  private included({ task, hosts, what }: EventOf<'included'>): JobEvent[] {
    const results = hosts
      .filter((host) => this.starts.has(`${task.id} ${host}`))
      .map((host) => this.ended({ task, host }, 'ok', toDict({ changed: false, include: what }), false));
    return [...results, within(this.tasks.get(task.id) ?? this.play, 'playbook_on_include', { included_file: what })];
  }
}

function within(scope: Scope, name: string, data: DataObject): JobEvent {
  return { name, uuid: randomUUID(), parent: scope.uuid, data: { ...scope.data, ...data } };
}

/** The event that begins a scope has the scope's own id. */
function opening(scope: Scope, parent: Scope, name: string, data: DataObject): JobEvent {
  return { name, uuid: scope.uuid ?? randomUUID(), parent: parent.uuid, data: { ...scope.data, ...data } };
}

/** A result without what the event's name already says. */
function cleaned(result: Dict, dropped: readonly Value[] = ['failed', 'skipped']): Dict {
  const kept = new Map([...result].filter(([key]) => !dropped.includes(key)));
  const items = kept.get('results');
  if (Array.isArray(items))
    kept.set(
      'results',
      items.map((item) => (isDict(item) ? cleaned(item, []) : item)),
    );
  return kept;
}

function statsOf({ stats, customStats }: Recap): DataObject {
  const counts = (name: keyof HostStats): Dict =>
    new Map([...stats].flatMap(([host, each]) => (each[name] > 0 ? [[host, each[name]]] : [])));
  return {
    changed: counts('changed'),
    dark: counts('unreachable'),
    failures: counts('failed'),
    ignored: counts('ignored'),
    ok: counts('ok'),
    processed: new Map([...stats.keys()].map((host) => [host, 1])),
    rescued: counts('rescued'),
    skipped: counts('skipped'),
    artifact_data: customStats.get('_run') ?? {},
  };
}

/** UTC as Python writes it: with microseconds, and no zone. */
export function timestamp(time: Date): string {
  return time.toISOString().replace('Z', '000');
}
