import { defineModule, type ModuleContext, type ModuleResult, type ParamsOf } from '@understudy/core';
import { option } from '../shared/commands.ts';
import { listPlugins } from './helm/plugins.ts';
import { COMMAND_RETURNS, commandFailure, HELM_PARAMETERS, Helm } from './helm/program.ts';

const parameters = {
  properties: {
    state: {
      type: 'string',
      default: 'present',
      enum: ['absent', 'present', 'latest'],
      description: '`latest` updates a plugin that is installed.',
    },
    plugin_path: { type: 'string', description: 'The folder or address to install from.' },
    plugin_version: { type: 'string', description: 'The version to install.' },
    plugin_name: { type: 'string', description: 'The plugin to update or remove.' },
    ...HELM_PARAMETERS,
  },
  requiredIf: [
    { name: 'state', value: 'present', requires: ['plugin_path'] },
    { name: 'state', value: 'absent', requires: ['plugin_name'] },
    { name: 'state', value: 'latest', requires: ['plugin_name'] },
  ],
  mutuallyExclusive: [['plugin_name', 'plugin_path']],
} as const;

type Context = ModuleContext<ParamsOf<typeof parameters>>;

/** For the states that need the plugin to be there: helm's command, and what the task says of it. */
const CHANGES = {
  absent: {
    verb: 'uninstall',
    missing: 'Plugin not found or is already uninstalled',
    done: 'Plugin uninstalled successfully',
  },
  latest: { verb: 'update', missing: 'Plugin not found', done: 'Plugin updated successfully' },
} as const;

export default defineModule({
  name: 'kubernetes.core.helm_plugin',
  summary: "Installs, updates and removes a plugin of the host's helm.",
  notes: ['As in Ansible, check mode always reports that it would install.'],
  parameters,
  returns: COMMAND_RETURNS,
  supportsCheckMode: true,

  async run(context) {
    const { state } = context.params;
    const helm = await Helm.open(context);
    return state === 'present' ? install(helm, context) : change(helm, CHANGES[state], context);
  },
});

async function install(helm: Helm, { params, checkMode }: Context): Promise<ModuleResult> {
  const args = ['plugin', 'install', params.plugin_path ?? '', ...option('--version', params.plugin_version)];
  const report = await helm.reportUnless(checkMode, args);
  if (report.rc === 0) return { changed: true, msg: 'Plugin installed successfully', ...report };
  if (!report.stderr.includes('plugin already exists')) throw commandFailure(report);
  return { changed: false, failed: false, msg: 'Plugin already exists', ...report };
}

async function change(
  helm: Helm,
  { verb, missing, done }: (typeof CHANGES)[keyof typeof CHANGES],
  { params: { plugin_name = '' }, checkMode }: Context,
): Promise<ModuleResult> {
  const listed = await listPlugins(helm);
  if (!listed.plugins.some(({ name }) => name === plugin_name))
    return { changed: false, msg: missing, ...listed.report };
  const report = await helm.reportUnless(checkMode, ['plugin', verb, plugin_name]);
  if (report.rc !== 0) throw commandFailure(report, `Failed to get Helm plugin ${verb}`);
  return { changed: true, msg: done, ...report };
}
