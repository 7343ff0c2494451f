import { defineModule, HostError, joinPath, ModuleFailure, type ParamsOf } from '@understudy/core';
import { TextFile } from '../shared/files/text-file.ts';
import { changeRules, type Edited, insertRule, refuseBrackets, removeRules, withArguments } from './pam/edits.ts';
import {
  formatService,
  type Line,
  normalControl,
  parseService,
  type Rule,
  refuseBadControls,
  splitArguments,
} from './pam/service.ts';

const TYPES = ['account', '-account', 'auth', '-auth', 'password', '-password', 'session', '-session'] as const;
const NEW_RULE = ['new_control', 'new_type', 'new_module_path'] as const;

const parameters = {
  properties: {
    name: { type: 'string', description: 'The service, which is the name of its file.' },
    path: { type: 'string', format: 'path', default: '/etc/pam.d', description: 'The folder of that file.' },
    type: { type: 'string', enum: TYPES, description: 'The type of the rule to find.' },
    control: { type: 'string', description: 'Its control.' },
    module_path: { type: 'string', description: 'Its module.' },
    state: {
      type: 'string',
      enum: ['absent', 'after', 'args_absent', 'args_present', 'before', 'updated'],
      default: 'updated',
      description: 'Change that rule, put a new one before or after it, add or remove arguments, or remove it.',
    },
    new_type: { type: 'string', enum: TYPES, description: 'The type of the changed or new rule.' },
    new_control: { type: 'string', description: 'Its control.' },
    new_module_path: { type: 'string', description: 'Its module.' },
    module_arguments: {
      type: 'array',
      items: { type: 'string' },
      description: 'Its arguments, or those to add or remove.',
    },
    backup: { type: 'boolean', default: false, description: 'Keep the old file beside the new.' },
  },
  required: ['name', 'type', 'control', 'module_path'],
  requiredIf: [
    { name: 'state', value: 'args_present', requires: ['module_arguments'] },
    { name: 'state', value: 'args_absent', requires: ['module_arguments'] },
    { name: 'state', value: 'before', requires: NEW_RULE },
    { name: 'state', value: 'after', requires: NEW_RULE },
  ],
} as const;

export default defineModule({
  name: 'community.general.pamd',
  summary: 'Edits the rules of a PAM service.',
  notes: [
    'As in Ansible, a new rule takes the place of the comments between its neighbours.',
    'Several new arguments are added in the order given, where in Ansible their order is chance.',
  ],
  parameters,
  returns: { change_count: 'How many rules were changed.', backupdest: 'The path of the backup, or an empty text.' },
  supportsCheckMode: true,
  plan: 'overlay',

  async run(context) {
    const { params } = context;
    const path = joinPath(params.path, params.name);
    const file = await TextFile.open(context, path);
    if (file.text === undefined)
      throw new ModuleFailure(
        `Unable to open/read PAM module file ${path} with error ${new HostError('ENOENT', path).message}.`,
      );
    const { lines, count } = edit(parseService(file.text), params);
    refuseBadControls(lines);
    const saved = await file.save(count > 0 ? formatService(lines, localTime()) : undefined, { backup: params.backup });
    return { changed: count > 0, change_count: count, backupdest: saved.backupFile ?? '' };
  },
});

function edit(lines: readonly Line[], params: ParamsOf<typeof parameters>): Edited {
  const name = { type: params.type, control: params.control, path: params.module_path };
  const args = splitArguments(params.module_arguments ?? []);
  const updated = (rule: Rule): Rule => ({
    type: params.new_type ?? rule.type,
    control: normalControl(params.new_control || rule.control),
    path: params.new_module_path || rule.path,
    args: params.module_arguments ? args : rule.args,
  });
  switch (params.state) {
    case 'updated':
      return changeRules(lines, name, updated);
    case 'before':
    case 'after':
      return insertRule(lines, name, params.state, updated({ ...name, args }));
    case 'args_present':
      refuseBrackets(args);
      return changeRules(lines, name, (rule) => ({ ...rule, args: withArguments(rule.args, args) }));
    case 'args_absent':
      return changeRules(lines, name, (rule) => ({ ...rule, args: rule.args.filter((arg) => !args.includes(arg)) }));
    case 'absent':
      return removeRules(lines, name);
  }
}

/** As Python's `isoformat` gives it. */
function localTime(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().replace('Z', '000');
}
