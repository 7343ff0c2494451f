import { defineModule, joinPath, ModuleFailure, type ParameterSchema } from '@understudy/core';
import { wordsOf } from '../shared/commands.ts';
import { FILE_PARAMETERS } from '../shared/files/parameters.ts';
import { TextFile } from '../shared/files/text-file.ts';
import { formatIni, type IniSections, trySections, withDefaults } from '../shared/ini.ts';

const description = 'The option of that name in dnf.conf(5).';
const TEXT = { type: 'string', description } as const;
const SWITCH = { type: 'boolean', description } as const;
const LIST = { type: 'array', items: { type: 'string' }, description } as const;

const each = (names: string, schema: ParameterSchema): Record<string, ParameterSchema> =>
  Object.fromEntries(wordsOf(names).map((name) => [name, schema]));

/** The parameters that become options of the repository. */
const OPTIONS: Readonly<Record<string, ParameterSchema>> = {
  ...each(
    `bandwidth cost deltarpm_metadata_percentage deltarpm_percentage failovermethod gpgcakey http_caching include ip_resolve
    metadata_expire metadata_expire_filter metalink mirrorlist mirrorlist_expire priority proxy proxy_username retries
    throttle timeout ui_repoid_vars username`,
    TEXT,
  ),
  ...each(
    `async countme enabled enablegroups gpgcheck keepalive module_hotfixes protect repo_gpgcheck s3_enabled
    skip_if_unavailable ssl_check_cert_permissions`,
    SWITCH,
  ),
  ...each('baseurl gpgkey includepkgs', LIST),
  ...each('password proxy_password', { ...TEXT, secret: true }),
  keepcache: { ...TEXT, enum: ['0', '1'] },
  exclude: { ...LIST, aliases: ['excludepkgs'] },
  sslcacert: { ...TEXT, aliases: ['ca_cert'] },
  sslclientcert: { ...TEXT, aliases: ['client_cert'] },
  sslclientkey: { ...TEXT, aliases: ['client_key'] },
  sslverify: { ...SWITCH, aliases: ['validate_certs'] },
};

export default defineModule({
  name: 'ansible.builtin.yum_repository',
  summary: 'Keeps a repository in a `.repo` file. As in Ansible, a file that is rewritten loses its comments.',
  parameters: {
    properties: {
      name: { type: 'string', description: "The repository's id." },
      description: { type: 'string', description: 'Its name for people.' },
      state: { type: 'string', enum: ['present', 'absent'], default: 'present', description: 'Whether it is wanted.' },
      file: { type: 'string', description: 'The name of the file without `.repo`; by default, the id.' },
      reposdir: { type: 'string', format: 'path', default: '/etc/yum.repos.d', description: 'The folder of the file.' },
      ...OPTIONS,
      ...FILE_PARAMETERS,
    },
    required: ['name'],
  },
  returns: { repo: 'The id.', state: 'The state.' },
  supportsCheckMode: true,
  plan: 'overlay',

  async run(context) {
    const { params, host, checkMode } = context;
    const { name, state, reposdir } = params;
    const path = joinPath(reposdir, `${params.file ?? name}.repo`);
    const options = state === 'present' ? optionsOf(params) : undefined;
    const [folder, file] = await Promise.all([host.stat(reposdir, { follow: true }), TextFile.open(context, path)]);
    if (folder?.type !== 'directory') throw new ModuleFailure(`Repo directory '${reposdir}' does not exist.`);
    const sections = trySections(file.text ?? '');
    if (sections === undefined) throw new ModuleFailure(`Failed to read ${path}: it is not an INI file`);

    const before = inOrder(sections);
    sections.delete(name);
    if (options) sections.set(name, options);
    const after = inOrder(sections);
    const result = { repo: name, state, diff: { before_header: path, before, after_header: path, after } };
    if (before !== after && after === '') {
      if (!checkMode) await host.remove(path);
      return { changed: true, ...result };
    }
    const { changed } = await file.save(before === after ? undefined : formatIni(sections), params);
    return { changed, ...result };
  },
});

function optionsOf(params: Readonly<Record<string, unknown>>): Map<string, string> {
  if ((params.baseurl ?? params.metalink ?? params.mirrorlist) === undefined) {
    throw new ModuleFailure("Parameter 'baseurl', 'metalink' or 'mirrorlist' is required.");
  }
  if (params.description === undefined) throw new ModuleFailure("Parameter 'description' is required.");
  const options = ['name', ...Object.keys(OPTIONS)].sort().flatMap((name): [string, string][] => {
    const value = params[name === 'name' ? 'description' : name];
    if (Array.isArray(value)) return [[name, value.join(name === 'baseurl' || name === 'gpgkey' ? '\n' : ' ')]];
    return value === undefined ? [] : [[name, String(typeof value === 'boolean' ? Number(value) : value)]];
  });
  return new Map(options);
}

/** The order of sections and options is no difference. As in Ansible's diff, a value's later lines are not indented. */
function inOrder(sections: IniSections): string {
  const byName = ([a]: [string, unknown], [b]: [string, unknown]): number => (a < b ? -1 : 1);
  return formatIni(
    new Map(
      [...withDefaults(sections)].sort(byName).map(([name, options]) => [name, new Map([...options].sort(byName))]),
    ),
  ).replaceAll('\n\t', '\n');
}
