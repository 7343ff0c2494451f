import { type CommandResult, type ModuleContext, ModuleFailure } from '@understudy/core';
import { isSince } from '../shared/era.ts';
import { initScript, startLinks } from './init-scripts.ts';
import {
  isEnabled,
  parseStatus,
  type ServiceState,
  type Systemctl,
  type UnitStatus,
  verbFor,
  wasIgnored,
} from './systemctl.ts';

/** A unit as it was found, and the changes to it. Each returns whether it changed, and honours check mode. */
export class Unit {
  private constructor(
    private readonly context: ModuleContext,
    private readonly systemctl: Systemctl,
    private readonly name: string,
    private readonly shown: CommandResult,
    readonly status: UnitStatus,
    private listing: CommandResult | undefined,
    private readonly kind: 'unit' | 'script' | 'missing',
  ) {}

  /** `listed` also asks, in the same round trip, whether the unit is enabled or masked. */
  static async find(context: ModuleContext, systemctl: Systemctl, name: string, listed: boolean): Promise<Unit> {
    const [shown, asked] = await Promise.all([
      systemctl.ask('show', name),
      listed ? systemctl.ask('is-enabled', name, '-l') : undefined,
    ]);
    const status = shown.rc === 0 ? parseStatus(shown.stdout) : {};
    const { LoadState: load, LoadError: error } = status;
    if (error !== undefined && load !== 'not-found' && load !== 'masked') {
      throw new ModuleFailure(`Error loading unit file '${name}': ${error}`);
    }
    // Without a running manager, or for a template, only the unit's file can tell that it exists.
    const listing = asked ?? (load === undefined ? await systemctl.ask('is-enabled', name, '-l') : undefined);
    // Below the state of a unit that is enabled come its links.
    const [state = ''] = listing?.stdout.trim().split('\n') ?? [];
    const known = load === undefined ? /^(?!not-found)[a-z-]+$/.test(state) : load !== 'not-found';
    if (!known && shown.rc !== 0 && /Failed to connect|not been booted/.test(shown.stderr)) {
      throw new ModuleFailure(shown.stderr.trimEnd(), { cmd: 'systemctl', ...shown });
    }
    const isTemplate = !known && name.endsWith('@') && (await systemctl.ask('list-unit-files', `${name}.*`)).rc === 0;
    const kind = known || isTemplate ? 'unit' : (await context.host.stat(initScript(name))) ? 'script' : 'missing';
    if (kind === 'script') {
      context.controller.warn(`The service (${name}) is actually an init script but the system is managed by systemd`);
    }
    return new Unit(context, systemctl, name, shown, status, listing, kind);
  }

  async setMasked(wanted: boolean): Promise<boolean> {
    if ((this.listing?.stdout.trim() === 'masked') === wanted) return false;
    if (this.context.checkMode) return true;
    const verb = wanted ? 'mask' : 'unmask';
    const [{ rc, stderr }, listing] = await Promise.all([
      this.systemctl.tell(verb, this.name),
      this.systemctl.ask('is-enabled', this.name, '-l'),
    ]);
    this.listing = listing;
    if (rc === 0) return true;
    this.requireExists();
    // Ansible passes over this in silence, as for a unit whose own file is where the mask would go.
    this.context.controller.warn(`Failed to ${verb} the service (${this.name}): ${stderr.trim()}`);
    return true;
  }

  async setEnabled(wanted: boolean): Promise<boolean> {
    this.requireExists();
    if ((await this.enabled()) === wanted) return false;
    await this.change(wanted ? 'enable' : 'disable');
    return true;
  }

  async setState(wanted: ServiceState): Promise<boolean> {
    this.requireExists();
    const { ActiveState: active } = this.status;
    if (active === undefined) {
      if (!wasIgnored(this.shown)) throw new ModuleFailure('Service is in unknown state', { status: this.status });
      this.context.controller.warn(
        'Target is a chroot or systemd is offline, so the state of the service is not managed.',
      );
      return false;
    }
    const verb = verbFor(wanted, active);
    if (verb !== undefined) await this.change(verb);
    return verb !== undefined;
  }

  private async enabled(): Promise<boolean> {
    const { listing } = this;
    if (listing === undefined) return false;
    // Enabled only until the next boot.
    if (listing.stdout.trim() === 'enabled-runtime') return !(await isSince(this.context.controller, '2.18'));
    if (listing.rc !== 1 || listing.stdout.trim().endsWith('disabled')) return isEnabled(listing);
    return (await startLinks(this.context.host, this.name)).length > 0;
  }

  private async change(verb: string): Promise<void> {
    if (this.context.checkMode) return;
    const { rc, stdout, stderr } = await this.systemctl.tell(verb, this.name);
    if (rc !== 0) throw new ModuleFailure(`Unable to ${verb} service ${this.name}: ${stdout}${stderr}`);
  }

  private requireExists(): void {
    if (this.kind === 'missing') throw new ModuleFailure(`Could not find the requested service ${this.name}: host`);
  }
}
