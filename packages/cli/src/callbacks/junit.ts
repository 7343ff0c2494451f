import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join, parse, relative } from 'node:path';
import { type Dict, type Reporter, type Settings, type TaskInfo, toStr, type Value } from '@understudy/core';
import { asJson } from '../reporters/results.ts';
import { type HostResult, hostResultsIn, pathOf, recordedPart } from './host-results.ts';

const KINDS = ['error', 'failure', 'skipped'] as const;

/** What a test case has in it: an element of JUnit's XML. */
interface Verdict {
  readonly kind: (typeof KINDS)[number] | 'system-out';
  readonly text: string;
  readonly message?: string;
}

interface TestCase extends Verdict {
  readonly classname: string;
  readonly name: string;
  readonly time: number;
}

/** Writes each playbook's results to a file as JUnit's XML, with a test case for each task on each host. */
export function junit(settings: Settings): Reporter {
  let [playbook, play, cases]: [string, string, TestCase[]] = ['', '', []];
  const starts = new Map<number, number>();
  const add = (task: TaskInfo, host: string, verdict: Verdict): void => {
    const isWanted = task.title.startsWith(settings.get('JUNIT_TEST_CASE_PREFIX')) || verdict.message !== undefined;
    const isSetup = /^ansible\.builtin\.(setup|gather_facts)$/.test(task.module ?? '');
    if (!isWanted || (isSetup && !settings.get('JUNIT_INCLUDE_SETUP_TASKS_IN_REPORT'))) return;
    const time = (Date.now() - (starts.get(task.id) ?? Date.now())) / 1000;
    cases.push({
      ...verdict,
      classname: classOf(task, settings),
      name: `[${host}] ${play}: ${nameOf(task, settings)}`,
      time,
    });
  };
  return (event) => {
    if (event.type === 'playbook-start') [playbook, cases] = [parse(event.file).name, []];
    else if (event.type === 'play-start') play = event.name;
    else if (event.type === 'task-start' && !starts.has(event.task.id)) starts.set(event.task.id, Date.now());
    else if (event.type === 'recap') write(settings.get('JUNIT_OUTPUT_DIR'), playbook, cases);
    for (const each of hostResultsIn(event))
      if (each.status !== 'unreachable') add(each.task, each.host, verdictOf(each, settings));
    if (event.type === 'included')
      add(event.task, 'include', {
        kind: 'system-out',
        text: `${event.what} (args={} vars={}): [${event.hosts.join(', ')}]`,
      });
  };
}

function nameOf({ title, args, module }: TaskInfo, settings: Settings): string {
  const isHidden = settings.get('JUNIT_HIDE_TASK_ARGUMENTS') || settings.get('DEFAULT_NO_LOG');
  const nameOfKey = (key: Value): string => (module === 'include_tasks' && key === 'file' ? '_raw_params' : toStr(key));
  const pairs = Array.from(isHidden ? [] : (args ?? []), ([key, value]) => `${nameOfKey(key)}=${toStr(value)}`);
  return pairs.length > 0 ? `${title} ${pairs.join(', ')}` : title;
}

function classOf(task: TaskInfo, settings: Settings): string {
  const [base, outside] = [settings.get('JUNIT_TASK_RELATIVE_PATH'), settings.get('JUNIT_REPLACE_OUT_OF_TREE_PATH')];
  const path = base && task.origin ? relative(base, pathOf(task)) : pathOf(task);
  const placed = outside !== undefined && path.startsWith('../') ? outside + basename(path) : path;
  return settings.get('JUNIT_TASK_CLASS') ? placed.replace(/\.yml:\d+$/, '') : placed;
}

/** Words in a task's name can say that it is meant to fail. */
function countsAsFailed({ task, status, ignored }: HostResult, settings: Settings): boolean {
  const hasFailed =
    status === 'failed'
      ? !ignored || settings.get('JUNIT_FAIL_ON_IGNORE')
      : status === 'changed' && settings.get('JUNIT_FAIL_ON_CHANGE');
  if (hasFailed && task.title.includes('EXPECTED FAILURE')) return false;
  return task.title.includes('TOGGLE RESULT') ? !hasFailed : hasFailed;
}

function verdictOf(outcome: HostResult, settings: Settings): Verdict {
  const { status, result } = outcome;
  if (status === 'skipped') return { kind: 'skipped', text: toStr(result.get('skip_reason') ?? 'skipped') };
  if (!countsAsFailed(outcome, settings)) return { kind: 'system-out', text: dump(result) };
  const exception = result.get('exception');
  if (typeof exception === 'string')
    return { kind: 'error', text: exception, message: exception.trim().split('\n').at(-1) ?? '' };
  return {
    kind: 'failure',
    text: dump(result),
    message: toStr(result.get('msg') ?? `rc=${toStr(result.get('rc') ?? 0)}`),
  };
}

function dump(result: Dict): string {
  return asJson(recordedPart(result), result.has('_ansible_verbose_always') ? 4 : 0);
}

function write(folder: string, name: string, cases: readonly TestCase[]): void {
  const [errors, failures, skipped] = KINDS.map((kind) => cases.filter((each) => each.kind === kind).length);
  const [tests, time] = [cases.length, cases.reduce((sum, each) => sum + each.time, 0).toFixed(3)];
  const lines = [
    '<?xml version="1.0" ?>',
    opening('testsuites', { disabled: 0, errors, failures, tests, time }),
    `\t${opening('testsuite', { disabled: 0, errors, failures, name, skipped, tests, time })}`,
    ...cases.flatMap(({ classname, name, time, kind, message, text }) => [
      `\t\t${opening('testcase', { classname, name, time })}`,
      `\t\t\t${opening(kind, message === undefined ? {} : { message, type: kind })}${escaped(text)}</${kind}>`,
      '\t\t</testcase>',
    ]),
    '\t</testsuite>\n</testsuites>\n',
  ];
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${name}-${Date.now() / 1000}.xml`), lines.join('\n'));
}

function opening(element: string, attributes: Readonly<Record<string, string | number | undefined>>): string {
  return `<${element}${Object.entries(attributes)
    .map(([name, value]) => ` ${name}="${escaped(String(value))}"`)
    .join('')}>`;
}

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** XML has no way to write most control characters. */
function escaped(text: string): string {
  return text.replace(/[&<>"\x00-\x08\x0b\x0c\x0e-\x1f]/g, (character) => ENTITIES[character] ?? '\ufffd');
}
