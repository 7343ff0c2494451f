import { defineModule, ModuleFailure } from '@understudy/core';
import { option, PLAIN_LOCALE, runTool, when } from '../shared/commands.ts';
import { refuseOtherSystems } from './ostree/booted.ts';

export default defineModule({
  name: 'ansible.posix.rpm_ostree_upgrade',
  summary: 'Prepares the newest ostree for the next boot.',
  parameters: {
    properties: {
      os: { type: 'string', default: '', description: 'The name of the system to upgrade.' },
      cache_only: { type: 'boolean', default: false, description: 'Download nothing.' },
      allow_downgrade: { type: 'boolean', default: false, description: 'Accept a tree that is older.' },
      peer: { type: 'boolean', default: false, description: "Do without the system's message bus." },
    },
  },
  returns: { msg: 'What `rpm-ostree` printed.' },

  async run({ params, host }) {
    await refuseOtherSystems(host, 'rpm_ostree_upgrade');
    const argv = [
      ...['rpm-ostree', 'upgrade', ...option('--os', params.os || undefined)],
      ...when(params.cache_only, '--cache-only'),
      ...when(params.allow_downgrade, '--allow-downgrade'),
      ...when(params.peer, '--peer'),
    ];
    const { rc, stdout, stderr } = await runTool(host, argv, { environment: PLAIN_LOCALE });
    if (rc !== 0) throw new ModuleFailure(stderr, { rc });
    return { changed: !stdout.includes('No upgrade available.'), msg: stdout };
  },
});
