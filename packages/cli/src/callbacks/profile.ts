// ansible.posix's callbacks that time a run. A task's time lasts until the next one starts.
import { type Reporter, type Settings, strftime, type TaskInfo } from '@understudy/core';
import type { Output } from '../output.ts';
import { pathOf } from './host-results.ts';

interface Timing {
  readonly task: TaskInfo;
  seconds: number;
}

interface Profile {
  readonly title: string;
  readonly isSummaryOnly: boolean;
  /** Tasks with the same key are added up. */
  keyOf(task: TaskInfo): string;
  summarize(timings: ReadonlyMap<string, Timing>): void;
}

const WIDTH = 79;
const SECONDS_WIDTH = 9;

export function profileTasks(settings: Settings, output: Output): Reporter {
  const [order, limit] = [settings.get('PROFILE_TASKS_SORT_ORDER'), settings.get('PROFILE_TASKS_OUTPUT_LIMIT')];
  const sign = order === 'none' ? 0 : order === 'ascending' ? 1 : -1;
  return profile(output, {
    title: 'TASKS RECAP',
    isSummaryOnly: settings.get('PROFILE_TASKS_SUMMARY_ONLY'),
    keyOf: (task) => `${pathOf(task)} ${task.title}`,
    summarize(timings) {
      const sorted = [...timings.values()].sort((a, b) => sign * (a.seconds - b.seconds));
      const { columns } = output.screen;
      for (const { task, seconds } of sorted.slice(0, limit === 'all' ? undefined : Number(limit))) {
        output.line(row(task.title, seconds, columns));
        if (settings.get('DEFAULT_VERBOSITY') > 1) output.line(`${pathOf(task)} `.padEnd(columns, '-'));
      }
    },
  });
}

export function profileRoles(settings: Settings, output: Output): Reporter {
  return profile(output, {
    title: 'ROLES RECAP',
    isSummaryOnly: settings.get('PROFILE_ROLES_SUMMARY_ONLY'),
    keyOf: (task) => task.role ?? task.action,
    summarize(timings) {
      const sorted = [...timings].sort(([, a], [, b]) => b.seconds - a.seconds);
      const total = sorted.reduce((sum, [, { seconds }]) => sum + seconds, 0);
      for (const [name, { seconds }] of sorted) output.line(row(name, seconds, WIDTH));
      output.line(`${'~'.repeat(WIDTH)} \n${row('total', total, WIDTH)}`);
    },
  });
}

export function timer(output: Output): Reporter {
  const start = Date.now();
  return (event) => {
    if (event.type !== 'recap') return;
    const seconds = (Date.now() - start) / 1000;
    const [days, hours, minutes, rest] = [
      seconds / 86_400,
      (seconds / 3600) % 24,
      (seconds / 60) % 60,
      seconds % 60,
    ].map(Math.floor);
    output.banner('PLAYBOOK RECAP');
    output.line(`Playbook run took ${days} days, ${hours} hours, ${minutes} minutes, ${rest} seconds\n\r`);
  };
}

function profile(output: Output, { title, isSummaryOnly, keyOf, summarize }: Profile): Reporter {
  const timings = new Map<string, Timing>();
  const start = Date.now();
  let [last, current]: [number, Timing | undefined] = [start, undefined];
  /** Ends the current task's time, and gives the line that says so. */
  const lap = (): string => {
    const [now, before] = [Date.now(), last];
    last = now;
    if (current) current.seconds += (now - before) / 1000;
    const text = `${localTime(now)} (${clock(now - before)})       ${clock(now - start)} `;
    return `${text}${'*'.repeat(Math.max(3, WIDTH - text.length))} `;
  };
  return (event) => {
    if (event.type === 'task-start') {
      const line = lap();
      if (!isSummaryOnly) output.line(line);
      current = timings.get(keyOf(event.task)) ?? { task: event.task, seconds: 0 };
      timings.set(keyOf(event.task), current);
    } else if (event.type === 'recap') {
      output.banner(title);
      output.line(`${lap()}\n${'='.repeat(WIDTH)} `);
      current = undefined;
      summarize(timings);
    }
  };
}

function localTime(milliseconds: number): string {
  const offset = -new Date(milliseconds).getTimezoneOffset();
  return strftime('%A %d %B %Y  %H:%M:%S %z', { clock: new Date(milliseconds + offset * 60_000), offset });
}

/** As `H:MM:SS.mmm`. */
function clock(milliseconds: number): string {
  return `${Math.floor(milliseconds / 3_600_000)}:${new Date(milliseconds).toISOString().slice(14, 23)}`;
}

function row(name: string, seconds: number, width: number): string {
  return `${name} `.padEnd(width - SECONDS_WIDTH, '-') + ` ${seconds.toFixed(2)}s`.padStart(SECONDS_WIDTH, '-');
}
