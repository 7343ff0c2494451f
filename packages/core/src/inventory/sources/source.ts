import { dirname } from 'node:path';
import type { DataFiles } from '../../config/data-files.ts';
import type { Settings } from '../../config/settings.ts';
import type { Scope, Templar } from '../../template/api.ts';
import { constant } from '../../template/bindings.ts';
import { expandRanges, splitPort } from '../host-names.ts';
import type { Group, Inventory, InventoryHost } from '../inventory.ts';

/** What reading an inventory needs from the rest of the run. */
export interface InventoryServices {
  readonly settings: Settings;
  readonly files: DataFiles;
  readonly templar: Templar;
  /** What `constructed` sees of a host: its inventory variables and cached facts. */
  scopeOf(inventory: Inventory, host: InventoryHost, varsFolders: readonly string[]): Scope;
  warn(message: string): void;
  say?(text: string, verbosity: number): void;
}

/** One source being read into the inventory. */
export class Source {
  constructor(
    /** Undefined for a list of hosts on the command line. */
    readonly file: string | undefined,
    readonly inventory: Inventory,
    readonly services: InventoryServices,
  ) {}

  group(name: string): Group {
    return this.inventory.addGroup(safeGroupName(name, this.services));
  }

  /** A host remembers the source and the port that it was first named with. */
  host(name: string, group?: Group, port?: number): InventoryHost {
    const isNew = !this.inventory.hosts.has(name);
    const host = this.inventory.addHost(name, group);
    if (!isNew) return host;
    this.inventory.define(host, [
      ['inventory_file', constant(this.file ?? null)],
      ['inventory_dir', constant(this.file === undefined ? null : dirname(this.file))],
      ...(port === undefined ? [] : [['ansible_port', constant(port)] as const]),
    ]);
    return host;
  }

  /** The hosts of an entry such as `db[1:3]:2222`. */
  hosts(entry: string, group: Group): InventoryHost[] {
    const { name, port } = splitPort(entry);
    return expandRanges(name).map((each) => this.host(each, group, port));
  }
}

const INVALID_IN_GROUP_NAME = /^[\p{N}]|[^\p{L}\p{N}_]/gu;

export function toIdentifier(name: string): string {
  return name.replace(INVALID_IN_GROUP_NAME, '_');
}

/** A name that is no identifier is kept or mended, loudly or not, as `force_valid_group_names` says. */
export function safeGroupName(name: string, { settings, warn }: Pick<InventoryServices, 'settings' | 'warn'>): string {
  const mended = toIdentifier(name);
  if (mended === name) return name;
  const policy = settings.get('TRANSFORM_INVALID_GROUP_CHARS');
  if (policy === 'never')
    warn('Invalid characters were found in group names but not replaced, use -vvvv to see details');
  if (policy === 'always')
    warn('Invalid characters were found in group names and automatically replaced, use -vvvv to see details');
  return policy === 'never' || policy === 'ignore' ? name : mended;
}
