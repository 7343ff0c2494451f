import { writeFileSync } from 'node:fs';
import {
  type DataObject,
  type Dict,
  dumpYaml,
  type GroupView,
  type InventoryView,
  readInventory,
  toDict,
  toStr,
  UnderstudyError,
  type Value,
} from '@understudy/core';
import { defineCommand } from '../command.ts';
import { PLAYBOOK_DIR_FLAG, PROJECT_FLAGS } from '../common-flags.ts';
import { showMessage } from '../reporters/messages.ts';
import { asJson } from '../reporters/results.ts';
import { pathFlag, projectOptions } from '../run-options.ts';

export default defineCommand({
  usage: 'inventory [options] --list | --host HOST | --graph [GROUP]',
  description: 'Shows the inventory as a run sees it.',
  flags: {
    ...PROJECT_FLAGS,
    ...PLAYBOOK_DIR_FLAG,
    list: { names: '--list', help: 'all of it, as an inventory script would print it' },
    host: { names: '--host', value: 'HOST', help: "one host's variables" },
    graph: { names: '--graph', help: 'the groups as a tree' },
    yaml: { names: '-y --yaml', help: 'YAML instead of JSON' },
    toml: { names: '--toml', help: 'not supported' },
    vars: { names: '--vars', help: 'with --graph, the variables too' },
    export: { names: '--export', help: 'with --list, keep variables with the groups that define them' },
    output: { names: '--output', value: 'FILE', help: 'write to a file' },
  },
  overrides: (args) => ({ PLAYBOOK_DIR: pathFlag(args.last('playbookDir')), INVENTORY_EXPORT: args.enabled('export') }),

  async run(args, settings, invocation) {
    const actions = (['list', 'host', 'graph'] as const).filter((name) => args.has(name));
    if (actions.length !== 1) {
      const fault = actions.length === 0 ? 'No action selected, at least one' : 'Conflicting options used, only one';
      throw new UnderstudyError(
        'usage',
        `${fault} of --host, --graph or --list ${actions.length === 0 ? 'needs to be specified' : 'can be used at the same time'}.`,
      );
    }
    if (args.has('toml'))
      throw new UnderstudyError('unsupported', 'Understudy does not write TOML. Use --yaml, or the default JSON');
    const view = await readInventory(
      projectOptions(args, settings, invocation, (event) => showMessage(event, settings, invocation.output)),
    );
    const printer = new Printer(view, settings.get('INVENTORY_EXPORT'));
    const format = (value: Value): string => (args.has('yaml') ? dumpYaml(value) : `${asJson(value, 4)}\n`);
    const host = args.last('host');
    const text = args.has('graph')
      ? `${printer.graph(args.positional[0] ?? 'all', args.has('vars')).join('\n')}\n`
      : format(host === undefined ? (args.has('yaml') ? printer.nested() : printer.flat()) : printer.host(host));

    const file = args.last('output');
    if (file === undefined) invocation.output.raw(text);
    else writeFileSync(file, text);
    return 0;
  },
});

class Printer {
  constructor(
    private readonly view: InventoryView,
    private readonly isExport: boolean,
  ) {}

  host(pattern: string): Dict {
    const [name, other] = this.view.select(pattern);
    if (name === undefined || other !== undefined)
      throw new UnderstudyError('usage', 'You must pass a single valid host to --host parameter');
    return this.varsOf(name);
  }

  /** The format of inventory scripts. */
  flat(): Dict {
    const groups = [...this.view.groups.values()].map(
      (group) => [group.name, this.withContent(group, group.hosts, group.children)] as const,
    );
    const hosts = this.view.select('all').map((name) => [name, this.varsOf(name)] as const);
    const nonEmpty = (entries: readonly (readonly [string, Dict])[]): Dict =>
      new Map(entries.filter(([, dict]) => dict.size > 0));
    return nonEmpty(groups).set('_meta', toDict({ hostvars: nonEmpty(hosts) }));
  }

  /** The format of YAML inventories. Each group and each host is spelt out only where it first appears. */
  nested(): Dict {
    const seen = new Set<string>();
    const isFirst = (key: string): boolean => seen.size < seen.add(key).size;
    const describe = (name: string): [string, Dict] => {
      const group = this.group(name);
      if (!isFirst(`group ${name}`)) return [name, new Map()];
      const children = new Map(group.children.map(describe));
      const hosts = new Map(
        (name === 'all' ? [] : group.hosts).map((host) => [
          host,
          isFirst(`host ${host}`) ? this.varsOf(host) : new Map(),
        ]),
      );
      for (const [child, content] of children) if (content.size === 0 && this.isEmpty(child)) children.delete(child);
      return [name, this.withContent(group, hosts, children)];
    };
    return new Map([describe('all')]);
  }

  graph(name: string, withVars: boolean, depth = 0): string[] {
    const group = this.group(name);
    const row = (text: string, level: number): string => (level === 0 ? text : `${'  |'.repeat(level)}--${text}`);
    const varRows = (vars: Dict, level: number): string[] =>
      withVars ? [...vars].map(([key, value]) => row(`{${toStr(key)} = ${toStr(value)}}`, level)).sort() : [];
    return [
      row(`@${name}:`, depth),
      ...group.children.flatMap((child) => this.graph(child, withVars, depth + 1)),
      ...(name === 'all' ? [] : group.hosts).flatMap((host) => [
        row(host, depth + 1),
        ...varRows(this.varsOf(host), depth + 2),
      ]),
      ...varRows(group.vars, depth + 1),
    ];
  }

  private withContent(group: GroupView, hosts: readonly string[] | Dict, children: readonly string[] | Dict): Dict {
    const parts: DataObject = {
      hosts: group.name === 'all' ? [] : hosts,
      children,
      vars: this.isExport ? group.vars : [],
    };
    return new Map(
      [...toDict(parts)].filter(([, part]) => (part instanceof Map ? part.size : Array.isArray(part) && part.length)),
    );
  }

  private isEmpty(name: string): boolean {
    const { hosts, children } = this.group(name);
    return hosts.length === 0 && children.every((child) => this.isEmpty(child));
  }

  private group(name: string): GroupView {
    const group = this.view.groups.get(name);
    if (!group) throw new UnderstudyError('usage', 'Pattern must be valid group name when using --graph');
    return group;
  }

  private varsOf(host: string): Dict {
    return this.view.hostVars(host, this.isExport);
  }
}
