import type { CommandResult, Host, RunOptions } from '@understudy/core';
import { PLAIN_LOCALE, runTool } from '../shared/commands.ts';

export interface SystemctlOptions {
  readonly scope?: 'system' | 'user' | 'global';
  readonly no_block?: boolean | undefined;
  readonly force?: boolean | undefined;
}

/** systemd's command, with a task's options. */
export class Systemctl {
  constructor(
    private readonly host: Host,
    private readonly options: SystemctlOptions = {},
  ) {}

  ask(...args: string[]): Promise<CommandResult> {
    return this.run(args, { readOnly: true });
  }

  /** Daemons are systemd's children, not this command's, so it needs no taming. */
  tell(...args: string[]): Promise<CommandResult> {
    return this.run(args, {});
  }

  private async run(args: readonly string[], options: RunOptions): Promise<CommandResult> {
    const { scope = 'system', no_block, force } = this.options;
    const flags = [scope !== 'system' && `--${scope}`, no_block && '--no-block', force && '--force'];
    const environment = scope === 'system' ? PLAIN_LOCALE : await this.userEnvironment();
    const argv = ['systemctl', ...flags.filter((flag) => typeof flag === 'string'), ...args];
    return runTool(this.host, argv, { ...options, environment });
  }

  /** sudo drops XDG_RUNTIME_DIR, and a user's own manager cannot be found without it. */
  private async userEnvironment(): Promise<Record<string, string>> {
    const { uid, environment } = await this.host.identity();
    return { ...PLAIN_LOCALE, XDG_RUNTIME_DIR: environment.XDG_RUNTIME_DIR ?? `/run/user/${uid}` };
  }
}

export type UnitStatus = Readonly<Record<string, string | undefined>>;

/** Reads `systemctl show`. Only a command line, which is in braces, can run over several lines. */
export function parseStatus(output: string): UnitStatus {
  const fields = output.matchAll(/^(?:(Exec\w*)=(\s*\{[\s\S]*?\})[ \t]*|([^=\n]+)=(.*))$/gm);
  return Object.fromEntries([...fields].map(([, exec, line, name, value]) => [exec ?? name, (line ?? value)?.trim()]));
}

/** In a chroot, systemctl declines what needs the running manager, and still exits with 0. */
export function wasIgnored({ stdout, stderr }: CommandResult): boolean {
  return !stdout.includes('=') && /ignoring (request|command)/.test(stdout + stderr);
}

export type ServiceState = 'started' | 'stopped' | 'restarted' | 'reloaded';

/** The verb that brings a unit to a state, if one is needed. */
export function verbFor(wanted: ServiceState, activeState: string): string | undefined {
  const running = activeState === 'active' || activeState === 'activating';
  if (wanted === 'stopped') return running || activeState === 'deactivating' ? 'stop' : undefined;
  if (!running) return 'start';
  return { started: undefined, restarted: 'restart', reloaded: 'reload' }[wanted];
}

/** Reads `systemctl is-enabled`, which also succeeds for units that `enable` would still change. */
export function isEnabled({ rc, stdout }: CommandResult): boolean {
  return rc === 0 && !['indirect', 'alias'].includes(stdout.trim());
}
