import { randomInt } from 'node:crypto';
import type { Host } from '../connection/host.ts';
import { toDict } from '../values/data.ts';
import { fromJson, toJson } from '../values/json.ts';
import { toStr } from '../values/repr.ts';
import { decodeText } from '../values/text.ts';
import { type Dict, isDict } from '../values/value.ts';
import type { Controller } from './controller.ts';
import { evenInCheckMode } from './watch-changes.ts';

/** What decides the folder of job files. */
type JobSettings = Pick<Controller, 'variable' | 'environment'>;

/** The record of an `async` job on its host, in Ansible's format: first that it has started, then its result. */
export class JobFile {
  readonly path: string;

  private constructor(
    readonly folder: string,
    readonly id: string,
  ) {
    this.path = `${folder}/${id}`;
  }

  /** Without an id, it is for a new job. Nothing is read or written yet. */
  static async of(
    host: Host,
    settings: JobSettings,
    id = `j${randomInt(1e11, 1e12)}.${process.pid}`,
  ): Promise<JobFile> {
    const given = (await settings.variable('ansible_async_dir')) ?? settings.environment.ANSIBLE_ASYNC_DIR;
    const folder = await host.expandPath(given ? toStr(given) : '~/.ansible_async');
    return new JobFile(folder.replace(/\/+$/, ''), id);
  }

  /** Records that the job has started or, given a result, that it has ended. A job in check mode has a record too. */
  async write(host: Host, result = toDict({ started: 1, finished: 0, ansible_job_id: this.id })): Promise<void> {
    await Promise.all([
      evenInCheckMode(host).makeDirectory(this.folder, { parents: true }),
      evenInCheckMode(host).writeFile(this.path, toJson(result), { mode: 0o600 }),
    ]);
  }

  /** The result of a task that does not wait for its job. */
  started(): Dict {
    return this.report({ changed: true, failed: 0, finished: 0 });
  }

  /** How the job stands, with its result once it has ended. */
  async status(host: Host): Promise<Dict> {
    const content = await host.readFile(this.path);
    if (content === undefined) return this.ended(toDict({ failed: true, msg: 'could not find job' }));
    const text = decodeText(content);
    const record = parseRecord(text);
    if (text === '' || record?.has('started')) return this.report({ stdout: '', stderr: '', finished: 0 });
    return this.ended(record ?? toDict({ failed: true, msg: `Could not parse job output: ${text}` }));
  }

  /** A module's result as the result of this job. */
  ended(result: Dict): Dict {
    return new Map([...this.report({ stdout: '', stderr: '', finished: 1 }), ...result]);
  }

  private report(state: Record<string, string | number | boolean>): Dict {
    return toDict({ ...state, started: 1, ansible_job_id: this.id, results_file: this.path });
  }
}

function parseRecord(text: string): Dict | undefined {
  try {
    const record = fromJson(text);
    return isDict(record) ? record : undefined;
  } catch {
    return undefined;
  }
}
