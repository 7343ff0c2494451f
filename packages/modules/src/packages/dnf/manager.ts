import { type DataObject, type ModuleContext, ModuleFailure, type ModuleResult } from '@understudy/core';
import { linesOf, PLAIN_LOCALE, READ_ONLY, runChecked, runTool, wordsOf } from '../../shared/commands.ts';
import { downloadToScratch } from '../../shared/download.ts';
import { type Backend, baseCommand, commandOptions, failureOf, plannedChanges, splitCommas } from './command.ts';
import type { DnfParams } from './parameters.ts';
import { Rpm } from './rpm.ts';

/** A command of dnf, and its packages. */
type Transaction = readonly [verb: string, ...specs: string[]];

/** One run of the dnf module. rpm says what is installed, and dnf is started only for what is left to do. */
export class Dnf {
  private readonly params: DnfParams;
  private readonly rpm: Rpm;
  private readonly base: readonly string[];

  constructor(
    private readonly context: ModuleContext<DnfParams>,
    private readonly backend: Backend,
  ) {
    this.params = context.params;
    this.rpm = new Rpm(context.host, context.params.installroot);
    this.base = baseCommand(backend, context.params);
  }

  async run(): Promise<ModuleResult> {
    const { params, context } = this;
    const names = splitCommas(params.name);
    if (names.some((name) => /\s/.test(name) && !/[@<>=/(]/.test(name))) {
      throw new ModuleFailure(
        'It appears that a space separated string of packages was passed in as an argument. To operate on several packages, pass a comma separated string of packages or a list of packages.',
      );
    }
    if (params.update_cache)
      await runChecked(
        context.host,
        [...this.base, '-y', 'makecache', ...(this.backend === 'yum' ? [] : ['--refresh'])],
        { isolated: true },
      );
    if (params.list) return { msg: '', changed: false, results: await this.list(params.list) };
    if (params.update_cache && names.length === 0) return { msg: 'Cache updated', changed: false, results: [], rc: 0 };

    const results = await this.carryOut(await this.plan(names));
    if (results.length === 0) return { msg: 'Nothing to do', changed: false, results, rc: 0 };
    return {
      msg: context.checkMode ? 'Check mode: No changes made, but would have if not in check mode' : '',
      changed: true,
      results,
      rc: 0,
    };
  }

  private async plan(names: readonly string[]): Promise<Transaction[]> {
    const { autoremove, update_only, state = autoremove ? 'absent' : 'present' } = this.params;
    const some = (verb: string, specs: readonly string[]): Transaction[] =>
      specs.length > 0 ? [[verb, ...specs]] : [];
    if (state === 'latest' && names.includes('*')) return [['upgrade']];
    const packages = await Promise.all(names.map((name, at) => this.resolve(name, at)));
    if (state === 'absent' || state === 'removed') {
      const present = packages.filter(({ installed }) => installed !== false).map(({ label }) => label);
      return [...some('remove', present), ...(autoremove ? [['autoremove'] as const] : [])];
    }
    const missing = packages.filter(
      ({ installed, outdone }) => !installed && (!outdone || this.params.allow_downgrade),
    );
    const installing = some(
      'install',
      missing.map(({ spec }) => spec),
    );
    if (state !== 'latest') return installing;
    const upgradable = packages.filter(({ installed, spec, label }) => installed !== false && spec === label);
    return [
      ...(update_only ? [] : installing),
      ...some(
        'upgrade',
        upgradable.map(({ spec }) => spec),
      ),
    ];
  }

  /** `installed` is undefined for a group, of which only dnf knows. `outdone` means that a newer version is. */
  private async resolve(
    name: string,
    index: number,
  ): Promise<{ spec: string; label: string; installed?: boolean; outdone?: boolean }> {
    const { context, rpm } = this;
    const remote = name.includes('://') && !name.startsWith('file://');
    if (name.startsWith('@')) return { spec: name, label: name };
    const { validate_certs } = this.params;
    const spec = remote
      ? await downloadToScratch(context, name, `${index}.rpm`, { validate_certs })
      : name.replace('file://', '');
    const label = (spec.endsWith('.rpm') ? await rpm.nameOfFile(spec) : undefined) ?? spec;
    const installed = await rpm.has(label);
    return { spec, label, installed, outdone: !installed && (await rpm.hasNewerThan(label)) };
  }

  /** What changed is read from rpm, before and after; what would change, from dnf's table. */
  private async carryOut(transactions: readonly Transaction[]): Promise<string[]> {
    const { host, checkMode } = this.context;
    if (transactions.length === 0) return [];
    const before = checkMode ? [] : await this.rpm.all();
    const planned: string[] = [];
    for (const [verb, ...specs] of transactions) {
      const argv = [
        ...this.base,
        checkMode ? '--assumeno' : '-y',
        verb,
        ...commandOptions(this.backend, verb, this.params),
        ...specs,
      ];
      const result = await runTool(host, argv, { isolated: true, environment: PLAIN_LOCALE });
      const declined = checkMode && /Operation aborted|Exiting on user command/.test(result.stdout + result.stderr);
      if (result.rc !== 0 && !declined) throw failureOf(result);
      planned.push(...plannedChanges(result.stdout));
    }
    if (this.params.download_only) return planned.map((line) => line.replace('Installed', 'Downloaded'));
    if (checkMode) return planned;
    const after = await this.rpm.all();
    const only = (these: string[], those: string[]): string[] => these.filter((name) => !those.includes(name));
    return [
      ...only(after, before).map((name) => `Installed: ${name}`),
      ...only(before, after).map((name) => `Removed: ${name}`),
    ];
  }

  private async list(what: string): Promise<DataObject[]> {
    const ask = async (...args: string[]): Promise<string[]> =>
      linesOf(
        (await runChecked(this.context.host, [...this.base, '-q', ...args], { ...READ_ONLY, isolated: true })).stdout,
      );
    if (what === 'repos' || what === 'repositories') {
      return (await ask('repolist')).slice(1).map((line) => ({ repoid: wordsOf(line)[0], state: 'enabled' }));
    }
    const query = async (...args: string[]): Promise<DataObject[]> => {
      const lines = await ask(
        'repoquery',
        '--queryformat',
        '%{name}|%{epoch}|%{version}|%{release}|%{arch}|%{repoid}\n',
        ...args,
      );
      return lines.map((line) => {
        const [name, epoch, version, release, arch, repo] = line.split('|');
        const envra = `${epoch}:${name}-${version}-${release}.${arch}`;
        return {
          name,
          arch,
          epoch,
          release,
          version,
          repo,
          envra,
          nevra: envra,
          yumstate: repo === '@System' ? 'installed' : 'available',
        };
      });
    };
    if (['installed', 'available', 'upgrades', 'updates'].includes(what))
      return query(`--${what.replace('updates', 'upgrades')}`);
    return [...(await query('--installed', what)), ...(await query('--available', what))];
  }
}
