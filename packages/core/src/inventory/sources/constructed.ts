import { UnderstudyError } from '../../errors/error.ts';
import type { Scope } from '../../template/api.ts';
import { parseBoolean } from '../../values/convert.ts';
import { toStr, typeName } from '../../values/repr.ts';
import { truthy } from '../../values/truth.ts';
import { type Dict, isDict, type Value } from '../../values/value.ts';
import { originOf } from '../../yaml/origins.ts';
import type { InventoryHost } from '../inventory.ts';
import { type Source, toIdentifier } from './source.ts';

const OPTIONS = ['plugin', 'strict', 'compose', 'groups', 'keyed_groups', 'leading_separator', 'use_vars_plugins'];

/** The `constructed` plugin: variables and groups made from what is already known of each host. */
export async function readConstructed(config: Dict, source: Source, earlierFolders: readonly string[]): Promise<void> {
  for (const [key, value] of config) {
    if (OPTIONS.includes(toStr(key)) || !truthy(value)) continue;
    throw new UnderstudyError('unsupported', `The constructed inventory's option '${toStr(key)}' is not supported`, {
      origin: originOf(config, key),
    });
  }
  const folders = parseBoolean(config.get('use_vars_plugins') ?? false) ? earlierFolders : [];
  for (const host of [...source.inventory.hosts.values()]) await new Construction(config, source, host, folders).run();
}

class Construction {
  constructor(
    private readonly config: Dict,
    private readonly source: Source,
    private readonly host: InventoryHost,
    private readonly varsFolders: readonly string[],
  ) {}

  async run(): Promise<void> {
    const { inventory, services } = this.source;
    for (const [name, expression] of this.table('compose')) {
      await this.attempt(`Could not set ${name}`, async (scope) => {
        inventory.define(this.host, [[name, await services.templar.evaluate(toStr(expression), scope)]]);
      });
    }
    for (const [name, condition] of this.table('groups')) {
      await this.attempt(`Could not decide on the group ${name}`, async (scope) => {
        if (await services.templar.condition(condition, scope)) this.join(name);
      });
    }
    const keyed = this.config.get('keyed_groups') ?? [];
    for (const rule of Array.isArray(keyed) ? keyed : [keyed]) {
      if (!isDict(rule))
        throw new UnderstudyError('parse', `Invalid keyed group entry, it must be a dictionary: ${toStr(rule)}`);
      await this.attempt(`Could not generate a group from ${toStr(rule.get('key') ?? '')}`, (scope) =>
        this.joinKeyed(rule, scope),
      );
    }
  }

  private table(option: string): [string, Value][] {
    const table = this.config.get(option);
    return isDict(table) ? [...table].map(([name, value]) => [toStr(name), value]) : [];
  }

  /** Unless `strict` is set, a rule that does not work for a host does not apply to it. */
  private async attempt(failure: string, apply: (scope: Scope) => Promise<void>): Promise<void> {
    try {
      await apply(this.source.services.scopeOf(this.source.inventory, this.host, this.varsFolders));
    } catch (error) {
      if (!(error instanceof UnderstudyError) || error.code === 'unsupported') throw error;
      if (!parseBoolean(this.config.get('strict') ?? false)) return;
      throw new UnderstudyError('parse', `${failure} for host ${this.host.name}: ${error.message}`);
    }
  }

  private async joinKeyed(rule: Dict, scope: Scope): Promise<void> {
    const { templar } = this.source.services;
    const key = (await templar.evaluate(toStr(rule.get('key') ?? ''), scope)).value;
    if (!truthy(key) && !(key === '' && rule.has('default_value'))) return;
    const parent = (await templar.render(rule.get('parent_group') ?? null, scope)).value;
    const prefix = toStr(rule.get('prefix') ?? '');
    const separator = toStr(rule.get('separator') ?? '_');
    const lead = prefix === '' && this.config.get('leading_separator') === false ? '' : prefix + separator;
    for (const name of keyedNames(key, rule, separator)) this.join(lead + name, parent ? toStr(parent) : undefined);
  }

  private join(name: string, parent?: string): void {
    const { inventory } = this.source;
    const group = inventory.addGroup(toIdentifier(name));
    inventory.addHost(this.host.name, group);
    if (parent !== undefined) inventory.addChild(inventory.addGroup(toIdentifier(parent)), group);
  }
}

function keyedNames(key: Value, rule: Dict, separator: string): string[] {
  const orDefault = (value: Value): string => toStr(value === '' ? (rule.get('default_value') ?? '') : value);
  if (typeof key === 'string') return [orDefault(key)];
  if (Array.isArray(key)) return key.map(orDefault);
  if (!isDict(key))
    throw new UnderstudyError('parse', `a group's key must be a string, list or dictionary, not a ${typeName(key)}`);
  return [...key].map(([name, value]) =>
    orDefault(value) === '' && rule.get('trailing_separator') === false
      ? toStr(name)
      : toStr(name) + separator + orDefault(value),
  );
}
