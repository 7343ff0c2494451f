import { defineModule, ModuleFailure } from '@understudy/core';
import { EDIT_PARAMETERS, editResult, TextFile } from '../shared/files/text-file.ts';
import { substitute } from './edit/substitute.ts';

export default defineModule({
  name: 'ansible.builtin.replace',
  summary: 'Replaces every match of a pattern in a file.',
  parameters: {
    properties: {
      ...EDIT_PARAMETERS,
      regexp: { type: 'string', description: 'The pattern, in which `^` and `$` match at each line.' },
      replace: { type: 'string', default: '', description: 'What to put in its place. It may refer to groups.' },
      after: { type: 'string', description: 'Only replace after the match of this pattern.' },
      before: { type: 'string', description: 'Only replace before the match of this pattern.' },
      follow: { type: 'boolean', default: true, unsupported: 'a link is always edited through' },
    },
    required: ['path', 'regexp'],
  },
  returns: { msg: 'What was done.', backup_file: 'The path of the backup, if one was made.' },
  supportsCheckMode: true,
  plan: 'overlay',
  overlaps: true,

  async run(context) {
    const { params } = context;
    const { path } = params;
    const file = await TextFile.open(context, path, params.encoding, 'one path');
    if (file.text === undefined) throw new ModuleFailure(`Path ${path} does not exist !`, { rc: 257 });
    const { text, message, outside } = await substitute(file.text, params, context.signal);
    if (outside) return { rc: 0, msg: message, changed: false };
    const saved = await file.save(text, params);
    const shown = context.diffMode && text !== undefined;
    const diff = shown ? { before_header: path, before: file.text, after_header: path, after: text } : undefined;
    return { ...editResult(message, saved), rc: 0, diff, backup_file: saved.backupFile };
  },
});
