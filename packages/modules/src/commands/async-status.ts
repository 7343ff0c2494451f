import { defineModule, evenInCheckMode, JobFile } from '@understudy/core';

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
  plan: 'never',

  async run({ params, host, controller }) {
    const job = await JobFile.of(host, controller, params.jid);
    if (params.mode === 'status' || !(await host.stat(job.path))) return job.status(host);
    await evenInCheckMode(host).remove(job.path);
    return { stdout: '', stderr: '', ansible_job_id: job.id, started: 0, finished: 0, erased: job.path };
  },
});
