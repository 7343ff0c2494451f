// Writes packages/core/src/config/known-names.txt, the names that Understudy knows without a collection being
// installed. Give it the site-packages folder of an installed `ansible` package:
//
//   node scripts/known-names.js PREFIX/lib/python3.14/site-packages
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, parse } from 'node:path';

const yaml = createRequire(new URL('../packages/core/', import.meta.url))('yaml');
const TABLE = new URL('../packages/core/src/config/known-names.txt', import.meta.url);
const BUILTIN = 'ansible.builtin';
const KINDS = ['modules', 'action', 'filter', 'test', 'lookup'];
/** The namespaces whose contents are listed. The others are vendors', and would make the table five times as long. */
const LISTED = /^(ansible|community|kubernetes)\./;
/** Entries that are there only for ansible-core's own tests. */
const FOR_TESTS = /^(test(group|legacy)$|formerly_core_|uses_redirected_)/;
const WIDTH = 120;

const [site] = process.argv.slice(2);
if (site === undefined) throw new Error('Name the site-packages folder that holds ansible and ansible_collections');

const namesIn = (folder) => (existsSync(folder) ? readdirSync(folder).filter((name) => /^[a-z]/.test(name)) : []);
const readYaml = (file) => (existsSync(file) ? yaml.parse(readFileSync(file, 'utf8'), { uniqueKeys: false }) : {});
const folderOf = (collection) => join(site, 'ansible_collections', ...collection.split('.'));

/** The entries of each `KIND FROM TO`. */
const rows = new Map();

function add(kind, from, name, target) {
  const [, to, rest] = /^(\w+\.\w+)\.(.+)$/.exec(target);
  const key = `${kind} ${from} ${to}`;
  if (!FOR_TESTS.test(name)) rows.set(key, (rows.get(key) ?? new Set()).add(rest === name ? name : `${name}=${rest}`));
}

function addCore() {
  const runtime = readYaml(join(site, 'ansible/config/ansible_builtin_runtime.yml'));
  for (const kind of KINDS)
    for (const [name, { redirect }] of Object.entries(runtime.plugin_routing[kind]))
      if (redirect && !name.includes('.')) add(kind, BUILTIN, name, redirect);
  for (const [group, [first]] of Object.entries(runtime.action_groups))
    for (const extended of first.metadata?.extend_group ?? []) add('group', BUILTIN, group, extended);
}

/** A name with a tombstone counts as one that the collection has, since an older release of it does. */
function addCollection(collection) {
  const folder = folderOf(collection);
  const routing = readYaml(join(folder, 'meta/runtime.yml')).plugin_routing ?? {};
  const routes = routing.modules ?? {};
  const files = namesIn(join(folder, 'plugins/modules')).map((file) => parse(file).name);
  for (const name of [...files, ...Object.keys(routes)])
    add('modules', collection, name, routes[name]?.redirect ?? `${collection}.${name}`);
  for (const kind of ['filter', 'test', 'lookup'])
    for (const [name, { redirect }] of Object.entries(routing[kind] ?? {}))
      if (redirect) add(kind, collection, name, redirect);
}

function section(heading, entries) {
  const lines = [heading, ' '];
  for (const entry of [...entries].sort()) {
    if (lines.at(-1).length + entry.length >= WIDTH) lines.push(' ');
    lines.push(`${lines.pop()} ${entry}`);
  }
  return lines.join('\n');
}

const installed = namesIn(join(site, 'ansible_collections'))
  .filter((namespace) => /^\w+$/.test(namespace) && !namespace.startsWith('ansible_'))
  .flatMap((namespace) => namesIn(folderOf(namespace)).map((name) => `${namespace}.${name}`));
addCore();
for (const collection of installed.filter((each) => LISTED.test(each))) addCollection(collection);
const targets = [...rows.keys()].map((key) => key.split(' ')[2]).filter((each) => each !== BUILTIN);
rows.set('collections', new Set([...installed, ...targets]));

const header = '# Written by scripts/known-names.js. known-names.ts says how to read it.';
const sections = [...rows.keys()].sort().map((key) => section(key, rows.get(key)));
writeFileSync(TABLE, `${[header, ...sections].join('\n\n')}\n`);
