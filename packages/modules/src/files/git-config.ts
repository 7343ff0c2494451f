import { type Data, defineModule, ModuleFailure, splitLines } from '@understudy/core';
import { PLAIN_LOCALE, READ_ONLY, requireTool } from '../shared/commands.ts';

export default defineModule({
  name: 'community.general.git_config',
  summary: "Sets or removes a setting in git's configuration.",
  parameters: {
    properties: {
      name: { type: 'string', description: 'The setting, such as `user.email`.' },
      value: { type: 'string', description: 'Its value.' },
      state: {
        type: 'string',
        enum: ['present', 'absent'],
        default: 'present',
        description: '`absent` removes all its values.',
      },
      add_mode: {
        type: 'string',
        enum: ['add', 'replace-all'],
        default: 'replace-all',
        description: 'Whether the value joins those that the setting has, or replaces them.',
      },
      scope: {
        type: 'string',
        enum: ['file', 'local', 'global', 'system'],
        description: 'Which configuration. By default, `system`.',
      },
      repo: { type: 'string', format: 'path', description: 'The repository, for the scope `local`.' },
      file: { type: 'string', format: 'path', description: 'The file, for the scope `file`.' },
    },
    required: ['name'],
    requiredIf: [
      { name: 'scope', value: 'local', requires: ['repo'] },
      { name: 'scope', value: 'file', requires: ['file'] },
      { name: 'state', value: 'present', requires: ['value'] },
    ],
  },
  returns: { msg: 'What was done.' },
  supportsCheckMode: true,

  async run({ params, host, checkMode }) {
    const { name, value = '', scope = 'system', add_mode } = params;
    const removes = params.state === 'absent';
    const git = await requireTool(host, 'git');
    if (!removes && value === '')
      throw new ModuleFailure(
        'If state=present, a value must be specified. Use the community.general.git_config_info module to read a config value.',
      );
    const config = [git, 'config', '--includes', ...(scope === 'file' ? ['-f', params.file ?? ''] : [`--${scope}`])];
    const cwd = scope === 'local' ? params.repo : '/';

    const query = [...config, '--get-all', name];
    const found = await host.run(query, { ...READ_ONLY, cwd });
    if (found.rc > 1) throw new ModuleFailure(found.stderr, { rc: found.rc, cmd: query.join(' ') });
    const before = splitLines(found.stdout.trimEnd());
    if (removes && found.stdout === '') return { changed: false, msg: 'no setting to unset' };
    const kept = add_mode === 'add' ? before : [];
    if (!removes && before.includes(value) && (add_mode === 'add' || before.length === 1))
      return { changed: false, msg: '' };

    const change = [...config, ...(removes ? ['--unset-all', name] : [`--${add_mode}`, name, value])];
    if (!checkMode) {
      const { rc, stderr } = await host.run(change, { cwd, environment: PLAIN_LOCALE });
      if (stderr) throw new ModuleFailure(stderr, { rc, cmd: change });
    }
    const header = change.join(' ');
    const after = removes ? [] : [...kept, value];
    const diff = { before_header: header, before: shown(before), after_header: header, after: shown(after) };
    return { changed: true, msg: 'setting changed', diff };
  },
});

function shown(values: readonly string[]): Data {
  return values.length > 1 ? values : `${values[0] ?? ''}\n`;
}
