import { type CommandResult, evenInCheckMode, fnmatch, type Host } from '@understudy/core';
import { linesOf, PLAIN_LOCALE, READ_ONLY, runChecked, runTool, wordsOf } from '../../shared/commands.ts';
import { type Backend, baseCommand, splitCommas } from './command.ts';
import { DNF_FORMAT, type Package, parsePackages } from './package.ts';
import type { DnfParams } from './parameters.ts';

const QUESTION = { ...READ_ONLY, isolated: true };

export interface Group {
  readonly id: string;
  readonly name: string;
}

/** dnf on a host, with the task's options. */
export class Program {
  private base: Promise<string[]> | undefined;

  constructor(
    private readonly host: Host,
    readonly backend: Backend,
    private readonly params: DnfParams,
  ) {}

  async run(args: readonly string[]): Promise<CommandResult> {
    return runTool(evenInCheckMode(this.host), await this.command(args), { isolated: true, environment: PLAIN_LOCALE });
  }

  async refresh(): Promise<void> {
    const args = ['-y', 'makecache', ...(this.backend === 'yum' ? [] : ['--refresh'])];
    await runChecked(evenInCheckMode(this.host), await this.command(args), { isolated: true });
  }

  async query(...args: string[]): Promise<Package[]> {
    return parsePackages(await this.ask('repoquery', '--queryformat', DNF_FORMAT, ...args));
  }

  async enabledRepositories(): Promise<string[]> {
    return firstWords(await this.ask('repolist'));
  }

  /** dnf 4 lists environments among them. */
  async groups(): Promise<Group[]> {
    const isDnf5 = this.backend === 'dnf5';
    const table = await this.ask('group', 'list', ...(isDnf5 ? ['--hidden'] : ['hidden', '--ids']));
    const row = isDnf5 ? /^(?<id>\S+) +(?<name>.*?) +(?:yes|no)$/gm : /^ +(?<name>.*) \((?<id>\S+)\)$/gm;
    return [...table.matchAll(row)].map(({ groups: { id = '', name = '' } = {} }) => ({ id, name }));
  }

  async hasModule(name: string): Promise<boolean> {
    return (await runTool(this.host, await this.command(['-q', 'module', 'list', name]), QUESTION)).rc === 0;
  }

  /** A question may be the first to fetch metadata, and so have to accept a repository's key. */
  private async ask(...args: string[]): Promise<string> {
    return (await runChecked(this.host, await this.command(['-q', '-y', ...args]), QUESTION)).stdout;
  }

  private async command(args: readonly string[]): Promise<string[]> {
    this.base ??= this.withKnownRepositories().then((params) => baseCommand(this.backend, params));
    return [...(await this.base), ...args];
  }

  /** Ansible passes over a repository that the host lacks, where the program would fail. */
  private async withKnownRepositories(): Promise<DnfParams> {
    const { host, backend, params } = this;
    if (params.enablerepo.length + params.disablerepo.length === 0) return params;
    const plain = baseCommand(backend, { ...params, enablerepo: [], disablerepo: [] });
    const all = backend === 'yum' ? 'all' : '--all';
    const ids = firstWords((await runChecked(host, [...plain, '-q', 'repolist', all], QUESTION)).stdout);
    // yum marks an expired repository with `!`, and adds its release and architecture after `/`.
    const isKnown = (pattern: string): boolean => ids.some((id) => fnmatch(id.replace(/^[!*]|\/.*/g, ''), pattern));
    const known = (patterns: readonly string[]): string[] => splitCommas(patterns).filter(isKnown);
    return { ...params, enablerepo: known(params.enablerepo), disablerepo: known(params.disablerepo) };
  }
}

/** Of the rows below a table's heading. */
function firstWords(table: string): string[] {
  return linesOf(table)
    .slice(1)
    .flatMap((line) => wordsOf(line).slice(0, 1));
}
