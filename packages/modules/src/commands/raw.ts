import { defineModule } from '@understudy/core';
import { resultOf } from './command/results.ts';

const UNUSED = { description: 'Taken out of the command and not used, as in Ansible.' } as const;

export default defineModule({
  name: 'ansible.builtin.raw',
  summary: 'Gives text to the login shell, in a session of its own.',
  notes: ['Over SSH the command has a terminal, so its lines end in `\\r\\n` and its errors are part of `stdout`.'],
  parameters: {
    properties: {
      _raw_params: { type: 'string', description: 'The command.' },
      executable: { type: 'string', description: 'The shell to use in place of the login shell.' },
      chdir: UNUSED,
      creates: UNUSED,
      removes: UNUSED,
      stdin: UNUSED,
      stdin_add_newline: UNUSED,
      strip_empty_ends: UNUSED,
    },
  },
  returns: { rc: 'The exit code.', stdout: 'The output.', stderr: 'The error output.' },
  display: 'output',
  supportsCheckMode: true,
  supportsAsync: false,
  plan: 'command',

  async run({ params, controller, checkMode }) {
    if (checkMode) return { skipped: true, changed: false };
    return resultOf(await controller.raw(params._raw_params ?? '', { executable: params.executable || undefined }));
  },
});
