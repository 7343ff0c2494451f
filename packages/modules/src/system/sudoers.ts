import { defineModule, type Host, joinPath, ModuleFailure, type ParamsOf } from '@understudy/core';
import { readText, runTool, tryTool, when } from '../shared/commands.ts';
import { statThrough } from '../shared/files/attributes.ts';
import { writeThrough } from '../shared/files/write-through.ts';

const parameters = {
  properties: {
    name: { type: 'string', description: 'The name of the rule, and of its file.' },
    state: {
      type: 'string',
      enum: ['present', 'absent'],
      default: 'present',
      description: 'Whether that file exists.',
    },
    user: { type: 'string', description: 'The user who may run the commands.' },
    group: { type: 'string', description: 'The group that may.' },
    commands: { type: 'array', items: { type: 'string' }, description: 'The commands, or `ALL`.' },
    host: { type: 'string', default: 'ALL', description: 'The hosts on which the rule holds.' },
    runas: { type: 'string', description: 'As whom they may be run.' },
    nopassword: { type: 'boolean', default: true, description: 'Ask for no password.' },
    noexec: { type: 'boolean', default: false, description: 'Keep the commands from running others.' },
    setenv: { type: 'boolean', default: false, description: 'Let the user keep their environment.' },
    sudoers_path: { type: 'string', default: '/etc/sudoers.d', description: 'The folder of the file.' },
    validation: {
      type: 'string',
      enum: ['absent', 'detect', 'required'],
      default: 'detect',
      description: 'Whether `visudo` checks the rule first. `detect`: if the host has it.',
    },
  },
  required: ['name'],
  mutuallyExclusive: [['user', 'group']],
  requiredIf: [{ name: 'state', value: 'present', requires: ['commands'] }],
} as const;

type Params = ParamsOf<typeof parameters>;

const MODE = 0o440;

export default defineModule({
  name: 'community.general.sudoers',
  summary: 'Keeps a rule for sudo in a file of its own.',
  parameters,
  supportsCheckMode: true,
  plan: 'overlay',

  async run(context) {
    const { params, host, checkMode } = context;
    const path = joinPath(params.sudoers_path, params.name);
    if (params.state === 'absent') {
      const exists = (await statThrough(host, path)) !== undefined;
      if (exists && !checkMode) await host.remove(path);
      return { changed: exists };
    }
    const rule = ruleOf(params);
    const [info, text] = await Promise.all([
      statThrough(host, path),
      readText(host, path),
      validate(host, rule, params),
    ]);
    const changed = text !== rule || info?.mode !== MODE;
    if (changed && !checkMode) await writeThrough(context, path, rule, { wanted: { mode: MODE } });
    return { changed };
  },
});

function ruleOf({ user, group, host, runas, commands = [], ...params }: Params): string {
  if (!user && !group) throw new ModuleFailure('one of the following is required: user, group');
  const options = [
    ...when(runas !== undefined, `(${runas})`),
    ...when(params.noexec, 'NOEXEC:'),
    ...when(params.nopassword, 'NOPASSWD:'),
    ...when(params.setenv, 'SETENV:'),
  ];
  return `${user || `%${group}`} ${host}=${options.join('')} ${commands.join(', ')}\n`;
}

async function validate(host: Host, rule: string, { validation }: Params): Promise<void> {
  if (validation === 'absent') return;
  const run = validation === 'required' ? runTool : tryTool;
  const verdict = await run(host, ['visudo', '-c', '-f', '-'], { stdin: rule, readOnly: true });
  if (verdict === undefined || verdict.rc === 0) return;
  const { stdout, stderr } = verdict;
  throw new ModuleFailure(`Failed to validate sudoers rule:\n${stdout || stderr}`, { stdout, stderr });
}
