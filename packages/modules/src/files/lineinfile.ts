import { defineModule, ModuleFailure } from '@understudy/core';
import { EDIT_PARAMETERS, editResult, TextFile } from '../shared/files/text-file.ts';
import { type LineSearch, putLine, removeLines } from './edit/lines.ts';

export default defineModule({
  name: 'ansible.builtin.lineinfile',
  summary: 'Makes sure that a line is in a file, or is not.',
  parameters: {
    properties: {
      ...EDIT_PARAMETERS,
      state: {
        type: 'string',
        enum: ['absent', 'present'],
        default: 'present',
        description: 'Whether the line is wanted.',
      },
      line: { type: 'string', aliases: ['value'], description: 'The line.' },
      regexp: { type: 'string', aliases: ['regex'], description: 'Finds the line to replace, or the lines to remove.' },
      search_string: { type: 'string', description: 'Like `regexp`, but plain text.' },
      insertafter: { type: 'string', description: 'A pattern for the line that a new line follows, or `EOF`.' },
      insertbefore: { type: 'string', description: 'A pattern for the line that a new line precedes, or `BOF`.' },
      backrefs: {
        type: 'boolean',
        default: false,
        description: '`line` may refer to the groups of `regexp`, and nothing is added if that does not match.',
      },
      firstmatch: { type: 'boolean', default: false, description: 'Take the first line that matches, not the last.' },
      create: { type: 'boolean', default: false, description: 'Create the file if it is missing.' },
    },
    required: ['path'],
    mutuallyExclusive: [
      ['insertbefore', 'insertafter'],
      ['regexp', 'search_string'],
      ['backrefs', 'search_string'],
    ],
  },
  returns: {
    msg: 'What was done.',
    backup: 'The path of the backup, or empty text.',
    found: 'How many lines were removed, for the state `absent`.',
  },
  supportsCheckMode: true,
  plan: 'overlay',
  overlaps: true,

  async run(context) {
    const { params } = context;
    const { path, line, regexp, search_string } = params;
    const warnings = warningsAbout(params);
    const file = await TextFile.open(context, path, params.encoding, 'one path');

    if (params.state === 'absent') {
      if ((regexp ?? search_string ?? line) === undefined) {
        throw new ModuleFailure('one of line, search_string, or regexp is required with state=absent');
      }
      if (file.text === undefined) return { changed: false, msg: 'file not present' };
      const { text, message, found } = await removeLines(file.text, params, context.signal);
      const saved = await file.save(text, params);
      return { ...editResult(message, saved), found, backup: saved.backupFile ?? '', warnings };
    }
    if (params.backrefs && regexp === undefined) throw new ModuleFailure('regexp is required with backrefs=true');
    if (line === undefined) throw new ModuleFailure('line is required with state=present');
    if (file.text === undefined && !params.create) {
      throw new ModuleFailure(`Destination ${path} does not exist !`, { rc: 257 });
    }
    const { text, message } = await putLine(file.text ?? '', { ...params, line }, context.signal);
    const saved = await file.save(text, params);
    return { ...editResult(message, saved), backup: saved.backupFile ?? '', warnings };
  },
});

function warningsAbout({ regexp, search_string }: LineSearch): string[] | undefined {
  if (regexp !== '' && search_string !== '') return undefined;
  const warning = [
    `The ${regexp === '' ? 'regular expression' : 'search string'} is an empty string, which will match every line in the file.`,
    'This may have unintended consequences, such as replacing the last line in the file rather than appending.',
    ...(regexp === '' ? ["If this is desired, use '^' to match every line in the file and avoid this warning."] : []),
  ];
  return [warning.join(' ')];
}
