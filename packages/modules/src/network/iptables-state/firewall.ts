import { evenInCheckMode, type Host, splitLines } from '@understudy/core';
import { option, PLAIN_LOCALE, READ_ONLY, requireTool, runChecked, when } from '../../shared/commands.ts';
import type { StateParams } from './parameters.ts';

/** The lines of `iptables-save`. */
export type Dump = readonly string[];

/** The chains and rules of each table. */
export function tablesIn(dump: Dump): Record<string, string[]> {
  const blocks = dump.join('\n').matchAll(/^\*(\w+)\n(.*?)^COMMIT$/gms);
  return Object.fromEntries(
    [...blocks].map(([, name, body = '']) => [name, splitLines(body).filter((line) => !line.startsWith('# '))]),
  );
}

/** iptables or ip6tables, with the task's options. */
export class Firewall {
  /** The commands for the task's tables. `restore` still lacks its file. */
  readonly save: readonly string[];
  readonly restore: readonly string[];
  readonly #modprobe: readonly string[];

  private constructor(
    private readonly host: Host,
    private readonly params: StateParams,
    private readonly programs: { readonly list: string; readonly save: string; readonly restore: string },
  ) {
    this.#modprobe = option('--modprobe', params.modprobe);
    const options = [...when(params.counters, '--counters'), ...option('--table', params.table), ...this.#modprobe];
    this.save = [programs.save, ...options];
    this.restore = [programs.restore, ...options, ...option('--wait', params.wait)];
  }

  static async of(host: Host, params: StateParams): Promise<Firewall> {
    const find = (suffix: string): Promise<string> =>
      requireTool(host, (params.ip_version === 'ipv4' ? 'iptables' : 'ip6tables') + suffix);
    const [list, save, restore] = await Promise.all([find(''), find('-save'), find('-restore')]);
    return new Firewall(host, params, { list, save, restore });
  }

  /** Without what differs from one moment to the next. */
  steady(text: string): Dump {
    const undated = text.replace(/^(# (?:Generated|Completed).*) on .*/gm, '$1');
    return splitLines(this.params.counters ? undated : undated.replace(/\[\d+:\d+\]/g, '[0:0]')).filter(Boolean);
  }

  async dump(argv = this.save): Promise<Dump> {
    return this.steady((await runChecked(this.host, argv, READ_ONLY)).stdout);
  }

  /** Every table, whichever the task is about. */
  dumpAll(): Promise<Dump> {
    return this.dump([this.programs.save, ...this.#modprobe]);
  }

  /** A table that was never used is in no dump, so it could be neither compared nor put back. This adds no rule. */
  async bringIntoUse(table: string): Promise<void> {
    const { host, programs } = this;
    await runChecked(host, [programs.list, '-L', '-n', ...this.#modprobe, '-t', table], READ_ONLY);
    // With nftables behind it, listing a table does not create it.
    if ((await this.dumpAll()).includes(`*${table}`)) return;
    const stdin = `*${table}\n:OUTPUT ACCEPT\nCOMMIT\n`;
    await runChecked(evenInCheckMode(host), [programs.restore, ...this.#modprobe], {
      stdin,
      environment: PLAIN_LOCALE,
    });
  }
}
