import { defineModule, ModuleFailure } from '@understudy/core';
import { BACKUP_PARAMETER, FILE_PARAMETERS, FILE_RETURNS } from '../shared/files/parameters.ts';
import { TextFile } from '../shared/files/text-file.ts';
import { asRead, editIni } from './edit/ini.ts';

const VALUES = {
  value: { type: 'string', description: "The option's value." },
  values: { type: 'array', items: { type: 'string' }, description: 'Several values, each on a line of its own.' },
} as const;

export default defineModule({
  name: 'community.general.ini_file',
  summary: 'Sets or removes one option or section of an INI file.',
  parameters: {
    properties: {
      path: { type: 'string', format: 'path', aliases: ['dest'], description: 'The file to edit.' },
      section: { type: 'string', description: 'The section. Without one, the option goes before the first.' },
      section_has_values: {
        type: 'array',
        items: {
          type: 'object',
          properties: { option: { type: 'string', description: 'An option that it must have.' }, ...VALUES },
          required: ['option'],
          mutuallyExclusive: [['value', 'values']],
        },
        description: 'Picks among sections of the same name.',
      },
      option: { type: 'string', description: 'The option. Without one, the task is about the whole section.' },
      ...VALUES,
      state: { type: 'string', enum: ['absent', 'present'], default: 'present', description: 'Whether it is wanted.' },
      exclusive: { type: 'boolean', default: true, description: "Remove the option's other values." },
      no_extra_spaces: { type: 'boolean', default: false, description: 'Write `a=b`, not `a = b`.' },
      ignore_spaces: { type: 'boolean', default: false, description: 'Leave a line that differs only in its spaces.' },
      allow_no_value: { type: 'boolean', default: false, description: 'Allow an option without `=` and a value.' },
      modify_inactive_option: { type: 'boolean', default: true, description: 'Reuse a line that is commented out.' },
      create: { type: 'boolean', default: true, description: 'Create the file if it is missing.' },
      follow: { type: 'boolean', default: false, description: 'Write through a link instead of replacing it.' },
      ...BACKUP_PARAMETER,
      ...FILE_PARAMETERS,
    },
    required: ['path'],
    mutuallyExclusive: [['value', 'values']],
  },
  returns: {
    path: 'The file.',
    msg: 'What was done.',
    backup_file: 'The path of the backup, if one was made.',
    ...FILE_RETURNS,
  },
  supportsCheckMode: true,
  plan: 'overlay',
  overlaps: true,

  async run(context) {
    const { params } = context;
    const { path } = params;
    const values = valuesOf(params);
    if (params.state === 'present' && !params.allow_no_value && values.length === 0) {
      throw new ModuleFailure("Parameter 'value(s)' must be defined if state=present and allow_no_value=False.");
    }
    const edited = params.follow ? await context.host.realPath(path) : path;
    const file = await TextFile.open(context, edited, 'utf-8', edited === path ? 'one path' : 'several paths');
    if (file.text === undefined && !params.create)
      throw new ModuleFailure(`Destination ${path} does not exist!`, { rc: 257 });
    const conditions = (params.section_has_values ?? []).map((each) => ({
      option: each.option,
      values: valuesOf(each),
    }));
    const { text, message } = editIni(file.text ?? '', { ...params, values, conditions });
    // In check mode, Ansible's module does not look at the attributes.
    const { changed, backupFile, info } = await file.save(text, context.checkMode ? {} : params);
    const before = asRead(file.text ?? '');
    // To Ansible, an empty file has one empty line.
    const sides = context.diffMode ? { before, after: text ?? (before || '\n') } : { before: '', after: '' };
    const header = `${path} (content)`;
    return {
      changed,
      diff: { ...sides, before_header: header, after_header: header },
      msg: message,
      path,
      backup_file: backupFile ?? (params.backup && text !== undefined && !context.checkMode ? '' : undefined),
      ...(await file.files.resultKeys(file.path === path ? info : await context.host.stat(path))),
    };
  },
});

function valuesOf({ value, values }: { readonly value?: string; readonly values?: string[] }): string[] {
  return value === undefined ? (values ?? []) : [value];
}
