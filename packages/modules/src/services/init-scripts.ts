import { type CommandResult, type Host, ModuleFailure, shlexSplit } from '@understudy/core';
import { linesOf, PLAIN_LOCALE, READ_ONLY, tryTool } from '../shared/commands.ts';
import type { ServiceState } from './systemctl.ts';

export function initScript(name: string): string {
  return name.startsWith('/') ? name : `/etc/init.d/${name}`;
}

/** The links that start a script, in one run level or in any. */
export function startLinks(host: Host, name: string, runlevel = '?'): Promise<string[]> {
  return host.glob(`/etc/rc${runlevel}.d/S??${name}`);
}

/** Reads a script's answer to `status`: by the exit codes of the LSB, unless one line of output plainly says otherwise. */
export function isRunning({ rc, stdout }: Pick<CommandResult, 'rc' | 'stdout'>, name: string): boolean {
  if ([1, 2, 3, 4, 69].includes(rc)) return false;
  const said = linesOf(stdout).length === 1 ? stdout.toLowerCase().replaceAll(name.toLowerCase(), '') : '';
  if (/stop|is dead|dead but|could not access pid file|inactive|not running/.test(said)) return false;
  return /run|start|active/.test(said) || rc === 0;
}

/** The verbs that bring a script's service to a state. Many scripts lack a sound `restart`. */
export function verbsFor(wanted: ServiceState, running: boolean): string[] {
  if (wanted === 'restarted') return ['stop', 'start'];
  if (wanted === 'reloaded') return ['reload'];
  return running === (wanted === 'started') ? [] : [running ? 'stop' : 'start'];
}

/** A service that a script in /etc/init.d controls, under SysV init or OpenRC. */
export class InitScript {
  constructor(
    private readonly host: Host,
    readonly name: string,
    private readonly options: { readonly pattern?: string | undefined; readonly arguments?: string | undefined },
  ) {}

  async requireExists(): Promise<void> {
    if (await this.host.stat(initScript(this.name), { follow: true })) return;
    throw new ModuleFailure(`Could not find the requested service ${this.name}: `);
  }

  async running(): Promise<boolean> {
    const { pattern } = this.options;
    if (!pattern) {
      const options = { ...READ_ONLY, isolated: true };
      const answer = await tryTool(this.host, ['service', this.name, 'status'], options);
      return isRunning(answer ?? (await this.host.run([initScript(this.name), 'status'], options)), this.name);
    }
    const { stdout } = await this.host.run(['ps', 'auxww'], READ_ONLY);
    return linesOf(stdout).some((line) => line.includes(pattern) && !line.includes('pattern='));
  }

  async tell(verb: string): Promise<CommandResult> {
    const argv = [initScript(this.name), verb, ...shlexSplit(this.options.arguments ?? '')];
    const result = await this.host.run(argv, { isolated: true });
    if (result.rc !== 0) throw new ModuleFailure(`Failed to ${verb} service: ${this.name}`, { ...result });
    return result;
  }

  /** Under SysV init: in the run levels given, or in those that the script names. */
  async setEnabled(wanted: boolean, runlevels: readonly string[]): Promise<CommandResult> {
    const { host, name } = this;
    const options = { isolated: true, environment: PLAIN_LOCALE };
    const levels = runlevels.length > 0 ? ['--level', runlevels.join('')] : [];
    const linked = wanted ? await tryTool(host, ['update-rc.d', name, 'defaults'], options) : undefined;
    // `defaults` leaves alone a script that was disabled.
    if (linked?.rc === 0 && runlevels.length === 0 && (await startLinks(host, name)).length > 0) return linked;
    const debian = await tryTool(host, ['update-rc.d', name, wanted ? 'enable' : 'disable', ...runlevels], options);
    const result = debian ?? (await tryTool(host, ['chkconfig', ...levels, name, wanted ? 'on' : 'off'], options));
    if (result?.rc === 0) return result;
    const reason = result ? result.stderr : 'the host has neither update-rc.d nor chkconfig';
    throw new ModuleFailure(`Failed to ${wanted ? 'enable' : 'disable'} service ${name}: ${reason}`, { ...result });
  }
}
