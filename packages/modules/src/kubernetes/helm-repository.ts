import { type Dict, defineModule, ModuleFailure, type ParamsOf } from '@understudy/core';
import { option, when } from '../shared/commands.ts';
import { tryJson } from '../shared/json.ts';
import { dictsAt, textAt } from './fields.ts';
import { HELM_PARAMETERS, Helm, INSECURE_SKIP_TLS_VERIFY } from './helm/program.ts';

const parameters = {
  properties: {
    repo_name: { type: 'string', aliases: ['name'], description: 'The name that charts are found under.' },
    repo_url: { type: 'string', aliases: ['url'], description: "The repository's address." },
    repo_state: {
      type: 'string',
      default: 'present',
      enum: ['present', 'absent'],
      aliases: ['state'],
      description: 'Whether helm should know it.',
    },
    repo_username: { type: 'string', aliases: ['username'], description: 'The user to log in as.' },
    repo_password: { type: 'string', aliases: ['password'], secret: true, description: "That user's password." },
    pass_credentials: { type: 'boolean', default: false, description: 'Send the login to other domains too.' },
    force_update: { type: 'boolean', default: false, aliases: ['force'], description: 'Replace one of the same name.' },
    insecure_skip_tls_verify: INSECURE_SKIP_TLS_VERIFY,
    ...HELM_PARAMETERS,
  },
  required: ['repo_name'],
  requiredTogether: [['repo_username', 'repo_password']],
  requiredIf: [{ name: 'repo_state', value: 'present', requires: ['repo_url'] }],
} as const;

type Params = ParamsOf<typeof parameters>;

export default defineModule({
  name: 'kubernetes.core.helm_repository',
  summary: "Adds a chart repository to the host's helm, or removes it.",
  parameters,
  returns: { command: 'The command that made the change.', stdout: 'What it printed.', stderr: 'Its warnings.' },
  supportsCheckMode: true,

  async run(context) {
    const { params, checkMode, diffMode } = context;
    const { repo_name, repo_url = null } = params;
    const helm = await Helm.open(context);
    const known = textAt(
      (await repositories(helm)).find((each) => textAt(each, 'name') === repo_name),
      'url',
    );
    const args = commandFor(params, known);
    if (!args) return { changed: false, repo_name, repo_url };
    const after = { url: params.repo_state === 'present' ? repo_url : null };
    const diff = diffMode ? { before: { url: known ?? null }, after } : undefined;
    return { changed: true, diff, ...(checkMode ? {} : await helm.run(args, params.repo_password)) };
  },
});

async function repositories(helm: Helm): Promise<Dict[]> {
  const args = ['repo', 'list', '--output=json'];
  const result = await helm.attempt(args);
  return result.stderr.includes('no repositories to show') ? [] : dictsAt(tryJson(helm.checked(args, result).stdout));
}

/** Undefined when there is nothing to do. `known` is the address that helm has under this name. */
function commandFor(params: Params, known: string | undefined): string[] | undefined {
  const { repo_name, repo_url = '', force_update } = params;
  if (params.repo_state === 'absent') return known === undefined ? undefined : ['repo', 'remove', repo_name];
  if (known !== undefined && !force_update) {
    if (known.replace(/\/$/, '') === repo_url.replace(/\/$/, '')) return undefined;
    throw new ModuleFailure(`Repository already have a repository named ${repo_name}`);
  }
  return [
    ...['repo', 'add', repo_name, repo_url],
    ...option('--username', params.repo_username),
    ...when(params.repo_password !== undefined, '--password-stdin'),
    ...when(params.pass_credentials, '--pass-credentials'),
    ...when(force_update, '--force-update'),
    ...when(params.insecure_skip_tls_verify, '--insecure-skip-tls-verify'),
  ];
}
