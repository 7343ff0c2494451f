import { type Host, ModuleFailure } from '@understudy/core';
import { PLAIN_LOCALE, runChecked } from '../../shared/commands.ts';

export const ZONES = '/usr/share/zoneinfo';

export type Setting = 'name' | 'hwclock';

/** A way to read and set the time zone and the hardware clock's mode. `set` tells what it did. */
export interface Clock {
  read(): Promise<Record<Setting, string>>;
  set(setting: Setting, value: string): Promise<string[]>;
}

/** A failure in the form that Ansible's module gives. */
export function clockFailure(message: string, done: readonly string[] = []): ModuleFailure {
  return new ModuleFailure(
    ['Error message:', message, ...(done.length > 0 ? ['Other message(s):', ...done] : [])].join('\n'),
  );
}

/** Runs a tool, and gives the line that tells of it. */
export async function execute(host: Host, program: string, ...args: string[]): Promise<string> {
  const argv = [(await host.which(program)) ?? program, ...args];
  await runChecked(host, argv, { environment: PLAIN_LOCALE });
  return `executed \`${argv.join(' ')}\``;
}
