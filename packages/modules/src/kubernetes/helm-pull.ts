import { basename, defineModule, loadYaml, type ParamsOf } from '@understudy/core';
import { option, when } from '../shared/commands.ts';
import { textAt } from './fields.ts';
import { flag, RELEASE_PARAMETERS } from './helm/parameters.ts';
import { BINARY_PATH, COMMAND_RETURNS, commandFailure, Helm, INSECURE_SKIP_TLS_VERIFY } from './helm/program.ts';

const file = (description: string) => ({ type: 'string', format: 'path', description }) as const;

const parameters = {
  properties: {
    chart_ref: { type: 'string', description: 'The chart: a name or an address.' },
    chart_version: RELEASE_PARAMETERS.properties.chart_version,
    chart_devel: { type: 'boolean', description: 'Take development versions too.' },
    destination: file('The folder to put it in.'),
    untar_chart: flag('Unpack it.'),
    force: flag('Download it even if this version is there.'),
    repo_url: { type: 'string', aliases: ['url', 'chart_repo_url'], description: 'The repository that has the chart.' },
    repo_username: {
      type: 'string',
      aliases: ['username', 'chart_repo_username'],
      description: 'The user to log in as.',
    },
    repo_password: {
      type: 'string',
      aliases: ['password', 'chart_repo_password'],
      secret: true,
      description: "That user's password.",
    },
    pass_credentials: flag('Send the login to other domains too.'),
    verify_chart: flag("Check the chart's signature."),
    verify_chart_keyring: file('The public keys to check it with.'),
    provenance: flag('Download the provenance file too.'),
    chart_ca_cert: file("The repository's authority."),
    chart_ssl_cert_file: file('A certificate to log in with.'),
    chart_ssl_key_file: file('Its key.'),
    skip_tls_certs_check: { ...INSECURE_SKIP_TLS_VERIFY, aliases: ['insecure_skip_tls_verify'] },
    plain_http: RELEASE_PARAMETERS.properties.plain_http,
    binary_path: BINARY_PATH,
  },
  required: ['chart_ref', 'destination'],
  requiredTogether: [['repo_username', 'repo_password']],
  mutuallyExclusive: [['chart_version', 'chart_devel']],
} as const;

type Params = ParamsOf<typeof parameters>;

export default defineModule({
  name: 'kubernetes.core.helm_pull',
  summary: "Downloads a chart with the host's helm.",
  notes: ['`helm pull` takes a password only on its command line, where other users of the host can see it.'],
  parameters,
  returns: COMMAND_RETURNS,
  supportsCheckMode: true,

  async run(context) {
    const { params, checkMode } = context;
    const helm = Helm.offline(context);
    const { chart_version: version, force } = params;
    if (version && !force && (await versionAtDestination(helm, params)) === version) {
      const msg = `Chart ${chartName(params)} version ${version} already exists in destination directory`;
      return { changed: false, msg, rc: 0, command: '', stdout: '', stderr: '' };
    }
    const report = await helm.reportUnless(checkMode, pullArguments(params));
    if (report.rc !== 0) throw commandFailure(report);
    return { changed: true, ...report };
  },
});

function chartName({ chart_ref }: Params): string {
  return basename(chart_ref.replace(/[?#].*/, '')).replace(/\.tgz$/, '');
}

async function versionAtDestination(helm: Helm, params: Params): Promise<string | undefined> {
  const name = chartName(params) + (params.untar_chart ? '' : `-${params.chart_version}.tgz`);
  // A reference that starts with a dot or a slash is a path to helm, and never the name of a repository.
  const path = `${params.destination.startsWith('/') ? '' : './'}${params.destination}/${name}`;
  const { rc, stdout } = await helm.attempt(['show', 'chart', path]);
  return rc === 0 ? textAt(loadYaml(stdout, { file: path, plain: true }), 'version') : undefined;
}

function pullArguments(params: Params): string[] {
  return [
    ...['pull', params.chart_ref, '--destination', params.destination],
    ...option('--version', params.chart_version),
    ...option('--repo', params.repo_url),
    ...option('--username', params.repo_username),
    ...option('--password', params.repo_password),
    ...option('--keyring', params.verify_chart_keyring),
    ...option('--ca-file', params.chart_ca_cert),
    ...option('--cert-file', params.chart_ssl_cert_file),
    ...option('--key-file', params.chart_ssl_key_file),
    ...when(params.chart_devel, '--devel'),
    ...when(params.untar_chart, '--untar'),
    ...when(params.verify_chart, '--verify'),
    ...when(params.provenance, '--prov'),
    ...when(params.pass_credentials, '--pass-credentials'),
    ...when(params.skip_tls_certs_check, '--insecure-skip-tls-verify'),
    ...when(params.plain_http, '--plain-http'),
  ];
}
