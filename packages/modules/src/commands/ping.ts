import { defineModule, ModuleFailure } from '@understudy/core';

export default defineModule({
  name: 'ansible.builtin.ping',
  summary: 'Checks that the host can be logged in to, and answers.',
  parameters: {
    properties: { data: { type: 'string', default: 'pong', description: 'The answer. `crash` makes the task fail.' } },
  },
  returns: { ping: 'The value of `data`.' },
  supportsCheckMode: true,
  plan: 'reads',

  async run({ params: { data }, host }) {
    // Any question will do, and this one starts no process.
    await host.which('sh');
    if (data !== 'crash') return { ping: data };
    const result = { rc: 1, module_stdout: '', module_stderr: 'Exception: boom\n', exception: 'Exception: boom\n' };
    throw new ModuleFailure('MODULE FAILURE\nSee stdout/stderr for the exact error', result);
  },
});
