import { defineModule, isDict, ModuleFailure, parseBoolean } from '@understudy/core';
import { checkVariableName } from './variable-names.ts';

export default defineModule({
  name: 'ansible.builtin.set_stats',
  summary: "Adds to the run's custom statistics.",
  parameters: {
    // Without types, since Ansible coerces nothing here: what is not true counts as false.
    saysInvalidOptions: true,
    properties: {
      data: { description: 'A dict of the statistics, by name.' },
      per_host: { default: false, description: 'Keep them for this host, not for the whole run.' },
      aggregate: { default: true, description: 'Add to earlier values instead of replacing them.' },
    },
  },
  returns: { ansible_stats: 'The three parameters.' },
  supportsCheckMode: true,
  kind: 'controller',

  run({ params, controller }) {
    const { data = new Map() } = params;
    if (!isDict(data)) throw new ModuleFailure("The 'data' option needs to be a dictionary/hash");
    for (const name of data.keys()) checkVariableName(name);
    const [perHost, aggregate] = [parseBoolean(params.per_host) ?? false, parseBoolean(params.aggregate) ?? false];
    controller.setStats(data, { perHost, aggregate });
    return { changed: false, ansible_stats: { data, per_host: perHost, aggregate } };
  },
});
