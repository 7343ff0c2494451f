import { type Dict, decodeText, defineModule, fromJson, isDict, ModuleFailure, toDict } from '@understudy/core';
import { jobFolder } from './command/job.ts';

const NO_OUTPUT = { stdout: '', stderr: '' };

export default defineModule({
  name: 'ansible.builtin.async_status',
  summary: 'Reports on a job that `async` started, or removes its record.',
  parameters: {
    properties: {
      jid: { type: 'string', description: 'The `ansible_job_id` of the job.' },
      mode: { type: 'string', enum: ['status', 'cleanup'], default: 'status', description: 'What to do.' },
    },
    required: ['jid'],
  },
  returns: {
    ansible_job_id: 'The id of the job.',
    started: '1 once it has started.',
    finished: '1 once it has ended. The result then also holds all that the job returned.',
    results_file: 'Its record on the host.',
    erased: 'The record that `cleanup` removed.',
  },
  supportsCheckMode: true,

  async run(context) {
    const { params, host } = context;
    const file = `${await jobFolder(context)}/${params.jid}`;
    const job = { ...NO_OUTPUT, ansible_job_id: params.jid, started: 1, finished: 1, results_file: file };
    const content = await host.readFile(file);
    if (content === undefined) throw new ModuleFailure('could not find job', job);
    if (params.mode === 'cleanup') {
      await host.remove(file);
      return { ...NO_OUTPUT, ansible_job_id: params.jid, started: 0, finished: 0, erased: file };
    }
    const text = decodeText(content);
    const record = parseRecord(text);
    if (text !== '' && !record) throw new ModuleFailure(`Could not parse job output: ${text}`, job);
    if (!record || record.has('started')) return { ...job, finished: 0 };
    return new Map([...toDict(job), ...record]);
  },
});

function parseRecord(text: string): Dict | undefined {
  try {
    const record = fromJson(text);
    return isDict(record) ? record : undefined;
  } catch {
    return undefined;
  }
}
