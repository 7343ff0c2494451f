import {
  type CommandResult,
  type DataObject,
  type ModuleContext,
  ModuleFailure,
  type ModuleResult,
} from '@understudy/core';
import { type Backend, commandOptions, splitCommas } from './command.ts';
import { type Change, failureOf, isDeclined, plannedChanges, unmatchedIn } from './output.ts';
import { isOutdone, nevraOf, type Package } from './package.ts';
import type { DnfParams } from './parameters.ts';
import { Plan } from './plan.ts';
import { Program } from './program.ts';
import { Rpm } from './rpm.ts';

/** A command of dnf, and its packages. */
type Transaction = readonly [verb: string, ...specs: string[]];

/** One run of the dnf module. rpm says what is installed, and dnf is started only for what is left to do. */
export class Dnf {
  private readonly params: DnfParams;
  private readonly rpm: Rpm;
  private readonly dnf: Program;
  private readonly plan: Plan;

  constructor(
    private readonly context: ModuleContext<DnfParams>,
    private readonly backend: Backend,
  ) {
    this.params = context.params;
    this.rpm = new Rpm(context.host, context.params.installroot);
    this.dnf = new Program(context.host, backend, context.params);
    this.plan = new Plan(context, this.rpm, this.dnf);
  }

  async run(): Promise<ModuleResult> {
    const { params, context } = this;
    const names = splitCommas(params.name);
    if (names.some((name) => /\s/.test(name) && !/[@<>=/(]/.test(name))) {
      throw new ModuleFailure(
        'It appears that a space separated string of packages was passed in as an argument. To operate on several packages, pass a comma separated string of packages or a list of packages.',
      );
    }
    if (params.update_cache) await this.dnf.refresh();
    if (params.list) return { msg: '', changed: false, results: await this.list(params.list) };
    if (params.update_cache && names.length === 0) return { msg: 'Cache updated', changed: false, results: [], rc: 0 };

    const changes = await this.carryOut(await this.transactionsFor(names));
    if (this.backend === 'yum' && params.allow_downgrade && !context.checkMode) await this.plan.refuseDowngrades();
    const results = [...this.plan.remarks, ...changes.map((change) => this.describe(change))];
    if (changes.length === 0) return { msg: 'Nothing to do', changed: false, results, rc: 0 };
    const msg = context.checkMode ? 'Check mode: No changes made, but would have if not in check mode' : '';
    return { msg, changed: true, results, rc: 0 };
  }

  private async transactionsFor(names: readonly string[]): Promise<Transaction[]> {
    const { autoremove, state = autoremove ? 'absent' : 'present' } = this.params;
    if (state === 'latest' && names.includes('*')) return [['upgrade']];
    const removes = state === 'absent' || state === 'removed';
    for (const [index, name] of names.entries())
      await (removes ? this.plan.remove(name) : this.plan.install(name, index));
    const wanted = Object.entries(this.plan.requests).filter(([, specs]) => specs.length > 0);
    return [
      ...wanted.map(([verb, specs]): Transaction => [verb, ...specs]),
      ...(removes && autoremove ? [['autoremove'] as const] : []),
    ];
  }

  /** What changed is read from rpm, before and after; what would change, from dnf's table. */
  private async carryOut(transactions: readonly Transaction[]): Promise<Change[]> {
    if (transactions.length === 0) return [];
    const before = await this.rpm.all();
    const outputs: string[] = [];
    for (const transaction of transactions) outputs.push(await this.transact(transaction));
    if (this.context.checkMode || this.params.download_only) return plannedChanges(outputs.join('\n'), before);
    const after = await this.rpm.all();
    const only = (these: readonly Package[], those: readonly Package[]): Package[] => {
      const others = new Set(those.map(nevraOf));
      return these.filter((each) => !others.has(nevraOf(each)));
    };
    const removed = only(before, after);
    return [
      ...only(after, before).map(
        (each): Change => [isOutdone([each], removed) ? 'Downgrade' : 'Installed', nevraOf(each)],
      ),
      ...removed.map((each): Change => ['Removed', nevraOf(each)]),
    ];
  }

  /** Gives its table. */
  private async transact([verb, ...specs]: Transaction): Promise<string> {
    const { backend, params, context } = this;
    const answer = context.checkMode ? '--assumeno' : '-y';
    const result = await this.dnf.run([answer, verb, ...commandOptions(backend, verb, params), ...specs]);
    if (!this.isHarmless(verb, result)) throw failureOf(result, backend, specs);
    if (params.skip_broken && verb === 'install') this.plan.remarks.push(...unmatchedIn(result));
    return result.stdout;
  }

  private isHarmless(verb: string, result: CommandResult): boolean {
    const { rc, stderr } = result;
    if (rc === 0) return true;
    if (verb === 'upgrade' && /no enabled repositories|No packages marked for upgrade/.test(stderr)) return true;
    return this.context.checkMode && isDeclined(result);
  }

  private describe([kind, nevra]: Change): string {
    if (this.params.download_only && kind !== 'Removed') return `Downloaded: ${nevra}`;
    return `${kind === 'Downgrade' && this.backend !== 'dnf5' ? 'Installed' : kind}: ${nevra}`;
  }

  private async list(what: string): Promise<DataObject[]> {
    const { dnf } = this;
    if (what === 'repos' || what === 'repositories')
      return (await dnf.enabledRepositories()).map((repoid) => ({ repoid, state: 'enabled' }));
    const packages = ['installed', 'available', 'upgrades', 'updates'].includes(what)
      ? await dnf.query(`--${what.replace('updates', 'upgrades')}`)
      : [...(await dnf.query('--installed', what)), ...(await dnf.query('--available', what))];
    return packages.map(({ name, epoch, version, release, arch, repo }) => {
      const envra = `${epoch}:${name}-${version}-${release}.${arch}`;
      const yumstate = repo === '@System' ? 'installed' : 'available';
      return { name, arch, epoch, release, version, repo, envra, nevra: envra, yumstate };
    });
  }
}
