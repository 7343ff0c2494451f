import { defineModule } from '@understudy/core';
import { failWith } from '../shared/commands.ts';
import { ManagedFiles } from '../shared/files/managed-files.ts';
import { FILE_RETURNS } from '../shared/files/parameters.ts';

export default defineModule({
  name: 'ansible.builtin.tempfile',
  summary: 'Creates a private temporary file or folder, which the playbook must remove.',
  parameters: {
    properties: {
      state: { type: 'string', enum: ['file', 'directory'], default: 'file', description: 'What to create.' },
      path: { type: 'string', format: 'path', description: "Where; by default in the host's temporary folder." },
      prefix: { type: 'string', default: 'ansible.', description: 'The start of the name.' },
      suffix: { type: 'string', default: '', description: 'The end of the name.' },
    },
  },
  returns: { path: 'What was created.', ...FILE_RETURNS },
  plan: 'overlay',

  async run(context) {
    const { host, params } = context;
    const files = new ManagedFiles(context);
    const path = await host
      .makeTemporary(params.state, { directory: params.path, prefix: params.prefix, suffix: params.suffix })
      .catch(failWith(({ message }) => message));
    return { changed: true, path, ...(await files.resultKeys(await host.stat(path))) };
  },
});
