import { type Dict, dumpYaml, isDict, type Status, type TaskInfo, toJson, type Value } from '@understudy/core';
import type { Colour } from '../output.ts';

export const COLOURS: Readonly<Record<Status, Colour>> = {
  ok: 'green',
  changed: 'yellow',
  skipped: 'cyan',
  failed: 'red',
  unreachable: 'redBright',
};

const NEVER_SHOWN = ['failed', 'skipped', 'warnings', 'deprecations'];
const SHOWN_FROM_VVV = ['diff', 'invocation', 'exception'];
const NOT_SHOWN_FOR_MESSAGE = ['changed', 'skip_reason'];

/** A result without the keys that Ansible keeps out of sight. */
export function shownPart(result: Dict, task: TaskInfo, verbosity: number): Dict {
  const isMessage = task.display === 'message';
  if (isMessage && result.has('msg')) return new Map([['msg', result.get('msg') ?? null]]);
  const hidden = [
    ...NEVER_SHOWN,
    ...(verbosity < 3 ? SHOWN_FROM_VVV : []),
    ...(isMessage ? NOT_SHOWN_FOR_MESSAGE : []),
  ];
  const shown: Dict = new Map();
  for (const [key, value] of result) {
    if (typeof key === 'string' && (hidden.includes(key) || key.startsWith('_ansible_'))) continue;
    shown.set(
      key,
      key === 'results' && Array.isArray(value)
        ? value.map((item) => (isDict(item) ? shownPart(item, task, verbosity) : item))
        : value,
    );
  }
  return shown;
}

export function asJson(value: Value, indent?: number): string {
  try {
    return toJson(value, { indent, sortKeys: true, ensureAscii: false, lenient: true });
  } catch {
    // Keys of several types have no order.
    return toJson(value, { indent, ensureAscii: false, lenient: true });
  }
}

/** The `_lines` twins only repeat what is already shown as a block. */
export function asYaml(result: Dict): string {
  const shown = new Map([...result].filter(([key]) => key !== 'stdout_lines' && key !== 'stderr_lines'));
  return `\n${dumpYaml(shown, { indent: 4 }).trimEnd().replace(/^/gm, '    ')}`;
}
