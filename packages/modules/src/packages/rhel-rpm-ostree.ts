import { defineModule, ModuleFailure } from '@understudy/core';
import { READ_ONLY, runTool, wordsOf } from '../shared/commands.ts';
import { refuseOtherSystems } from './ostree/booted.ts';

export default defineModule({
  name: 'ansible.posix.rhel_rpm_ostree',
  summary: 'Checks that the booted ostree has, or lacks, some packages. It installs nothing.',
  notes: ["Its failure names the packages in a plain list, where Ansible's message is garbled."],
  parameters: {
    properties: {
      name: { type: 'array', items: { type: 'string' }, aliases: ['pkg'], default: [], description: 'The packages.' },
      state: {
        type: 'string',
        enum: ['absent', 'installed', 'latest', 'present', 'removed'],
        description: 'What to check.',
      },
    },
  },
  returns: { msg: 'That nothing was changed.' },

  async run({ params: { name, state }, host }) {
    await refuseOtherSystems(host, 'rpm_ostree');
    const isWanted = state !== 'absent' && state !== 'removed';
    const answers = await Promise.all(
      (state ? name : []).map((each) => runTool(host, ['rpm', '-q', ...wordsOf(each)], READ_ONLY)),
    );
    const wrong = answers.flatMap(({ rc }, at) => ((rc === 0) === isWanted ? [] : [name[at]]));
    if (wrong.length === 0) return { changed: false, msg: 'No changes made.' };
    throw new ModuleFailure(
      `The following packages are ${isWanted ? 'absent' : 'present'} in the currently booted rpm-ostree commit: ${wrong.join(' ')}`,
    );
  },
});
