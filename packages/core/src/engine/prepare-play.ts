import { randomInt } from 'node:crypto';
import { hasCode, UnderstudyError } from '../errors/error.ts';
import type { InventoryHost } from '../inventory/inventory.ts';
import { asList, parseError } from '../playbook/located.ts';
import type { Block, Play } from '../playbook/model.ts';
import { PlayVariables } from '../playbook/play-variables.ts';
import { selectByTags } from '../playbook/tags.ts';
import { KeywordReader, toNumber } from '../task/keyword-reader.ts';
import type { Bindings } from '../template/bindings.ts';
import { toStr } from '../values/repr.ts';
import type { Project } from './project.ts';

const byName = (a: InventoryHost, b: InventoryHost): number => (a.name < b.name ? -1 : 1);

const ORDERS: ReadonlyMap<string, (hosts: InventoryHost[]) => InventoryHost[]> = new Map([
  ['inventory', (hosts: InventoryHost[]) => hosts],
  ['reverse_inventory', (hosts) => hosts.toReversed()],
  ['sorted', (hosts) => hosts.toSorted(byName)],
  ['reverse_sorted', (hosts) => hosts.toSorted(byName).reverse()],
  [
    'shuffle',
    (hosts) =>
      hosts.reduce((mixed: InventoryHost[], host) => mixed.toSpliced(randomInt(mixed.length + 1), 0, host), []),
  ],
]);

/** A play with its keywords rendered, ready for its batches. */
export interface PreparedPlay {
  readonly play: Play;
  readonly name: string;
  /** Without the tasks that tags leave out. */
  readonly body: Block;
  /** To its prompts. */
  readonly answers: Bindings;
  readonly vars: readonly Bindings[];
  readonly patterns: readonly string[];
  /** In the order of the inventory. */
  readonly hosts: readonly InventoryHost[];
  /** The order in which they are dealt into batches. */
  readonly lineup: readonly string[];
  readonly batches: readonly (readonly InventoryHost[])[];
  readonly gatherFacts: boolean | undefined;
  readonly maxFailPercentage: number | undefined;
  readonly strategy: string;
}

/**
 * Renders a play's own keywords, which see no host, and finds its hosts. The hosts in `settled` come first, and keep
 * their places in the batches even if some of them are gone.
 */
export async function preparePlay(
  project: Project,
  play: Play,
  answers: Bindings,
  settled: readonly string[] = [],
): Promise<PreparedPlay> {
  project.variables.usePlaybookFolder(play.folder);
  const vars = [...play.vars, answers];
  const scope = await new PlayVariables(project, play, vars, play).scope(undefined, play.inherited);
  const keywords = new KeywordReader(play.keywords, scope, project.templar);
  try {
    const patterns = (await keywords.list('hosts')) ?? [];
    if (patterns.some((pattern) => pattern.trim() === ''))
      throw parseError("the field 'hosts' is required, and cannot have empty values", play);
    const hosts = project.hosts.matching(patterns);
    const ordered = inOrder(hosts, (await keywords.string('order')) ?? 'inventory', play);
    const lineup = [...new Set([...settled, ...ordered.map(({ name }) => name)])];
    const serial = asList((await keywords.value('serial'))?.value).map(toStr);
    const percentage = (await keywords.string('max_fail_percentage'))?.replace('%', '');
    return {
      play,
      answers,
      vars,
      patterns,
      hosts,
      lineup,
      name: (await keywords.string('name')?.catch(() => play.name)) || patterns.join(','),
      body: selectByTags(play.body, project.tags),
      batches: hostsOf(inBatches(lineup, serial, play), hosts),
      gatherFacts: await keywords.boolean('gather_facts'),
      maxFailPercentage: percentage === undefined ? undefined : numberIn(percentage, 'max_fail_percentage', play),
      strategy: (await keywords.string('strategy')) ?? project.settings.get('DEFAULT_STRATEGY'),
    };
  } catch (error) {
    throw hasCode(error, 'undefined') ? parseError(error.message, error, error.hint) : error;
  }
}

function inOrder(hosts: InventoryHost[], order: string, { origin }: Play): InventoryHost[] {
  const arrange = ORDERS.get(order);
  if (!arrange)
    throw new UnderstudyError('usage', `Invalid 'order' specified for inventory hosts: ${order}`, { origin });
  return arrange(hosts);
}

/** Each size is a count or a percentage of all the hosts, and the last one repeats. */
function inBatches(hosts: readonly string[], serial: readonly string[], play: Play): string[][] {
  const sizes = serial.map((size) => {
    const number = numberIn(size.replace(/%$/, ''), 'serial', play);
    return size.endsWith('%') ? Math.floor((number / 100) * hosts.length) || 1 : Math.trunc(number);
  });
  const batches: string[][] = [];
  for (let start = 0; start < hosts.length; ) {
    const size = sizes[batches.length] ?? sizes.at(-1) ?? 0;
    const end = size > 0 ? start + size : hosts.length;
    batches.push(hosts.slice(start, end));
    start = end;
  }
  return batches;
}

function hostsOf(batches: readonly string[][], hosts: readonly InventoryHost[]): InventoryHost[][] {
  const byName = new Map(hosts.map((host) => [host.name, host]));
  return batches.map((names) => names.flatMap((name) => byName.get(name) ?? [])).filter((batch) => batch.length > 0);
}

function numberIn(text: string, keyword: 'serial' | 'max_fail_percentage', { keywords }: Play): number {
  const number = toNumber(text);
  if (number !== undefined) return number;
  throw parseError(
    `the field '${keyword}' has an invalid value ('${text}'): it takes a number or a percentage`,
    keywords.get(keyword)?.[0],
  );
}
