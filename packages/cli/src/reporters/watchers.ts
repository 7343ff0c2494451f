import { closeSync, openSync, writeFileSync } from 'node:fs';
import { messageOf, type RunEvent, type Settings, UnderstudyError } from '@understudy/core';
import type { Output } from '../output.ts';
import type { RunRecord } from '../report/records.ts';
import { LiveView } from './live.ts';
import { isUnderRunner } from './runner.ts';
import { streamReporter } from './stream.ts';

/** Something that follows a run beside the main reporter. */
export interface Watcher {
  onEvent(event: RunEvent): void;
  /** It needs the output of running commands. */
  readonly readsOutput?: boolean;
  /** Called however the run ends. */
  finish?(): void;
}

export interface Wishes {
  readonly stream: boolean;
  readonly eventsFile: string | undefined;
  readonly reportFile: string | undefined;
}

export async function startWatchers(
  { stream, eventsFile, reportFile }: Wishes,
  settings: Settings,
  output: Output,
): Promise<Watcher[]> {
  const watchers: Watcher[] = [];
  if (stream) watchers.push({ onEvent: streamReporter(output), readsOutput: true });
  if (eventsFile !== undefined) watchers.push(await eventsWriter(eventsFile, settings));
  if (reportFile !== undefined) watchers.push(await reportWriter(reportFile, settings));
  const isWatchedByPerson = output.isTerminal && !isUnderRunner(settings);
  if (isWatchedByPerson && settings.get('UNDERSTUDY_LIVE') && settings.environment.TERM !== 'dumb') {
    const view = new LiveView(output);
    watchers.push({ onEvent: view.onEvent, readsOutput: true, finish: () => view.stop() });
  }
  return watchers;
}

async function eventsWriter(file: string, settings: Settings): Promise<Watcher> {
  const { recorder } = await import('../report/records.ts');
  const descriptor = create(file);
  return {
    onEvent: recorder(settings, (record) => writeFileSync(descriptor, `${JSON.stringify(record)}\n`)),
    finish: () => closeSync(descriptor),
  };
}

async function reportWriter(file: string, settings: Settings): Promise<Watcher> {
  const [{ recorder }, { writeReport }] = await Promise.all([
    import('../report/records.ts'),
    import('../report/html.ts'),
  ]);
  const records: RunRecord[] = [];
  closeSync(create(file));
  return { onEvent: recorder(settings, (record) => records.push(record)), finish: () => writeReport(file, [records]) };
}

/** Before the run, so that a wrong path is not found only after it. */
function create(file: string): number {
  try {
    return openSync(file, 'w', 0o600);
  } catch (error) {
    throw new UnderstudyError('usage', `Cannot write ${file}: ${messageOf(error)}`);
  }
}
