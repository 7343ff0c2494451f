import type { ParamsOf } from '@understudy/core';
import { option, when } from '../../shared/commands.ts';
import { HELM_PARAMETERS, INSECURE_SKIP_TLS_VERIFY } from './program.ts';

export const flag = (description: string) => ({ type: 'boolean', default: false, description }) as const;

export const RELEASE_PARAMETERS = {
  properties: {
    release_name: { type: 'string', aliases: ['name'], description: 'The release.' },
    release_namespace: { type: 'string', aliases: ['namespace'], description: 'Its namespace.' },
    release_state: {
      type: 'string',
      default: 'present',
      enum: ['present', 'absent'],
      aliases: ['state'],
      description: 'Whether it should be installed.',
    },
    chart_ref: { type: 'string', format: 'path', description: 'The chart: `repository/name`, a path or an address.' },
    chart_repo_url: { type: 'string', description: 'The repository that has the chart.' },
    chart_version: { type: 'string', description: "The chart's version; by default the latest." },
    release_values: { type: 'object', aliases: ['values'], takesNull: false, description: 'Values for the chart.' },
    values_files: {
      type: 'array',
      items: { type: 'string' },
      default: [],
      description: 'Files of values on the host.',
    },
    set_values: {
      type: 'array',
      description: 'Single values.',
      items: {
        type: 'object',
        required: ['value'],
        properties: {
          value: { type: 'string', description: 'Such as `phase=prod`.' },
          value_type: {
            type: 'string',
            default: 'raw',
            enum: ['raw', 'string', 'json', 'file'],
            description: 'How helm reads it.',
          },
        },
      },
    },
    reset_values: { ...flag("On an upgrade, start from the chart's own values."), default: true },
    reuse_values: {
      ...flag("On an upgrade, start from the release's values, unless `reset_values` is set."),
      takesNull: true,
    },
    reset_then_reuse_values: flag("On an upgrade, lay the release's values over the chart's own."),
    update_repo_cache: flag('Update the indexes of the repositories first.'),
    dependency_update: { ...flag("Fetch the chart's dependencies first."), aliases: ['dep_up'] },
    create_namespace: flag('Create the namespace if it is missing.'),
    atomic: flag('Undo an installation or upgrade that fails.'),
    force: flag('Upgrade even if nothing differs, by replacing objects.'),
    replace: flag('Install under the name of a deleted release that is still in the history.'),
    purge: { ...flag('Also remove the history of a release that is uninstalled.'), default: true },
    wait: flag('Wait until the objects are ready, or gone.'),
    wait_timeout: { type: 'string', description: 'How long `wait` may take, such as `5m`.' },
    timeout: { type: 'string', description: 'How long any one step may take.' },
    history_max: { type: 'integer', description: 'How many revisions to keep.' },
    post_renderer: { type: 'string', description: 'What the manifests pass through.' },
    disable_hook: flag('Run no hooks.'),
    skip_crds: flag('Install no custom resource definitions.'),
    skip_schema_validation: flag("Do not check the values against the chart's schema."),
    take_ownership: flag('Take over objects that exist already.'),
    plain_http: flag('Speak to an OCI registry without TLS.'),
    insecure_skip_tls_verify: INSECURE_SKIP_TLS_VERIFY,
    ...HELM_PARAMETERS,
  },
  required: ['release_name', 'release_namespace'],
  requiredIf: [{ name: 'release_state', value: 'present', requires: ['chart_ref'] }],
  mutuallyExclusive: [
    ['context', 'ca_cert'],
    ['replace', 'history_max'],
    ['wait_timeout', 'timeout'],
  ],
} as const;

export type ReleaseParams = ParamsOf<typeof RELEASE_PARAMETERS>;

/** The words that name the chart, for any command that takes one. */
export function chartArguments(params: ReleaseParams): string[] {
  return [
    params.chart_ref ?? '',
    ...option('--version', params.chart_version),
    ...option('--repo', params.chart_repo_url),
    ...when(params.insecure_skip_tls_verify, '--insecure-skip-tls-verify'),
    ...when(params.plain_http, '--plain-http'),
  ];
}

function commonArguments({ wait, wait_timeout, timeout, disable_hook }: ReleaseParams): string[] {
  return [
    ...when(wait, '--wait'),
    ...option('--timeout', timeout ?? (wait ? wait_timeout : undefined)),
    ...when(disable_hook, '--no-hooks'),
  ];
}

/** helm 4 applies on the server's side unless told not to, and refuses to replace objects there. */
export function forceArguments(helmVersion: string): string[] {
  return /^v?3\./.test(helmVersion) ? ['--force'] : ['--server-side=false', '--force-replace'];
}

/** The command that installs or upgrades. It reads the task's values from its input. */
export function deployArguments(params: ReleaseParams, force: readonly string[]): string[] {
  const upgrade = [
    'upgrade',
    '--install',
    ...when(params.reset_values, '--reset-values'),
    ...when(params.reuse_values, '--reuse-values'),
    ...when(params.reset_then_reuse_values, '--reset-then-reuse-values'),
    ...force,
    ...option('--history-max', params.history_max),
  ];
  return [
    ...(params.replace ? ['install', '--replace', ...when(params.dependency_update, '--dependency-update')] : upgrade),
    params.release_name,
    ...chartArguments(params),
    ...commonArguments(params),
    ...when(params.atomic, '--atomic'),
    ...when(params.create_namespace, '--create-namespace'),
    ...when(params.skip_crds, '--skip-crds'),
    ...when(params.skip_schema_validation, '--skip-schema-validation'),
    ...when(params.take_ownership, '--take-ownership'),
    ...option('--post-renderer', params.post_renderer),
    ...valueArguments(params),
  ];
}

/** The words that give a chart its values. Those of the task come from the command's input. */
export function valueArguments(
  params: Pick<ReleaseParams, 'values_files' | 'release_values' | 'set_values'>,
): string[] {
  return [
    ...params.values_files.flatMap((file) => ['--values', file]),
    ...when(Boolean(params.release_values?.size), '--values', '-'),
    ...(params.set_values ?? []).flatMap(({ value, value_type }) => [
      value_type === 'raw' ? '--set' : `--set-${value_type}`,
      value,
    ]),
  ];
}

export function uninstallArguments(params: ReleaseParams): string[] {
  return ['uninstall', params.release_name, ...commonArguments(params), ...when(!params.purge, '--keep-history')];
}
