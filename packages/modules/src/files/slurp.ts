import { defineModule, HostError, ModuleFailure } from '@understudy/core';
import { leadsThroughFile } from '../shared/files/attributes.ts';

export default defineModule({
  name: 'ansible.builtin.slurp',
  summary: 'Reads a file on the host, as base64.',
  parameters: {
    properties: {
      src: { type: 'string', format: 'path', aliases: ['path'], description: 'The file to read.' },
    },
    required: ['src'],
  },
  returns: { content: 'The content, in base64.', encoding: 'Always `base64`.', source: 'The path that was read.' },
  supportsCheckMode: true,
  plan: 'reads',
  overlaps: true,

  async run({ params: { src }, host }) {
    const content = await host.readFile(src).catch((error: unknown) => {
      throw error instanceof HostError ? new ModuleFailure(explain(error, src)) : error;
    });
    if (content === undefined) {
      const inFile = await leadsThroughFile(host, src);
      throw new ModuleFailure(inFile ? explain(new HostError('ENOTDIR', src), src) : `file not found: ${src}`);
    }
    return { content: content.toString('base64'), source: src, encoding: 'base64' };
  },
});

function explain(error: HostError, path: string): string {
  if (error.code === 'EACCES') return `file is not readable: ${path}`;
  if (error.code === 'EISDIR') return `source is a directory and must be a file: ${path}`;
  return `unable to slurp file: ${error.message}`;
}
