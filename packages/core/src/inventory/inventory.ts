import { UnderstudyError } from '../errors/error.ts';
import type { Binding } from '../template/api.ts';
import { constant } from '../template/bindings.ts';
import { toStr } from '../values/repr.ts';

export interface InventoryHost {
  readonly name: string;
  /** Each source's definitions, the later ones last. */
  readonly variables: Map<string, Binding>[];
  /** The groups that name it directly. */
  readonly groups: Set<Group>;
}

export interface Group {
  readonly name: string;
  readonly variables: Map<string, Binding>[];
  readonly hosts: Set<InventoryHost>;
  readonly children: Set<Group>;
  readonly parents: Set<Group>;
  /** `ansible_group_priority`: among groups of one depth, the higher one's variables win. */
  priority: number;
}

const LOCAL_NAMES = ['localhost', '127.0.0.1', '::1'];

/** Hosts and groups, in the order that they were defined. */
export class Inventory {
  readonly hosts = new Map<string, InventoryHost>();
  readonly groups = new Map<string, Group>();
  readonly all = this.addGroup('all');
  readonly ungrouped = this.addGroup('ungrouped');
  /** Grows with every change, so that what is derived from the inventory knows when it is stale. */
  version = 0;
  private implicitLocalhost: InventoryHost | undefined;

  constructor() {
    this.addChild(this.all, this.ungrouped);
  }

  addGroup(name: string): Group {
    const known = this.groups.get(name);
    if (known) return known;
    const group: Group = {
      name,
      variables: [],
      hosts: new Set(),
      children: new Set(),
      parents: new Set(),
      priority: 1,
    };
    this.groups.set(name, group);
    this.version++;
    return group;
  }

  addHost(name: string, group?: Group): InventoryHost {
    const host = this.hosts.get(name) ?? { name, variables: [], groups: new Set() };
    this.hosts.set(name, host);
    if (group) this.join(host, group);
    this.version++;
    return host;
  }

  join(host: InventoryHost, group: Group): void {
    group.hosts.add(host);
    host.groups.add(group);
    this.version++;
  }

  addChild(parent: Group, child: Group): void {
    if (parent === child || ancestorsOf([parent]).has(child)) {
      throw new UnderstudyError(
        'parse',
        `Adding group '${child.name}' as child to '${parent.name}' creates a recursive dependency loop.`,
      );
    }
    parent.children.add(child);
    child.parents.add(parent);
    this.version++;
  }

  define(owner: InventoryHost | Group, bindings: Iterable<readonly [string, Binding]>): void {
    const own = new Map(bindings);
    const priority = own.get('ansible_group_priority');
    if (priority && 'priority' in owner) {
      owner.priority = Number(toStr(priority.value));
      own.delete('ansible_group_priority');
    }
    if (own.size > 0) owner.variables.push(own);
    this.version++;
  }

  /** Puts every group below `all`, and exactly the hosts that have no other group in `ungrouped`. */
  reconcile(): void {
    for (const group of this.groups.values()) {
      if (group !== this.all && group.parents.size === 0) this.addChild(this.all, group);
    }
    for (const host of this.hosts.values()) {
      if ([...host.groups].every((group) => group === this.all || group === this.ungrouped)) {
        this.join(host, this.ungrouped);
      } else {
        host.groups.delete(this.ungrouped);
        this.ungrouped.hosts.delete(host);
      }
    }
    this.version++;
  }

  /** A host by name. `localhost` and its kin always exist, though in no group unless the inventory names them. */
  find(name: string): InventoryHost | undefined {
    const host = this.hosts.get(name);
    if (host || !LOCAL_NAMES.includes(name)) return host;
    const named = LOCAL_NAMES.map((each) => this.hosts.get(each)).find(Boolean);
    if (named) return named;
    const variables = new Map([
      ['ansible_connection', constant('local')],
      ['ansible_python_interpreter', constant('python3')],
    ]);
    this.implicitLocalhost ??= { name, variables: [variables], groups: new Set() };
    return this.implicitLocalhost;
  }

  /** A task may be delegated to any address. One that is not in the inventory has only the variables of `all`. */
  findOrOutsider(name: string): InventoryHost {
    return this.find(name) ?? { name, variables: [], groups: new Set() };
  }
}

/** The group's hosts, then its children's, level by level. */
export function membersOf(group: Group): InventoryHost[] {
  const groups = new Set([group]);
  const hosts = new Set<InventoryHost>();
  for (const each of groups) {
    for (const host of each.hosts) hosts.add(host);
    for (const child of each.children) groups.add(child);
  }
  return [...hosts];
}

/** Every group of a host but `all`, in the order that their variables apply: by depth, priority and name. */
export function groupsOf(host: InventoryHost): Group[] {
  const groups = [...ancestorsOf(host.groups)].filter((group) => group.name !== 'all');
  const depths = new Map<Group, number>();
  const depthOf = (group: Group): number => {
    const depth = depths.get(group) ?? Math.max(-1, ...[...group.parents].map(depthOf)) + 1;
    depths.set(group, depth);
    return depth;
  };
  return groups.sort((a, b) => depthOf(a) - depthOf(b) || a.priority - b.priority || (a.name < b.name ? -1 : 1));
}

/** The groups themselves, and all above them. */
function ancestorsOf(groups: Iterable<Group>): Set<Group> {
  const found = new Set(groups);
  for (const group of found) for (const parent of group.parents) found.add(parent);
  return found;
}
