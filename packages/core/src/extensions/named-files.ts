import { join, parse } from 'node:path';
import { splitFullName } from '../config/collections.ts';
import { isFile } from '../config/paths.ts';
import { BUILTIN } from '../config/routing.ts';
import { type BridgeServices, findAnsibleCore } from '../python/services.ts';
import { pluginFiles } from './plugin-files.ts';

const MAX_REDIRECTS = 20;
/** Where the callbacks went that Ansible once had itself, and still knows by their short names. */
const HEIRS = ['ansible.posix', 'community.general', 'community.grafana', 'amazon.aws', 'theforeman.foreman'];

/** The file of a callback or vars plugin that a setting names. A script wins over its Python twin. */
export function findNamedPlugin(
  kind: 'callback' | 'vars',
  name: string,
  services: BridgeServices,
  redirects = 0,
): string | undefined {
  const { collections, pluginFolders } = services;
  const { collection = 'ansible.legacy', rest = name } = splitFullName(name) ?? {};
  const within = (folders: readonly string[], stem: string): string | undefined =>
    pluginFiles(folders).find((file) => parse(file).name === stem);
  const elsewhere = (fullName: string): string | undefined =>
    redirects < MAX_REDIRECTS ? findNamedPlugin(kind, fullName, services, redirects + 1) : undefined;

  if (collection === 'ansible.legacy') return within(pluginFolders.of(kind), rest) ?? elsewhere(`${BUILTIN}.${rest}`);
  if (collection === BUILTIN) {
    const core = findAnsibleCore(services);
    const own = core && [join(core, 'ansible', 'plugins', kind, `${rest}.py`)].find(isFile);
    return own || (kind === 'callback' ? HEIRS : []).map((heir) => elsewhere(`${heir}.${rest}`)).find(Boolean);
  }
  const redirect = collections.runtime(collection, 'plugin_routing', kind, rest, 'redirect');
  if (typeof redirect === 'string') return elsewhere(redirect);
  const folder = collections.folderOf(collection);
  const subfolders = rest.split('.');
  const stem = subfolders.pop() ?? rest;
  return folder && within([join(folder, 'plugins', kind, ...subfolders)], stem);
}
