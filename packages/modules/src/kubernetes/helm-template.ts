import { defineModule, dumpYaml, type ParamsOf } from '@understudy/core';
import { option, when } from '../shared/commands.ts';
import { flag, RELEASE_PARAMETERS, valueArguments } from './helm/parameters.ts';
import { BINARY_PATH, COMMAND_RETURNS, Helm } from './helm/program.ts';

const release = RELEASE_PARAMETERS.properties;

const parameters = {
  properties: {
    chart_ref: release.chart_ref,
    chart_repo_url: release.chart_repo_url,
    chart_version: release.chart_version,
    release_name: release.release_name,
    release_namespace: { type: 'string', description: 'Its namespace.' },
    release_values: release.release_values,
    values_files: release.values_files,
    set_values: release.set_values,
    show_only: { type: 'array', items: { type: 'string' }, default: [], description: 'Render only these templates.' },
    output_dir: { type: 'string', format: 'path', description: 'Write files here, in place of printing.' },
    include_crds: flag('Render the custom resource definitions too.'),
    disable_hook: flag('Leave out the hooks.'),
    dependency_update: release.dependency_update,
    update_repo_cache: release.update_repo_cache,
    insecure_registry: flag("Do not check the chart repository's certificate."),
    plain_http: release.plain_http,
    binary_path: BINARY_PATH,
  },
  required: ['chart_ref'],
} as const;

export default defineModule({
  name: 'kubernetes.core.helm_template',
  summary: "Renders a chart with the host's helm.",
  notes: ['As in Ansible, it always reports a change, and renders nothing in check mode.'],
  parameters,
  returns: { ...COMMAND_RETURNS, stdout: 'The manifests.' },
  supportsCheckMode: true,

  async run(context) {
    const { params, checkMode } = context;
    const helm = Helm.offline(context);
    if (params.update_repo_cache) await helm.run(['repo', 'update']);
    const args = templateArguments(params);
    const ran = checkMode ? helm.unrunReport(args) : await helm.run(args, dumpYaml(params.release_values ?? new Map()));
    return { changed: true, rc: 0, ...ran };
  },
});

function templateArguments(params: ParamsOf<typeof parameters>): string[] {
  return [
    'template',
    ...(params.release_name ? [params.release_name] : []),
    params.chart_ref,
    ...option('--repo', params.chart_repo_url),
    ...option('--version', params.chart_version),
    ...option('--namespace', params.release_namespace),
    ...option('--output-dir', params.output_dir),
    ...params.show_only.flatMap((template) => ['--show-only', template]),
    ...when(params.include_crds, '--include-crds'),
    ...when(params.disable_hook, '--no-hooks'),
    ...when(params.dependency_update, '--dependency-update'),
    ...when(params.insecure_registry, '--insecure-skip-tls-verify'),
    ...when(params.plain_http, '--plain-http'),
    ...valueArguments(params),
  ];
}
