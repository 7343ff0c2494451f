import { defineModule, ModuleFailure } from '@understudy/core';
import { EDIT_PARAMETERS, editResult, TextFile } from '../shared/files/text-file.ts';
import { putBlock } from './edit/block.ts';

export default defineModule({
  name: 'ansible.builtin.blockinfile',
  summary: 'Keeps a block of text in a file, between two marker lines.',
  parameters: {
    properties: {
      ...EDIT_PARAMETERS,
      state: {
        type: 'string',
        enum: ['absent', 'present'],
        default: 'present',
        description: 'Whether the block is wanted.',
      },
      block: {
        type: 'string',
        default: '',
        aliases: ['content'],
        description: 'The text. Empty text removes the block.',
      },
      marker: {
        type: 'string',
        default: '# {mark} ANSIBLE MANAGED BLOCK',
        description: 'The marker line, in which `{mark}` stands for `marker_begin` or `marker_end`.',
      },
      marker_begin: { type: 'string', default: 'BEGIN', description: 'The `{mark}` of the first marker.' },
      marker_end: { type: 'string', default: 'END', description: 'The `{mark}` of the second marker.' },
      insertafter: { type: 'string', description: 'A pattern for the line that a new block follows, or `EOF`.' },
      insertbefore: { type: 'string', description: 'A pattern for the line that a new block precedes, or `BOF`.' },
      prepend_newline: { type: 'boolean', default: false, description: 'Keep a blank line before the block.' },
      append_newline: { type: 'boolean', default: false, description: 'Keep a blank line after the block.' },
      create: { type: 'boolean', default: false, description: 'Create the file if it is missing.' },
    },
    required: ['path'],
    mutuallyExclusive: [['insertbefore', 'insertafter']],
  },
  returns: { msg: 'What was done.', backup_file: 'The path of the backup, if one was made.' },
  supportsCheckMode: true,
  plan: 'overlay',
  overlaps: true,

  async run(context) {
    const { params } = context;
    const { path } = params;
    const file = await TextFile.open(context, path, params.encoding, 'one path');
    if (file.text === undefined) {
      if (!params.create) throw new ModuleFailure(`Path ${path} does not exist !`, { rc: 257 });
      if (params.state === 'absent') return { changed: false, msg: `File ${path} not present` };
    }
    const { text, message } = await putBlock(file.text, params, context.signal);
    const saved = await file.save(text, params);
    return { ...editResult(message, saved), backup_file: saved.backupFile };
  },
});
