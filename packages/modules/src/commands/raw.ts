import { defineModule } from '@understudy/core';
import { resultOf } from './command/results.ts';

export default defineModule({
  name: 'ansible.builtin.raw',
  summary: 'Gives text to the login shell, in a session of its own.',
  notes: ['Over SSH the command has a terminal, so its lines end in `\\r\\n` and its errors are part of `stdout`.'],
  parameters: {
    properties: {
      _raw_params: { type: 'string', description: 'The command.' },
      executable: { type: 'string', description: 'The shell to use in place of the login shell.' },
    },
    required: ['_raw_params'],
  },
  returns: { rc: 'The exit code.', stdout: 'The output.', stderr: 'The error output.' },
  display: 'output',
  supportsAsync: false,

  async run({ params, controller }) {
    return resultOf(await controller.raw(params._raw_params, { executable: params.executable || undefined }));
  },
});
