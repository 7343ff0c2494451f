import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { findProgram } from '../../config/paths.ts';
import { messageOf, UnderstudyError } from '../../errors/error.ts';
import { bindingsOf } from '../../template/bindings.ts';
import { fromJson } from '../../values/json.ts';
import { UnsafeText, VaultedText } from '../../values/marked.ts';
import { toStr } from '../../values/repr.ts';
import { type Dict, isDict, type Value } from '../../values/value.ts';
import type { InventoryHost } from '../inventory.ts';
import type { Source } from './source.ts';

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

/** Reads what an inventory script prints for `--list` and, if that has no `_meta`, for `--host` of each host. */
export async function readScript(file: string, source: Source): Promise<void> {
  const listing = await jsonFrom(file, ['--list'], source);
  const hosts = readListing(listing, source);
  if (hostVariablesIn(listing)) return;
  for (const host of hosts) {
    source.inventory.define(host, bindingsOf(await jsonFrom(file, ['--host', host.name], source), { file }));
  }
}

/** An inventory plugin is Python that runs inside Ansible, so only the real `ansible-inventory` can read its source. */
export async function readThroughAnsible(file: string, plugin: string, source: Source): Promise<void> {
  const { settings } = source.services;
  // Understudy may itself be installed under that name.
  const program = settings.environment.UNDERSTUDY_READING_PLUGIN
    ? undefined
    : findProgram('ansible-inventory', settings);
  if (program === undefined) {
    throw new UnderstudyError(
      'unsupported',
      `The inventory plugin '${plugin}' needs ansible-inventory, which is not installed`,
      {
        origin: { file },
        hint: `Export it where Ansible is installed, and use the result: ansible-inventory -i ${file} --list --yaml --export > hosts.yml`,
      },
    );
  }
  const environment = {
    ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED: 'true',
    ANSIBLE_VARS_ENABLED: '',
    UNDERSTUDY_READING_PLUGIN: plugin,
  };
  readListing(await jsonFrom(program, ['-i', file, '--list', '--export'], source, environment), source);
}

function readListing(listing: Dict, source: Source): InventoryHost[] {
  const hosts = new Set(
    [...listing].flatMap(([name, group]) => (name === '_meta' ? [] : readGroup(toStr(name), group, source))),
  );
  const origin = source.file === undefined ? undefined : { file: source.file };
  for (const host of hosts) {
    const variables = hostVariablesIn(listing)?.get(host.name);
    if (isDict(variables)) source.inventory.define(host, bindingsOf(variables, origin));
  }
  return [...hosts];
}

function hostVariablesIn(listing: Dict): Dict | undefined {
  const meta = listing.get('_meta');
  const variables = isDict(meta) ? meta.get('hostvars') : undefined;
  return isDict(variables) ? variables : undefined;
}

function readGroup(name: string, written: Value, source: Source): InventoryHost[] {
  const group = source.group(name);
  const definition = normalise(name, written);
  const [hosts = [], children = [], variables = new Map()] = ['hosts', 'children', 'vars'].map((key) =>
    definition.get(key),
  );
  if (!Array.isArray(hosts) || !Array.isArray(children) || !isDict(variables)) {
    throw new UnderstudyError(
      'parse',
      `The group '${name}' needs lists for hosts and children, and a dictionary for vars`,
    );
  }
  source.inventory.define(group, bindingsOf(variables));
  for (const child of children) source.inventory.addChild(group, source.group(plainText(child)));
  return hosts.map((host) => source.host(plainText(host), group));
}

/** A list is a group's hosts; a dict with none of the three keys is one host of that name, with its variables. */
function normalise(name: string, written: Value): Dict {
  if (!isDict(written)) return new Map([['hosts', written]]);
  if (['hosts', 'vars', 'children'].some((key) => written.has(key))) return written;
  return new Map<Value, Value>([
    ['hosts', [name]],
    ['vars', written],
  ]);
}

function plainText(value: Value): string {
  return value instanceof UnsafeText ? value.text : toStr(value);
}

async function jsonFrom(
  program: string,
  args: string[],
  source: Source,
  extra: Record<string, string> = {},
): Promise<Dict> {
  const { cwd, environment } = source.services.settings;
  try {
    const running = promisify(execFile)(program, args, {
      cwd,
      env: { ...environment, ...extra },
      maxBuffer: MAX_OUTPUT_BYTES,
    });
    running.child.stdin?.end();
    const { stdout, stderr } = await running;
    if (stderr.trim()) source.services.warn(`${program}: ${stderr.trim()}`);
    const value = withMarks(fromJson(stdout.trim() || '{}'));
    if (isDict(value)) return value;
    throw new Error('it did not print a JSON object');
  } catch (error) {
    throw new UnderstudyError(
      'parse',
      `Inventory script (${program}) had an execution error: ${messageOf(error).trim()}`,
    );
  }
}

/** Ansible's JSON spells `!unsafe` and `!vault` as objects with one special key. */
function withMarks(value: Value): Value {
  if (Array.isArray(value)) return value.map(withMarks);
  if (!isDict(value)) return value;
  const [unsafe, vaulted] = [value.get('__ansible_unsafe'), value.get('__ansible_vault')];
  if (typeof unsafe === 'string') return new UnsafeText(unsafe);
  if (typeof vaulted === 'string') return new VaultedText(vaulted);
  return new Map([...value].map(([key, member]) => [key, withMarks(member)]));
}
