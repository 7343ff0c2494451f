import { type CommandResult, type Diff, evenInCheckMode, type ModuleContext, ModuleFailure } from '@understudy/core';
import { PLAIN_LOCALE, runTool } from '../../shared/commands.ts';
import type { AptParams } from './parameters.ts';

/** With these, no package asks a question. */
export const APT_ENVIRONMENT = {
  ...PLAIN_LOCALE,
  DEBIAN_FRONTEND: 'noninteractive',
  DEBIAN_PRIORITY: 'critical',
} as const;

const POLICY_SCRIPT = '/usr/sbin/policy-rc.d';

export type AptContext = ModuleContext<AptParams>;

export type AptOutcome = {
  readonly changed: boolean;
  readonly stdout: string;
  readonly stderr: string;
  readonly diff: Diff;
};

/** apt-get itself failed. */
export class AptFailure extends ModuleFailure {}

/** The flags that are switched on. */
export function flags(switches: Readonly<Record<string, boolean | undefined>>): string[] {
  return Object.keys(switches).filter((flag) => switches[flag]);
}

export function dpkgOptions({ dpkg_options }: AptParams): string[] {
  return dpkg_options.split(',').flatMap((option) => (option === '' ? [] : `--${option}`));
}

/** Runs a command of apt-get or aptitude that changes packages. In check mode it simulates. */
export async function runApt(context: AptContext, args: readonly string[], program = 'apt-get'): Promise<AptOutcome> {
  const { params, checkMode, diffMode } = context;
  const settings = [
    ...dpkgOptions(params).map((option) => `Dpkg::Options::=${option}`),
    `DPkg::Lock::Timeout=${params.lock_timeout}`,
    ...(params.install_recommends === undefined ? [] : [`APT::Install-Recommends=${params.install_recommends}`]),
  ];
  const argv = [
    ...[program, '-y', ...settings.flatMap((setting) => ['-o', setting])],
    ...(params.default_release ? ['-t', params.default_release] : []),
    ...flags({ '--simulate': checkMode, '--force-yes': params.force && program === 'apt-get' }),
    ...args,
  ];
  const { rc, stdout, stderr } = await runInstaller(context, argv);
  if (rc !== 0) throw new AptFailure(`'${argv.join(' ')}' failed: ${stderr}`, { rc, stdout, stderr });
  const idle =
    /^0 (packages )?upgraded, 0 newly installed, 0 to remove/m.test(stdout) && !/not fully installed/.test(stdout);
  return { changed: !idle, stdout, stderr, diff: diffMode ? { prepared: summaryOf(stdout) } : {} };
}

/** What apt says that it will do: from the end of its preparations up to its counts. */
export function summaryOf(stdout: string): string {
  const plan = stdout.replace(/^[\s\S]*?^(?:Reading state information|Resolving dependencies).*\n/m, '');
  return /^[\s\S]*?^\d+ (?:packages )?upgraded.*/m.exec(plan)?.[0] ?? plan.replace(/\n$/, '');
}

/** Maintainers' scripts ask policy-rc.d before they start a service. The host's own is put back afterwards. */
export async function runInstaller(
  { host, params, checkMode }: AptContext,
  argv: readonly string[],
): Promise<CommandResult> {
  const run = (): Promise<CommandResult> =>
    runTool(evenInCheckMode(host), argv, { isolated: true, environment: APT_ENVIRONMENT });
  if (params.policy_rc_d === undefined || checkMode) return run();
  const aside = (await host.stat(POLICY_SCRIPT)) && `${POLICY_SCRIPT}.understudy`;
  if (aside) await host.rename(POLICY_SCRIPT, aside);
  try {
    await host.writeFile(POLICY_SCRIPT, `#!/bin/sh\nexit ${params.policy_rc_d}\n`, { mode: 0o755 });
    return await run();
  } finally {
    await (aside ? host.rename(aside, POLICY_SCRIPT) : host.remove(POLICY_SCRIPT));
  }
}
