import { readFileSync } from 'node:fs';
import { expandPath, isFile } from '../config/paths.ts';
import type { Settings } from '../config/settings.ts';
import { UnderstudyError } from '../errors/error.ts';
import type { Inventory, InventoryHost } from '../inventory/inventory.ts';
import { matchHosts, splitPattern } from '../inventory/patterns.ts';
import type { ProjectOptions } from './options.ts';

/** Which of an inventory's hosts a run is for, by `--limit` and `--slice`. */
export class HostSelection {
  /** The hosts that `--slice` leaves to other runs. */
  readonly inOtherSlices: ReadonlySet<string>;
  private readonly limit: readonly string[] | undefined;

  constructor(
    private readonly inventory: Inventory,
    private readonly options: Pick<ProjectOptions, 'settings' | 'limit' | 'slice'>,
    private readonly warn: (message: string) => void,
  ) {
    const { limit, settings, slice: { number, count } = { number: 1, count: 1 } } = options;
    this.limit = limit ? splitPattern(limit).flatMap((term) => expandLimit(term, settings)) : undefined;
    this.inOtherSlices = new Set([...inventory.hosts.keys()].sort().filter((_, index) => index % count !== number - 1));
  }

  /** Those of them that match a pattern. One that has only separators, such as `,`, matches all. */
  matching(patterns: readonly string[]): InventoryHost[] {
    const match = (terms: readonly string[]): InventoryHost[] =>
      matchHosts(this.inventory, terms, (term) => this.mismatch(term));
    const hosts = patterns.length > 0 ? match(patterns.flatMap(splitPattern)) : [];
    const allowed = this.limit && new Set(match(this.limit));
    return hosts.filter((host) => (!allowed || allowed.has(host)) && !this.inOtherSlices.has(host.name));
  }

  /** Refuses a pattern or a limit that leaves nothing of an inventory that has hosts. A slice may well be empty. */
  requireAny(pattern = 'all'): void {
    const { inventory, options } = this;
    if (inventory.hosts.size === 0) {
      if (!options.settings.get('LOCALHOST_WARNING') || inventory.find(pattern)) return;
      this.warn(
        "provided hosts list is empty, only localhost is available. Note that the implicit localhost does not match 'all'",
      );
      return;
    }
    if (options.slice || this.matching([pattern]).length > 0) return;
    throw new UnderstudyError(
      'host-not-found',
      'Specified inventory, host pattern and/or --limit leaves us with no hosts to target.',
    );
  }

  /** For what means something else when the hosts are shared among several runs. */
  warnOfSlices(text: string): void {
    if (this.inOtherSlices.size > 0) this.warn(text);
  }

  private mismatch(term: string): void {
    const message = `Could not match supplied host pattern, ignoring: ${term}`;
    const policy = this.options.settings.get('HOST_PATTERN_MISMATCH');
    if (policy === 'error') throw new UnderstudyError('host-not-found', message);
    if (policy === 'warning') this.warn(message);
  }
}

/** `@FILE` stands for the names in that file. */
function expandLimit(term: string, settings: Settings): string[] {
  if (!term.startsWith('@')) return [term];
  const file = expandPath(term.slice(1), settings);
  if (!isFile(file)) throw new UnderstudyError('file-not-found', `Unable to find limit file ${file}`);
  return readFileSync(file, 'utf8')
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}
