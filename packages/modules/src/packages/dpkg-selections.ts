import { defineModule, ModuleFailure } from '@understudy/core';
import { READ_ONLY, runChecked, wordsOf } from '../shared/commands.ts';

export default defineModule({
  name: 'ansible.builtin.dpkg_selections',
  summary: "Sets a package's selection in dpkg, as for putting it on hold.",
  parameters: {
    properties: {
      name: { type: 'string', description: 'The package.' },
      selection: { type: 'string', enum: ['install', 'hold', 'deinstall', 'purge'], description: 'The selection.' },
    },
    required: ['name', 'selection'],
  },
  returns: { before: 'The selection as it was.', after: 'The selection as it is.' },
  supportsCheckMode: true,

  async run({ params: { name, selection }, host, checkMode }) {
    const { stdout, stderr } = await runChecked(host, ['dpkg', '--get-selections', name], READ_ONLY);
    if (stderr.includes('no packages found matching')) {
      throw new ModuleFailure(`Failed to find package '${name}' to perform selection '${selection}'.`);
    }
    const before = wordsOf(stdout)[1] ?? 'not present';
    const changed = before !== selection;
    if (changed && !checkMode)
      await runChecked(host, ['dpkg', '--set-selections'], { stdin: `${name} ${selection}\n` });
    return { changed, before, after: selection };
  },
});
