import { defineModule } from '@understudy/core';
import { checkVariableName } from './variable-names.ts';

export default defineModule({
  name: 'ansible.builtin.set_stats',
  summary: "Adds to the run's custom statistics.",
  parameters: {
    properties: {
      data: { type: 'object', description: 'The statistics, by name.' },
      per_host: { type: 'boolean', default: false, description: 'Keep them for this host, not for the whole run.' },
      aggregate: { type: 'boolean', default: true, description: 'Add to earlier values instead of replacing them.' },
    },
  },
  returns: { ansible_stats: 'The three parameters.' },
  supportsCheckMode: true,
  reach: 'controller',

  run({ params: { data = new Map(), per_host, aggregate }, controller }) {
    for (const name of data.keys()) checkVariableName(name);
    controller.setStats(data, { perHost: per_host, aggregate });
    return { changed: false, ansible_stats: { data, per_host, aggregate } };
  },
});
