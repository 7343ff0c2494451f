import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { dumpYaml, isDict, toDict, UnderstudyError } from '@understudy/core';
import { type Installation, readMetadata } from './installation.ts';
import { type RoleRequirement, roleRequirement, text } from './requirements.ts';
import { httpOptions } from './server.ts';
import { install } from './staging.ts';

const META_FILES = ['meta/main.yml', 'meta/main.yaml'];
/** ansible-galaxy reads and writes this too. */
const INSTALL_INFO = 'meta/.galaxy_install_info';

/** Installs roles and, after them, what they depend on. */
export async function installRoles(
  wanted: readonly RoleRequirement[],
  folder: string,
  installation: Installation,
  onFailure: (name: string, error: UnderstudyError) => void,
): Promise<void> {
  const queue = new Map(wanted.map((role) => [role.name, role]));
  for (const role of queue.values()) {
    const destination = resolve(folder, role.name);
    try {
      if (!destination.startsWith(`${resolve(folder)}/`))
        throw new UnderstudyError('failed', 'its name leads out of the roles folder');
      await installRole(
        role,
        destination,
        wanted.includes(role) ? installation.force : installation.forceDependencies,
        installation,
      );
    } catch (error) {
      if (!(error instanceof UnderstudyError)) throw error;
      onFailure(role.name, error);
      continue;
    }
    for (const dependency of installation.withDependencies ? dependenciesOf(destination) : []) {
      if (queue.has(dependency.name)) continue;
      installation.say(`- adding dependency: ${dependency.name}`);
      queue.set(dependency.name, dependency);
    }
  }
}

async function installRole(
  role: RoleRequirement,
  destination: string,
  force: boolean,
  installation: Installation,
): Promise<void> {
  const { say, warn } = installation;
  if (existsSync(destination) && !force) {
    const present = versionOf(destination);
    if (role.version === undefined || role.version === present)
      say(`- ${role.name}${present ? ` (${present})` : ''} is already installed, skipping.`);
    else
      warn(
        `- ${role.name} (${present ?? 'unknown version'}) is already installed - use --force to change version to ${role.version}`,
      );
    return;
  }
  const { folder, version } = await fetchRole(role, installation);
  const root = [folder, ...readdirSync(folder).map((name) => join(folder, name))].find((each) =>
    META_FILES.some((file) => existsSync(join(each, file))),
  );
  if (root === undefined)
    throw new UnderstudyError('failed', 'this role does not appear to have a meta/main.yml file.');
  say(`- extracting ${role.name} to ${destination}`);
  const info = dumpYaml(toDict({ install_date: new Date().toUTCString(), version: version ?? '' }));
  install(root, destination, (draft) => writeFileSync(join(draft, INSTALL_INFO), info));
  say(`- ${role.name}${version ? ` (${version})` : ''} was installed successfully`);
}

async function fetchRole(
  { kind, source, version }: RoleRequirement,
  { staging, settings, servers }: Installation,
): Promise<{ folder: string; version: string | undefined }> {
  if (kind === 'git') return { folder: await staging.git(source, version), version };
  if (kind === 'archive') return { folder: await staging.archive(source, httpOptions(settings)), version };
  if (kind === 'folder') return { folder: resolve(source), version };
  for (const server of servers()) {
    const download = await server.role(source, version);
    if (download) return { folder: await staging.archive(download.url, download.http), version: download.version };
  }
  throw new UnderstudyError(
    'failed',
    `sorry, ${source} was not found on ${servers()
      .map(({ url }) => url)
      .join(', ')}.`,
  );
}

/** A dependency that is neither `owner.name` nor has a source is one of the project's own roles. */
function dependenciesOf(folder: string): RoleRequirement[] {
  const meta = readMetadata(folder, ...META_FILES);
  const more = readMetadata(folder, 'meta/requirements.yml', 'meta/requirements.yaml') ?? [];
  const entries = [
    isDict(meta) ? (meta.get('dependencies') ?? []) : [],
    isDict(more) ? (more.get('roles') ?? []) : more,
  ].flat();
  return entries.map(roleRequirement).filter(({ kind, source }) => kind !== 'galaxy' || source.split('.').length === 2);
}

function versionOf(folder: string): string | undefined {
  return text(readMetadata(folder, INSTALL_INFO), 'version') || undefined;
}

/** From the first folder that has it. Only what has a role's meta/main.yml is removed. Says whether there was one. */
export function removeRole(name: string, folders: readonly string[]): boolean {
  const folder = folders.filter(existsSync).find((each) => listRoles(each).some((role) => role.name === name));
  if (folder !== undefined) rmSync(join(folder, name), { recursive: true });
  return folder !== undefined;
}

export function listRoles(folder: string): { name: string; version: string | undefined }[] {
  const names = readdirSync(folder).filter((name) => META_FILES.some((file) => existsSync(join(folder, name, file))));
  return names.sort().map((name) => ({ name, version: versionOf(join(folder, name)) }));
}
