import { defineModule, shlexSplit } from '@understudy/core';
import { execute } from './command/execute.ts';
import { COMMAND_PARAMETERS, COMMAND_RETURNS } from './command/parameters.ts';
import { throughShell } from './command/through-shell.ts';

export default defineModule({
  name: 'ansible.builtin.command',
  summary: 'Runs a program on the host, without a shell.',
  parameters: {
    properties: {
      ...COMMAND_PARAMETERS,
      expand_argument_vars: { type: 'boolean', default: true, description: 'Expand `$NAME` and `~` in each word.' },
      _uses_shell: { type: 'boolean', default: false, description: 'Behave as `shell`.' },
    },
  },
  returns: COMMAND_RETURNS,
  supportsCheckMode: true,
  display: 'output',
  detaches: true,
  plan: 'command',
  overlaps: true,

  run(context) {
    const { params, host, controller } = context;
    if (params._uses_shell) return execute(context, (given) => throughShell(context, given));
    if (params.executable) {
      controller.warn(
        `As of Ansible 2.4, the parameter 'executable' is no longer supported with the 'command' module. Not using '${params.executable}'.`,
      );
    }
    return execute(context, async (given) => {
      const shown = typeof given === 'string' ? shlexSplit(given) : given;
      const argv = params.expand_argument_vars ? await Promise.all(shown.map((word) => host.expandPath(word))) : shown;
      return { shown, argv };
    });
  },
});
