import { type Dict, isDict, type RunEvent, type Status, type TaskInfo, toDict, type Value } from '@understudy/core';

/** What a task came to on one host, as Ansible gives it to callbacks. */
export interface HostResult {
  readonly task: TaskInfo;
  readonly host: string;
  readonly status: Status;
  readonly ignored: boolean;
  readonly result: Dict;
}

/** An include, too, has a result for each of its hosts. */
export function hostResultsIn(event: RunEvent): HostResult[] {
  if (event.type === 'result') return [{ ...event, result: without(event.result, 'failed', 'skipped') }];
  if (event.type !== 'included') return [];
  const { task } = event;
  const args = task.args ?? new Map();
  const file = args.get('_raw_params') ?? args.get('file');
  const result = toDict({ changed: false, include: file, include_args: without(args, '_raw_params', 'file') });
  return event.hosts.map((host) => ({ task, host, status: 'ok', ignored: false, result }));
}

export function without(dict: Dict, ...keys: readonly Value[]): Dict {
  return new Map([...dict].filter(([key]) => !keys.includes(key)));
}

/** A result as callbacks write it down. */
export function recordedPart(result: Dict): Value {
  return withoutInternalKeys(without(result, 'invocation', 'diff', 'exception'));
}

function withoutInternalKeys(value: Value): Value {
  if (Array.isArray(value)) return value.map(withoutInternalKeys);
  if (!isDict(value)) return value;
  const members = [...value].filter(([key]) => !String(key).startsWith('_ansible_'));
  return new Map(members.map(([key, member]) => [key, withoutInternalKeys(member)]));
}

/** As `FILE:LINE`. */
export function pathOf({ origin }: { readonly origin?: TaskInfo['origin'] }): string {
  return origin ? `${origin.file}:${origin.line ?? 1}` : '';
}
