import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  Collections,
  DataFiles,
  dumpYaml,
  rootIn,
  type Settings,
  toDict,
  toJson,
  UnderstudyError,
  Vault,
} from '@understudy/core';
import { type BaseFlag, defineCommand } from '../command.ts';
import { BASE_FLAGS } from '../common-flags.ts';
import { type Arguments, UsageError } from '../flags.ts';
import { buildCollection } from '../galaxy/build.ts';
import { installedIn } from '../galaxy/collection-files.ts';
import { installCollections } from '../galaxy/collections.ts';
import type { Installation } from '../galaxy/installation.ts';
import { collectionRequirement, type Requirements, readRequirements, roleRequirement } from '../galaxy/requirements.ts';
import { installRoles, listRoles, removeRole } from '../galaxy/roles.ts';
import { serversOf } from '../galaxy/server.ts';
import { initCollection, initRole } from '../galaxy/skeletons.ts';
import { Staging } from '../galaxy/staging.ts';
import type { Output } from '../output.ts';
import { pathFlag, pathsFlag } from '../run-options.ts';

const FLAGS = {
  ...BASE_FLAGS,
  requirements: { names: '-r --role-file --requirements-file', value: 'FILE', help: 'a requirements.yml' },
  path: { names: '-p --roles-path --collections-path', value: 'FOLDER', help: 'where to install, or to look' },
  force: { names: '-f --force', help: 'replace what is installed' },
  forceWithDeps: { names: '--force-with-deps', help: 'and its dependencies' },
  noDeps: { names: '-n --no-deps', help: 'leave dependencies out' },
  upgrade: { names: '-U --upgrade', help: 'collections: take the newest version that fits' },
  pre: { names: '--pre', help: 'collections: consider pre-releases' },
  ignoreErrors: { names: '-i --ignore-errors', help: 'roles: go on after one that fails' },
  server: { names: '-s --server', value: 'URL', help: 'the Galaxy server' },
  token: { names: '--token --api-key', value: 'TOKEN', help: 'its API token' },
  ignoreCerts: { names: '-c --ignore-certs', help: 'do not verify its certificate' },
  format: { names: '--format', value: 'FORMAT', help: 'collection list: human, json or yaml' },
  initPath: { names: '--init-path', value: 'FOLDER', help: 'init: where to make it' },
  offline: { names: '--offline', help: 'install: ask no Galaxy server' },
  outputPath: { names: '--output-path', value: 'FOLDER', help: 'collection build: where to put the tarball' },
  timeout: { names: '--timeout', value: 'SECONDS', help: 'how long to wait for it' },
};

type Args = Arguments<keyof typeof FLAGS | BaseFlag>;
type Kind = 'role' | 'collection' | undefined;

export default defineCommand({
  usage: 'galaxy [role|collection] install|list|init|build|remove [options] [NAME...]',
  description:
    'Installs roles and collections from git, tarballs, folders and Galaxy servers; lists, starts, builds and removes them.',
  flags: FLAGS,
  overrides: (args) => ({
    GALAXY_IGNORE_CERTS: args.enabled('ignoreCerts'),
    GALAXY_SERVER_TIMEOUT: args.integer('timeout'),
  }),

  async run(args, settings, { output }) {
    const kind = (['role', 'collection'] as const).find((each) => each === args.positional[0]);
    const [action, ...names] = args.positional.slice(kind ? 1 : 0);
    const paths = pathsFlag(args.all('path')) ?? [];
    const roleFolders = [...paths, ...settings.get('DEFAULT_ROLES_PATH')];
    if (action === 'install') await install(wanted(kind, names, args, output), paths[0], args, settings, output);
    else if (action === 'list' && kind === 'collection')
      showCollections(paths, names, args.last('format'), settings, output);
    else if (action === 'list') showRoles(roleFolders, names, output);
    else if (action === 'init') init(kind, names, args, output);
    else if (action === 'build' && kind === 'collection') await build(names, args, output);
    else if (action === 'remove' && kind !== 'collection') remove(names, roleFolders, output);
    else throw new UsageError("choose an action: 'install', 'list', 'init', 'collection build' or 'role remove'");
    return 0;
  },
});

function wanted(kind: Kind, names: readonly string[], args: Args, output: Output): Requirements {
  const file = args.last('requirements');
  if ((file === undefined) === (names.length === 0))
    throw new UnderstudyError('usage', 'Give either what to install or a requirements file, but not both');
  if (file === undefined) {
    return kind === 'collection'
      ? { roles: [], collections: names.map(collectionRequirement) }
      : { roles: names.map(roleRequirement), collections: [] };
  }
  const { roles, collections } = readRequirements(file);
  // One -p cannot be the place for both.
  const only = kind ?? (args.has('path') ? 'role' : undefined);
  const ignored =
    only === 'role' && collections.length > 0
      ? 'collection'
      : only === 'collection' && roles.length > 0
        ? 'role'
        : undefined;
  if (ignored)
    output.errorLine(
      `[WARNING]: The ${ignored}s in ${file} are ignored. To install them, run 'galaxy ${ignored} install -r ${file}'.`,
      'magentaBright',
    );
  return { roles: only === 'collection' ? [] : roles, collections: only === 'role' ? [] : collections };
}

async function install(
  { roles, collections }: Requirements,
  path: string | undefined,
  args: Args,
  settings: Settings,
  output: Output,
): Promise<void> {
  const installation: Installation = {
    settings,
    staging: new Staging(),
    force: args.has('force') || args.has('forceWithDeps'),
    forceDependencies: args.has('forceWithDeps'),
    withDependencies: !args.has('noDeps'),
    servers: (chosen) =>
      args.has('offline') ? [] : serversOf(settings, chosen ?? args.last('server'), args.last('token')),
    say: (line) => output.line(line),
    warn: (line) => output.errorLine(`[WARNING]: ${line}`, 'magentaBright'),
  };
  const onFailure = (name: string, { message }: UnderstudyError): void => {
    const fault = `- ${name} was NOT installed successfully: ${message}`;
    if (!args.has('ignoreErrors'))
      throw new UnderstudyError('failed', fault, { hint: 'With --ignore-errors, the other roles are installed.' });
    installation.warn(fault);
  };
  try {
    await installRoles(roles, path ?? settings.get('DEFAULT_ROLES_PATH')[0] ?? 'roles', installation, onFailure);
    const options = { upgrade: args.has('upgrade'), takesPrereleases: args.has('pre') };
    if (collections.length > 0)
      await installCollections(
        collections,
        path ?? settings.get('COLLECTIONS_PATHS')[0] ?? 'collections',
        installation,
        options,
      );
  } finally {
    installation.staging.remove();
  }
}

function showRoles(folders: readonly string[], names: readonly string[], output: Output): void {
  for (const folder of new Set(folders.filter(existsSync))) {
    output.line(`# ${folder}`);
    const roles = listRoles(folder).filter(({ name }) => names.length === 0 || names.includes(name));
    for (const { name, version } of roles) output.line(`- ${name}, ${version ?? '(unknown version)'}`);
  }
}

function showCollections(
  paths: readonly string[],
  names: readonly string[],
  format: string | undefined,
  settings: Settings,
  output: Output,
): void {
  const configured = new Collections(settings, new DataFiles(new Vault([]), () => {})).roots();
  const tables = [...new Set([...paths.map(rootIn), ...configured])]
    .map((root) => ({ root, rows: installedIn(root).filter(({ name }) => names.length === 0 || names.includes(name)) }))
    .filter(({ rows }) => rows.length > 0);
  const data = new Map(
    tables.map(({ root, rows }) => [root, new Map(rows.map(({ name, version }) => [name, toDict({ version })]))]),
  );
  if (format === 'json') return output.line(toJson(data));
  if (format === 'yaml') return output.line(dumpYaml(data));
  if ((format ?? 'human') !== 'human') throw new UsageError(`--format is human, json or yaml, not '${format}'`);
  for (const { root, rows } of tables) {
    const width = Math.max(10, ...rows.map(({ name }) => name.length));
    output.line(`\n# ${root}\n${'Collection'.padEnd(width)} Version\n${'-'.repeat(width)} -------`);
    for (const { name, version } of rows) output.line(`${name.padEnd(width)} ${version}`);
  }
}

function init(kind: Kind, [name, ...more]: readonly string[], args: Args, output: Output): void {
  if (name === undefined || more.length > 0) throw new UsageError('init takes one name');
  (kind === 'collection' ? initCollection : initRole)(name, pathFlag(args.last('initPath')) ?? '.', args.has('force'));
  output.line(`- ${kind === 'collection' ? 'Collection' : 'Role'} ${name} was created successfully`);
}

async function build(folders: readonly string[], args: Args, output: Output): Promise<void> {
  for (const folder of folders.length > 0 ? folders : ['.']) {
    const { name, file } = await buildCollection(
      resolve(folder),
      resolve(pathFlag(args.last('outputPath')) ?? '.'),
      args.has('force'),
    );
    output.line(`Created collection for ${name} at ${file}`);
  }
}

function remove(names: readonly string[], folders: readonly string[], output: Output): void {
  if (names.length === 0) throw new UsageError('name the roles to remove');
  for (const name of names)
    output.line(removeRole(name, folders) ? `- successfully removed ${name}` : `- ${name} is not installed, skipping.`);
}
