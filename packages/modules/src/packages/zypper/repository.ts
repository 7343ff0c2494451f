import { type Host, type ModuleContext, ModuleFailure, type ParamsOf, unlessRefused } from '@understudy/core';
import { READ_ONLY, readText, requireTool, runChecked } from '../../shared/commands.ts';
import { downloadToScratch } from '../../shared/download.ts';
import { tryIni } from '../../shared/ini.ts';
import { repositoriesIn } from './protocol.ts';

export const REPOSITORY_PARAMETERS = {
  properties: {
    name: { type: 'string', description: 'The alias of the repository. A `.repo` file brings its own.' },
    repo: { type: 'string', description: 'Its URL, or that of a `.repo` file. `*` with `runrefresh` refreshes all.' },
    state: { type: 'string', enum: ['present', 'absent'], default: 'present', description: 'Whether zypper has it.' },
    description: { type: 'string', description: 'Its long name.' },
    enabled: { type: 'boolean', default: true, description: 'Whether packages come from it.' },
    priority: { type: 'integer', description: 'Its priority. The lowest number wins.' },
    autorefresh: {
      type: 'boolean',
      default: true,
      aliases: ['refresh'],
      description: 'Let zypper refresh it by itself.',
    },
    disable_gpg_check: { type: 'boolean', default: false, description: 'Do not check its signatures.' },
    runrefresh: { type: 'boolean', default: false, description: 'Refresh it now.' },
    auto_import_keys: {
      type: 'boolean',
      default: false,
      description: 'Trust its key, and refresh it if it is new or changed.',
    },
    overwrite_multiple: {
      type: 'boolean',
      default: false,
      description: 'If one repository has the alias and another the URL, replace both.',
    },
  },
} as const;

export type RepositoryParams = ParamsOf<typeof REPOSITORY_PARAMETERS>;

/** In zypper's own terms, in which a switch is `0` or `1`. Null is what the task leaves open. */
export type Repository = {
  readonly alias: string | null;
  readonly name: string | null;
  readonly priority: string | number | null;
  readonly enabled: string;
  readonly autorefresh: string;
  readonly gpgcheck: string;
  readonly url: string | null;
};

export const ZYPPER_OPTIONS = ['--quiet', '--non-interactive'];
const NO_REPOSITORIES = 6;

export async function listRepositories(host: Host): Promise<Repository[]> {
  const argv = [await requireTool(host, 'zypper'), ...ZYPPER_OPTIONS, '--xmlout', 'repos'];
  const result = await host.run(argv, READ_ONLY);
  if (result.rc === NO_REPOSITORIES) return [];
  if (result.rc !== 0) throw new ModuleFailure(`Failed to execute "${argv.join(' ')}"`, { ...result });
  return repositoriesIn(result.stdout).map(
    ({ alias = '', name = '', priority = '', enabled = '', autorefresh = '', gpgcheck = '', url = '' }) => ({
      alias,
      name,
      priority,
      enabled,
      autorefresh,
      gpgcheck,
      url,
    }),
  );
}

/** What the task asks for. What a `.repo` file says comes first. */
export async function wantedRepository(
  context: ModuleContext<RepositoryParams>,
): Promise<{ wanted: Repository; hasKey: boolean }> {
  const { params } = context;
  const [alias, file] = params.repo?.endsWith('.repo') ? await readRepoFile(context, params.repo) : [params.name];
  const flag = (key: string, isOn: boolean): string => file?.get(key) ?? (isOn ? '1' : '0');
  const wanted = {
    url: file?.get('baseurl') ?? params.repo ?? null,
    alias: alias ?? null,
    name: file?.get('name') ?? params.description ?? null,
    priority: params.priority ?? null,
    enabled: flag('enabled', params.enabled),
    gpgcheck: flag('gpgcheck', !params.disable_gpg_check),
    autorefresh: flag('autorefresh', params.autorefresh),
  };
  return { wanted, hasKey: file?.has('gpgkey') ?? false };
}

async function readRepoFile(context: ModuleContext, source: string): Promise<[string, ReadonlyMap<string, string>]> {
  const download = (): Promise<string> =>
    downloadToScratch(context, source, 'source.repo').catch((error: unknown) => {
      if (!(error instanceof ModuleFailure)) throw error;
      throw new ModuleFailure('Error downloading .repo file from provided URL', {}, error.message);
    });
  const text = await unlessRefused(readText(context.host, /^https?:\/\//.test(source) ? await download() : source));
  if (text === undefined) throw new ModuleFailure('Error opening .repo file from provided path');
  const sections = tryIni(text);
  if (!sections) throw new ModuleFailure('Invalid format, .repo file could not be parsed');
  const [only] = sections;
  if (!only || sections.size > 1)
    throw new ModuleFailure(`Invalid format, .repo file contains ${sections.size} repositories, expected 1`);
  if (!only[1].has('baseurl')) throw new ModuleFailure('No baseurl found in .repo file');
  return only;
}

export async function satisfies(host: Host, actual: Repository, wanted: Repository): Promise<boolean> {
  const keys = ['alias', 'name', 'priority', 'enabled', 'autorefresh', 'gpgcheck'] as const;
  if (keys.some((key) => wanted[key] && String(wanted[key]) !== actual[key])) return false;
  return (await plainUrl(host, actual.url ?? '')) === (await plainUrl(host, wanted.url ?? ''));
}

/** zypper lists a URL with its variables filled in. */
async function plainUrl(host: Host, url: string): Promise<string> {
  let plain = url.replace(/\/+$/, '');
  for (const [variable, tag] of [
    ['$releasever', '%{version}'],
    ['$basearch', '%{arch}'],
  ] as const) {
    if (!plain.includes(variable)) continue;
    const { stdout } = await runChecked(host, ['rpm', '-q', '--qf', tag, '-f', '/etc/os-release'], READ_ONLY);
    plain = plain.replaceAll(variable, stdout);
  }
  return plain;
}
