import { type ResultEvent, type RunEvent, type Settings, toStr } from '@understudy/core';
import type { Output } from '../output.ts';
import { showDiff } from './diff.ts';
import { showMessage } from './messages.ts';
import { asJson, COLOURS, shownPart } from './results.ts';

const CAPTIONS = {
  ok: 'SUCCESS',
  changed: 'CHANGED',
  failed: 'FAILED',
  unreachable: 'UNREACHABLE',
  skipped: 'SKIPPED',
};

/** Prints only each host's result, as the `ansible` command does. */
export function minimalReporter(settings: Settings, output: Output, onOneLine: boolean): (event: RunEvent) => void {
  return (event) => {
    if (event.type !== 'result') return showMessage(event, settings, output);
    showDiff(event, settings.get('DIFF_CONTEXT'), output);
    output.line(resultLine(event, settings.get('DEFAULT_VERBOSITY'), onOneLine), COLOURS[event.status]);
  };
}

function resultLine({ host, status, result, task }: ResultEvent, verbosity: number, onOneLine: boolean): string {
  const lead = `${host} | ${CAPTIONS[status]}`;
  const text = (key: string): string => toStr(result.get(key) ?? '');
  if (status === 'skipped') return lead;
  if (status === 'unreachable' && onOneLine) return `${lead}!: ${text('msg')}`;
  if (status !== 'unreachable' && task.display === 'output' && !result.has('ansible_job_id')) {
    const head = `${lead} | rc=${toStr(result.get('rc') ?? -1)}`;
    if (!onOneLine) return `${head} >>\n${text('stdout')}${text('stderr')}${text('msg')}`.replace(/\n$/, '');
    const flat = (key: string): string => text(key).replaceAll('\n', '\\n').replaceAll('\r', '\\r');
    return `${head} | (stdout) ${flat('stdout')}${text('stderr') ? ` (stderr) ${flat('stderr')}` : ''}`;
  }
  const shown = shownPart(result, task, verbosity);
  const json = onOneLine ? asJson(shown, 0).replaceAll('\n', '') : asJson(shown, 4);
  return `${lead}${status === 'failed' || status === 'unreachable' ? '!' : ''} => ${json}`;
}
