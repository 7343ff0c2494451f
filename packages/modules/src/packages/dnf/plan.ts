import { fnmatch, hasWildcard, type ModuleContext, ModuleFailure } from '@understudy/core';
import { downloadToScratch } from '../../shared/download.ts';
import type { DnfParams } from './parameters.ts';
import type { Program } from './program.ts';
import type { Rpm } from './rpm.ts';
import { standingOf, standingOfFile } from './standing.ts';

/** What dnf is to be asked for, by its commands in the order in which they run. */
export type Requests = Record<'remove' | 'install' | 'upgrade', string[]>;

/** Decides what a task's names call for, as Ansible's modules for dnf 4 and dnf5 do. */
export class Plan {
  readonly requests: Requests = { remove: [], install: [], upgrade: [] };
  /** The lines of `results` that are about requests, and not about what changed. */
  readonly remarks: string[] = [];
  private readonly isDnf5: boolean;

  constructor(
    private readonly context: ModuleContext<DnfParams>,
    private readonly rpm: Rpm,
    private readonly dnf: Program,
  ) {
    this.isDnf5 = dnf.backend === 'dnf5';
  }

  async remove(name: string): Promise<void> {
    if (isFile(name)) {
      const why = this.isDnf5
        ? 'Unsupported argument for REMOVE action'
        : 'Cannot remove paths -- please specify package name.';
      throw new ModuleFailure(why, { results: [] });
    }
    if (name.startsWith('@')) {
      this.requests.remove.push(`@${await this.groupNamed(name.slice(1))}`);
      return;
    }
    const [named, providing] = await Promise.all([this.rpm.named(name), this.rpm.providing(name)]);
    // dnf5's command removes by no capability, so what provides one is named for it.
    const providers = [...new Set(providing.map((each) => each.name))];
    if (named.length > 0 || /[<>=]/.test(name)) this.requests.remove.push(name);
    else if (providers.length > 0) this.requests.remove.push(...providers);
    else if (hasWildcard(name) && !this.isDnf5) this.remarks.push(`${name} is not installed`);
  }

  async install(name: string, index: number): Promise<void> {
    const { state, update_only, allow_downgrade } = this.context.params;
    const upgrades = state === 'latest';
    if (name.startsWith('@')) return this.installGroup(name.slice(1), upgrades);
    const spec = isFile(name) ? await this.fileOnHost(name, index) : name;
    const standing = await (isFile(name) ? standingOfFile(this.rpm, spec) : standingOf(this.rpm, this.dnf, spec));
    if (isFile(name) && !this.isDnf5) this.remarks.push(`Installed ${spec}`);

    if (standing === 'installed') {
      if (upgrades && !isFile(name) && (await this.isUpgradable(spec))) this.requests.upgrade.push(spec);
    } else if (upgrades && update_only) {
      // It may still name a newer version of what is installed.
      if (standing === 'missing' && (isFile(name) || /-\d/.test(spec))) this.requests.upgrade.push(spec);
      else this.remarks.push(`Packages providing ${spec} not installed due to update_only specified`);
    } else if (standing === 'missing' || allow_downgrade) this.requests.install.push(spec);
  }

  /** For after the transaction: yum's `install` passes over a version older than the installed one, and succeeds. */
  async refuseDowngrades(): Promise<void> {
    const { download_only, skip_broken } = this.context.params;
    if (download_only || skip_broken) return;
    for (const spec of this.requests.install.filter((each) => /^[^@].*-\d/.test(each) && !isFile(each))) {
      if ((await standingOf(this.rpm, this.dnf, spec)) === 'missing')
        throw new ModuleFailure(`yum did not install ${spec}. allow_downgrade needs dnf; use 'yum downgrade'.`);
    }
  }

  /** Ansible's dnf5 upgrades nothing by a capability. */
  private async isUpgradable(spec: string): Promise<boolean> {
    return !this.isDnf5 || spec.startsWith('/') || (await this.rpm.named(spec)).length > 0;
  }

  private async installGroup(name: string, upgrades: boolean): Promise<void> {
    const id = await this.groupNamed(name);
    if (!(upgrades && this.context.params.update_only)) this.requests.install.push(`@${id}`);
    if (upgrades) this.requests.upgrade.push(`@${id}`);
    if (!this.isDnf5) this.remarks.push(`Group ${id} installed.`);
  }

  /** Its id, since dnf5's command knows no group by its name. A module's name stays as it is. */
  private async groupNamed(name: string): Promise<string> {
    if (this.dnf.backend === 'yum') return name;
    const matches = (text: string): boolean => fnmatch(text.toLowerCase(), name.replace(/^\^/, '').toLowerCase());
    const group = (await this.dnf.groups()).find((each) => matches(each.id) || matches(each.name));
    if (group || this.isDnf5 || (await this.dnf.hasModule(name))) return group?.id ?? name;
    throw new ModuleFailure(`No group ${name} available.`, { results: [] });
  }

  private async fileOnHost(name: string, index: number): Promise<string> {
    if (!name.includes('://') || name.startsWith('file://')) return name.replace('file://', '');
    const { validate_certs } = this.context.params;
    return downloadToScratch(this.context, name, `${index}.rpm`, { validate_certs });
  }
}

function isFile(name: string): boolean {
  return name.includes('://') || name.endsWith('.rpm');
}
