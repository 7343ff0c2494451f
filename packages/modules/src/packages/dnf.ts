import { defineModule, type ModuleContext, ModuleFailure } from '@understudy/core';
import { managerOf } from '../shared/facts/managers.ts';
import type { Backend } from './dnf/command.ts';
import { Dnf } from './dnf/manager.ts';
import { DNF_PARAMETERS, type DnfParams } from './dnf/parameters.ts';

export default defineModule({
  name: 'ansible.builtin.dnf',
  aliases: ['ansible.builtin.yum', 'ansible.builtin.dnf5'],
  summary:
    "Installs, upgrades and removes packages on Red Hat's family, with whichever of dnf, dnf5 and yum the host has.",
  notes: [
    'It drives the command-line tools. It is tested against dnf 4 and dnf5, and not against the yum of RHEL 7. With that, a task that needs a downgrade fails.',
    "Ansible's dnf5 downgrades unasked for `NAME < VERSION`, overlooks epochs when it looks for a newer version, and marks what provides a capability as installed by the user. Understudy does none of these.",
  ],
  parameters: {
    properties: {
      ...DNF_PARAMETERS,
      use: { ...DNF_PARAMETERS.use_backend, description: 'Another name for `use_backend`.' },
    },
    mutuallyExclusive: [
      ['name', 'list'],
      ['best', 'nobest'],
    ],
  },
  returns: {
    results: 'What was installed and removed, or what `list` found.',
    failures: 'The packages that were not found.',
    rc: '0, or 1 for a failure.',
  },
  supportsCheckMode: true,
  plan: 'overlay',

  async run(context) {
    const { use, use_backend } = context.params;
    return new Dnf(context, await backendOf(context, use === 'auto' ? use_backend : use)).run();
  },
});

async function backendOf(context: ModuleContext, chosen: DnfParams['use_backend']): Promise<Backend> {
  if (chosen === 'dnf5') return chosen;
  const manager = await managerOf(context, 'pkg_mgr');
  if (manager === 'dnf' || manager === 'dnf5' || manager === 'yum') return manager;
  if (chosen !== 'auto') return 'dnf';
  throw new ModuleFailure(
    'Could not detect which major revision of dnf is in use, which is required to determine module backend. You should manually specify use_backend to tell the module whether to use the dnf4 or dnf5 backend',
  );
}
