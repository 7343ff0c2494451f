import type { Origin } from '../errors/origin.ts';
import { describeTask } from '../playbook/describe-task.ts';
import { entriesOf } from '../playbook/inherited.ts';
import { type Play, type Task, titleOf } from '../playbook/model.ts';
import type { PythonCallbacks, Subject } from '../python/callbacks.ts';
import type { HostEvent, ResultEvent, TaskInfo } from '../task/events.ts';
import { toDict, toValue } from '../values/data.ts';
import { truthy } from '../values/truth.ts';
import type { Dict, Value } from '../values/value.ts';
import type { Layer } from '../variables/layers.ts';
import type { RunEvent } from './events.ts';

type EventOf<Type> = Extract<RunEvent, { type: Type }>;

/** What an event is about, where callbacks are told more of it than the event holds. */
export type EventSource = Task | PlaySource;

interface PlaySource {
  readonly play: Play;
  readonly strategy: string;
  readonly vars: readonly Layer[];
}

/** What callbacks are told of the run as a whole. */
export interface RunFacts {
  readonly isCheckRun: boolean;
  readonly tags: { readonly only: readonly string[]; readonly skip: readonly string[] };
  readonly extraVars: Layer;
}

const RESULT_HOOKS = { ok: 'ok', changed: 'ok', skipped: 'skipped', failed: 'failed', unreachable: 'unreachable' };

/** Turns events into calls of the hooks that Ansible's callback plugins have. */
export class CallbackFeed {
  private readonly announced = new Set<number>();
  private folder = '';
  private plays = 0;

  constructor(
    private readonly callbacks: Pick<PythonCallbacks, 'call'>,
    private readonly facts: RunFacts,
  ) {}

  onEvent(event: RunEvent, source: EventSource | undefined): void {
    const { callbacks } = this;
    switch (event.type) {
      case 'playbook-start':
        return callbacks.call('v2_playbook_on_start', [['playbook', event.name, event.file]]);
      case 'play-start':
        return source && 'play' in source ? this.playStarted(event, source) : undefined;
      case 'no-hosts-matched':
      case 'no-hosts-remaining':
        return callbacks.call(`v2_playbook_on_${event.type.replaceAll('-', '_')}`, []);
      case 'task-start':
        return source && 'kind' in source ? this.taskStarted(event.task, source) : undefined;
      case 'notified':
        return source && 'kind' in source ? this.notified(source, event.host) : undefined;
      case 'recap':
        return this.finished(event);
      default:
        // What a resumed run replays was never announced.
        return 'task' in event && this.announced.has(event.task.id) ? this.onTaskEvent(event) : undefined;
    }
  }

  private onTaskEvent(event: Extract<RunEvent, { task: TaskInfo }>): void {
    const { callbacks } = this;
    const task = `task-${event.task.id}`;
    switch (event.type) {
      case 'host-start':
        return callbacks.call('v2_runner_on_start', [
          ['host', event.host],
          ['task', task],
        ]);
      case 'result':
        return this.report(`v2_runner_on_${RESULT_HOOKS[event.status]}`, event, event.result, event.ignored);
      case 'item-result': {
        const hook = event.status === 'unreachable' ? 'failed' : RESULT_HOOKS[event.status];
        return this.report(
          `v2_runner_item_on_${hook}`,
          event,
          new Map(event.result).set('_ansible_item_label', event.label),
        );
      }
      case 'retry': {
        const attempts = Number(event.result.get('attempts') ?? 1);
        const result = new Map(event.result).set('attempts', attempts).set('retries', attempts + event.retriesLeft);
        return callbacks.call('v2_runner_retry', [resultOf(event, result, 'failed')]);
      }
      case 'async': {
        const result = toDict({ ansible_job_id: event.jobId, started: 1, finished: event.state === 'polled' ? 0 : 1 });
        const hook = `v2_runner_on_async_${event.state === 'polled' ? 'poll' : event.state}`;
        return callbacks.call(hook, [resultOf(event, result, event.state)]);
      }
      case 'included': {
        for (const host of event.hosts)
          callbacks.call('v2_runner_on_ok', [['result', host, task, toDict({ changed: false }), 'ok']]);
        const variables = toDict({ _ansible_item_label: event.label });
        return callbacks.call('v2_playbook_on_include', [['included', event.what, task, [...event.hosts], variables]]);
      }
    }
  }

  private playStarted({ name, patterns }: EventOf<'play-start'>, { play, strategy, vars }: PlaySource): void {
    const { isCheckRun, tags, extraVars } = this.facts;
    const written = (keyword: 'check_mode' | 'serial'): Value[] =>
      entriesOf(keyword === 'serial' ? play.keywords : play.inherited.keywords, keyword).map(({ value }) => value);
    this.folder = play.folder;
    const fields = toDict({
      uuid: `play-${++this.plays}`,
      name,
      hosts: [...patterns],
      strategy,
      path: placeOf(play.origin),
      check_mode: written('check_mode').at(-1) ?? isCheckRun,
      serial: written('serial'),
      tags: [...play.tags],
      only_tags: [...tags.only],
      skip_tags: [...tags.skip],
      vars: valuesIn(...vars),
      extra_vars: valuesIn(extraVars),
    });
    this.callbacks.call('v2_playbook_on_play_start', [['play', fields]]);
  }

  private taskStarted(info: TaskInfo, task: Task): void {
    this.announced.add(info.id);
    const subject = this.taskOf(task, info);
    if (info.isHandler) this.callbacks.call('v2_playbook_on_handler_task_start', [subject]);
    else this.callbacks.call('v2_playbook_on_task_start', [subject], toDict({ is_conditional: false }));
  }

  private notified(handler: Task, host: string): void {
    const subject = this.taskOf(handler, { id: `at ${placeOf(handler.origin)}`, title: titleOf(handler) });
    this.callbacks.call('v2_playbook_on_notify', [subject, ['host', host]]);
  }

  private taskOf(task: Task, shown: { id: number | string; title: string }): Subject {
    const fields = describeTask(task, shown, this.folder);
    const keywords = fields.get('keywords');
    if (keywords instanceof Map && !keywords.has('check_mode')) keywords.set('check_mode', this.facts.isCheckRun);
    return ['task', fields];
  }

  private report(hook: string, event: ResultEvent, result: Dict, isIgnored = false): void {
    const subject = resultOf(event, result, event.status);
    const hasSucceeded = RESULT_HOOKS[event.status] === 'ok';
    if (hasSucceeded && event.diffMode && truthy(result.get('diff'))) this.callbacks.call('v2_on_file_diff', [subject]);
    this.callbacks.call(
      hook,
      [subject],
      hook === 'v2_runner_on_failed' ? toDict({ ignore_errors: isIgnored }) : undefined,
    );
  }

  private finished({ stats, customStats }: EventOf<'recap'>): void {
    const counts = new Map(Array.from(stats, ([host, each]) => [host, toValue({ ...each })]));
    this.callbacks.call('v2_playbook_on_stats', [['stats', counts, new Map(customStats)]]);
  }
}

/** With the keys that Ansible takes out of a result before its callbacks see it, and those that it adds. */
function resultOf({ task, host, delegate }: HostEvent, given: Dict, status: string): Subject {
  const result = new Map(given);
  for (const key of ['failed', 'skipped', ...(task.display === 'message' ? ['invocation'] : [])]) result.delete(key);
  if (!result.has('censored')) result.set('_ansible_no_log', false);
  if (delegate !== undefined) result.set('_ansible_delegated_vars', toDict({ ansible_host: delegate }));
  return ['result', host, `task-${task.id}`, result, status];
}

function valuesIn(...layers: readonly Layer[]): Dict {
  return new Map(layers.flatMap((layer) => Array.from(layer.keys(), (name) => [name, layer.get(name)?.value ?? null])));
}

function placeOf(origin: Origin | undefined): string {
  return origin ? `${origin.file}:${origin.line ?? 1}` : '';
}
