import { defineModule, ModuleFailure } from '@understudy/core';
import { execute } from './command/execute.ts';
import { COMMAND_PARAMETERS, COMMAND_RETURNS } from './command/parameters.ts';
import { throughShell } from './command/through-shell.ts';

export default defineModule({
  name: 'ansible.builtin.shell',
  summary: 'Gives text to a shell on the host.',
  parameters: {
    properties: { ...COMMAND_PARAMETERS, expand_argument_vars: { description: 'Refused, as in Ansible.' } },
  },
  returns: COMMAND_RETURNS,
  supportsCheckMode: true,
  display: 'output',
  detaches: true,
  plan: 'command',
  overlaps: true,

  run(context) {
    if (context.args.has('expand_argument_vars'))
      throw new ModuleFailure('Unsupported parameters for (shell) module: expand_argument_vars');
    return execute(context, (given) => throughShell(context, given));
  },
});
