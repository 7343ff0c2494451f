import { defineModule } from '@understudy/core';
import { execute } from './command/execute.ts';
import { COMMAND_PARAMETERS, COMMAND_RETURNS } from './command/parameters.ts';
import { throughShell } from './command/through-shell.ts';

export default defineModule({
  name: 'ansible.builtin.shell',
  summary: 'Gives text to a shell on the host.',
  parameters: { properties: COMMAND_PARAMETERS },
  returns: COMMAND_RETURNS,
  supportsCheckMode: true,
  detaches: true,

  run: (context) => execute(context, (given) => throughShell(context, given)),
});
