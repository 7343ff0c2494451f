import { defineModule, type Host, ModuleFailure, repr, toValue } from '@understudy/core';
import { option, runChecked, runTool, when } from '../shared/commands.ts';
import { refuseFirst } from '../shared/refuse-first.ts';
import {
  listRepositories,
  REPOSITORY_PARAMETERS,
  type Repository,
  type RepositoryParams,
  satisfies,
  wantedRepository,
  ZYPPER_OPTIONS,
} from './zypper/repository.ts';

const ZYPPER = ['zypper', ...ZYPPER_OPTIONS];

export default defineModule({
  name: 'community.general.zypper_repository',
  summary: 'Adds or removes a repository of zypper.',
  notes: ['`priority` needs zypper 1.12.25. With an older one it fails, where Ansible ignores it.'],
  parameters: REPOSITORY_PARAMETERS,
  returns: { repodata: 'The repository as it was asked for.', state: 'As given.' },

  async run(context) {
    const { params, host } = context;
    const { state, runrefresh } = params;
    if (params.repo === '*' || params.name === '*') {
      if (!runrefresh) throw new ModuleFailure('repo=* can only be used with the runrefresh option.');
      await refresh(host, params.auto_import_keys);
      return { changed: false, runrefresh };
    }
    refuseIncomplete(params);
    const { wanted, hasKey } = await wantedRepository(context);
    const matches = await findMatches(host, wanted, params);
    const handle = wanted.alias || (params.repo ?? '');
    const report = { repodata: wanted, state };
    if (state === 'absent') {
      if (matches.length > 0) await runChecked(host, [...ZYPPER, 'removerepo', handle]);
      return { changed: matches.length > 0, ...report };
    }

    const [only] = matches;
    const changed = !(only && matches.length === 1 && (await satisfies(host, only, wanted)));
    if (changed) {
      for (const { url } of matches) await runChecked(host, [...ZYPPER, 'removerepo', url ?? '']);
      const result = await runTool(host, addCommand(wanted));
      if (result.rc !== 0) throw new ModuleFailure(`Zypper failed with rc ${result.rc}`, { ...result, ...report });
    }
    const importsKeys = params.auto_import_keys || hasKey;
    if (runrefresh || (changed && importsKeys)) await refresh(host, importsKeys, handle);
    return { changed, ...report };
  },
});

function refuseIncomplete({ repo, name, state }: RepositoryParams): void {
  const isFile = repo?.endsWith('.repo');
  refuseFirst(
    [state === 'present' && !repo, 'Module option state=present requires repo'],
    [!repo && !name, 'Alias or repo parameter required when state=absent'],
    [isFile && name, "Incompatible option: 'name'. Do not use name when adding .repo files"],
    [state === 'present' && !isFile && !name, 'Name required when adding non-repo files.'],
  );
}

/** Those with the alias, and those with the URL. */
async function findMatches(host: Host, wanted: Repository, params: RepositoryParams): Promise<Repository[]> {
  const all = await listRepositories(host);
  const matches = [
    ...new Set([...all.filter(({ alias }) => alias === wanted.alias), ...all.filter(({ url }) => url === wanted.url)]),
  ];
  if (matches.length < 2 || params.overwrite_multiple) return matches;
  throw new ModuleFailure(
    `More than one repo matched "${wanted.url}": "${repr(toValue(matches))}". Use overwrite_multiple to allow more than one repo to be overwritten`,
  );
}

function addCommand({ url, alias, name, priority, enabled, gpgcheck, autorefresh }: Repository): string[] {
  return [
    ...[...ZYPPER, 'addrepo', '--check'],
    ...option('--name', name || undefined),
    ...option('--priority', priority || undefined),
    ...when(enabled === '0', '--disable'),
    gpgcheck === '1' ? '--gpgcheck' : '--no-gpgcheck',
    ...when(autorefresh === '1', '--refresh'),
    url ?? '',
    ...when(!url?.endsWith('.repo'), alias ?? ''),
  ];
}

async function refresh(host: Host, importsKeys: boolean, repository?: string): Promise<void> {
  await runChecked(host, [
    ...ZYPPER,
    ...when(importsKeys, '--gpg-auto-import-keys'),
    'refresh',
    '--force',
    ...option('-r', repository),
  ]);
}
