import { defineModule, type ParamsOf } from '@understudy/core';
import { option, when } from '../shared/commands.ts';
import { flag } from './helm/parameters.ts';
import { BINARY_PATH, COMMAND_RETURNS, Helm } from './helm/program.ts';

const parameters = {
  properties: {
    host: { type: 'string', aliases: ['registry_url'], description: 'The registry.' },
    state: { type: 'string', default: 'present', enum: ['present', 'absent'], description: 'Logged in, or out.' },
    username: { type: 'string', aliases: ['repo_username'], description: 'The user to log in as.' },
    password: { type: 'string', aliases: ['repo_password'], secret: true, description: "That user's password." },
    cert_file: { type: 'string', format: 'path', description: 'A certificate to log in with.' },
    key_file: { type: 'string', format: 'path', description: 'Its key.' },
    ca_file: { type: 'string', format: 'path', description: "The registry's authority." },
    insecure: flag("Do not check the registry's certificate."),
    binary_path: BINARY_PATH,
  },
  required: ['host'],
  requiredTogether: [
    ['username', 'password'],
    ['key_file', 'cert_file'],
  ],
} as const;

export default defineModule({
  name: 'kubernetes.core.helm_registry_auth',
  summary: "Logs the host's helm in to an OCI registry, or out.",
  notes: ['As in Ansible, logging in always reports a change.'],
  parameters,
  returns: COMMAND_RETURNS,
  supportsCheckMode: true,

  async run(context) {
    const { params, checkMode } = context;
    const helm = Helm.offline(context);
    const args = params.state === 'absent' ? ['registry', 'logout', params.host] : loginArguments(params);
    if (checkMode) return { changed: true, ...helm.unrunReport(args) };
    const result = await helm.attempt(args, params.password);
    // Before version 3.18, helm fails to log out twice.
    const wasOut = params.state === 'absent' && result.stderr.includes('not logged in');
    return { changed: !wasOut, ...helm.checked(args, wasOut ? { ...result, rc: 0 } : result) };
  },
});

function loginArguments(params: ParamsOf<typeof parameters>): string[] {
  return [
    ...['registry', 'login', params.host],
    ...option('--username', params.username),
    ...when(params.password !== undefined, '--password-stdin'),
    ...option('--cert-file', params.cert_file),
    ...option('--key-file', params.key_file),
    ...option('--ca-file', params.ca_file),
    ...when(params.insecure, '--insecure'),
  ];
}
