import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type DataObject, type RunEvent, type Settings, toDict, toJson } from '@understudy/core';
import type { Output } from '../output.ts';
import { type JobEvent, JobEvents, timestamp } from './job-events.ts';

type Environment = Settings['environment'];

const FAILURES = ['runner_on_failed', 'runner_item_on_failed', 'runner_on_async_failed'];
const LARGEST_RESULT = 700_000;

/** ansible-runner names its own callback plugin, whose work Understudy then does. */
export function isUnderRunner(settings: Settings): boolean {
  return settings.get('DEFAULT_STDOUT_CALLBACK') === 'awx_display';
}

/**
 * Reports to ansible-runner, which reads the output. An event's text lies between two markers, and the first
 * of them names a file that holds the event's data. Text outside any markers becomes `verbose` events.
 */
export function runnerReporter(
  show: (event: RunEvent) => void,
  { environment }: Settings,
  output: Output,
): (event: RunEvent) => void {
  const folder = environment.AWX_ISOLATED_DATA_DIR && join(environment.AWX_ISOLATED_DATA_DIR, 'job_events');
  if (!folder) return show;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const jobEvents = new JobEvents();
  return (event) => {
    const reported = jobEvents.of(event);
    if (reported.length === 0) show(event);
    for (const jobEvent of reported) {
      const { uuid } = jobEvent;
      writeFileSync(join(folder, `${uuid}-partial.json`), toJson(toDict(fileContent(jobEvent, environment))), {
        mode: 0o600,
      });
      output.raw(marker({ uuid }));
      if (jobEvent === reported.at(-1)) show(event);
      output.raw(marker({}));
    }
  };
}

/** Base64 that a terminal would not show: the cursor goes back over each piece, and the line is then erased. */
function marker(data: object): string {
  const pieces =
    Buffer.from(JSON.stringify(data))
      .toString('base64')
      .match(/.{1,78}/g) ?? [];
  return `\x1b[K${pieces.map((piece) => `${piece}\x1b[${piece.length}D`).join('')}\x1b[K`;
}

function fileContent({ name, uuid, parent, data }: JobEvent, environment: Environment): DataObject {
  const id = (variable: string): number | undefined => Number(environment[variable]) || undefined;
  return {
    event: name,
    uuid,
    parent_uuid: parent,
    pid: process.pid,
    created: timestamp(new Date()),
    job_id: id('JOB_ID'),
    ad_hoc_command_id: id('AD_HOC_COMMAND_ID'),
    project_update_id: id('PROJECT_UPDATE_ID'),
    event_data: wantedData(name, { ...data, uuid }, environment),
  };
}

function wantedData(name: string, data: DataObject, environment: Environment): DataObject {
  const isOn = (variable: string): boolean => environment[variable]?.toLowerCase() === 'true';
  if (isOn('RUNNER_OMIT_EVENTS') || (isOn('RUNNER_ONLY_FAILED_EVENTS') && !FAILURES.includes(name))) return {};
  const limit = Number(environment.MAX_EVENT_RES) || LARGEST_RESULT;
  return data.res && toJson(toDict({ res: data.res })).length > limit ? { ...data, res: {} } : data;
}
