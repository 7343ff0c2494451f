import { closeSync, openSync, writeFileSync } from 'node:fs';
import { messageOf, type RunEvent, type Settings, UnderstudyError } from '@understudy/core';
import type { Output } from '../output.ts';
import type { RunRecord } from '../report/records.ts';
import { otherStdoutCallback } from './choose.ts';
import { LiveView } from './live.ts';
import { showMessage } from './messages.ts';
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
  if (eventsFile !== undefined) watchers.push(await eventsWriter(eventsFile, settings, output));
  if (reportFile !== undefined) watchers.push(await reportWriter(reportFile, settings, output));
  const isWatchedByPerson = output.isTerminal && !isUnderRunner(settings) && !otherStdoutCallback(settings);
  if (isWatchedByPerson && settings.get('UNDERSTUDY_LIVE') && settings.environment.TERM !== 'dumb') {
    const view = new LiveView(output);
    watchers.push({ onEvent: view.onEvent, readsOutput: true, finish: () => view.stop() });
  }
  return watchers;
}

async function eventsWriter(file: string, settings: Settings, output: Output): Promise<Watcher> {
  const { Recorder } = await import('../report/records.ts');
  const descriptor = create(file);
  const attempt = warningOnFailure(file, settings, output);
  const recorder = new Recorder(settings, (record) =>
    attempt(() => writeFileSync(descriptor, `${JSON.stringify(record)}\n`)),
  );
  return {
    onEvent: (event) => recorder.onEvent(event),
    finish() {
      recorder.finish();
      attempt(() => closeSync(descriptor));
    },
  };
}

async function reportWriter(file: string, settings: Settings, output: Output): Promise<Watcher> {
  const [{ Recorder }, { writeReport }] = await Promise.all([
    import('../report/records.ts'),
    import('../report/html.ts'),
  ]);
  closeSync(create(file));
  const attempt = warningOnFailure(file, settings, output);
  const records: RunRecord[] = [];
  const recorder = new Recorder(settings, (record) => records.push(record));
  return {
    onEvent: (event) => recorder.onEvent(event),
    finish() {
      recorder.finish();
      attempt(() => writeReport(file, [records]));
    },
  };
}

/** Makes writes to a file until one fails, which is a warning: a full disk here is no reason to leave hosts half done. */
function warningOnFailure(file: string, settings: Settings, output: Output): (write: () => void) => void {
  let hasFailed = false;
  return (write) => {
    try {
      if (!hasFailed) write();
    } catch (error) {
      hasFailed = true;
      showMessage(
        { type: 'warning', text: `Cannot write ${file}, so it is incomplete: ${messageOf(error)}` },
        settings,
        output,
      );
    }
  };
}

/** Before the run, so that a wrong path is not found only after it. */
function create(file: string): number {
  try {
    return openSync(file, 'w', 0o600);
  } catch (error) {
    throw new UnderstudyError('usage', `Cannot write ${file}: ${messageOf(error)}`);
  }
}
