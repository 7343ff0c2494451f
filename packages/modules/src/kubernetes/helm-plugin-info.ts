import { defineModule } from '@understudy/core';
import { listPlugins } from './helm/plugins.ts';
import { COMMAND_RETURNS, HELM_PARAMETERS, Helm } from './helm/program.ts';

export default defineModule({
  name: 'kubernetes.core.helm_plugin_info',
  summary: "Lists the plugins of the host's helm.",
  notes: ['As in Ansible, it reports a change, though it makes none.'],
  parameters: {
    properties: { plugin_name: { type: 'string', description: 'List only this one.' }, ...HELM_PARAMETERS },
  },
  returns: { plugin_list: 'The `name`, `version` and `description` of each.', ...COMMAND_RETURNS },
  supportsCheckMode: true,

  async run(context) {
    const { plugin_name } = context.params;
    const { plugins, report } = await listPlugins(await Helm.open(context));
    const plugin_list = plugins.filter(({ name }) => plugin_name === undefined || name === plugin_name);
    return { changed: true, plugin_list, ...report };
  },
});
