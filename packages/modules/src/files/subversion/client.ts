import { compareLoose, type Host, type ModuleContext, type RunOptions } from '@understudy/core';
import { linesOf, option, READ_ONLY, requireTool, runChecked, when } from '../../shared/commands.ts';
import type { SubversionParams } from './parameters.ts';

/** Only the messages are in English: with LC_ALL, svn could not write names that are not ASCII. */
const ENGLISH = { LANG: 'C.UTF-8', LC_MESSAGES: 'C' };

/** The lines of `svn info` that Ansible reports, with their labels. */
export type Position = [revision: string, url: string];

/** `svn`, with the task's login. */
export class Client {
  private constructor(
    private readonly host: Host,
    private readonly prefix: readonly string[],
    private readonly options: RunOptions,
  ) {}

  static async of({ host, params, controller }: ModuleContext<SubversionParams>): Promise<Client> {
    const { username, password } = params;
    const program = params.executable || (await requireTool(host, 'svn'));
    const version = password && (await runChecked(host, [program, '--version', '--quiet'], READ_ONLY)).stdout.trim();
    const readsPassword = !!version && compareLoose(version, '1.10.0') >= 0;
    if (password && !readsPassword)
      controller.warn(
        'The password is on the command line of svn, where other users can see it. svn 1.10 avoids that.',
      );
    const prefix = [
      ...[program, '--non-interactive', '--no-auth-cache', ...when(!params.validate_certs, '--trust-server-cert')],
      ...option('--username', username || undefined),
      ...(readsPassword ? ['--password-from-stdin'] : option('--password', password || undefined)),
    ];
    return new Client(host, prefix, { environment: ENGLISH, stdin: readsPassword ? `${password}\n` : undefined });
  }

  /** The lines that a subcommand prints. */
  async run(...args: string[]): Promise<string[]> {
    const readOnly = args[0] === 'info' || args[0] === 'status';
    return linesOf((await runChecked(this.host, [...this.prefix, ...args], { ...this.options, readOnly })).stdout);
  }

  async isWorkingCopy(path: string): Promise<boolean> {
    return (await this.host.run([...this.prefix, 'info', path], { ...this.options, readOnly: true })).rc === 0;
  }

  async position(...target: string[]): Promise<Position> {
    const lines = await this.run('info', ...target);
    return [
      lines.find((line) => /^\w+\s?:\s+\d+$/.test(line)) ?? 'Unable to get revision',
      lines.find((line) => /^URL\s?:/.test(line)) ?? 'Unable to get URL',
    ];
  }

  /** Files that svn does not know do not count, nor do externals. */
  async isModified(path: string): Promise<boolean> {
    return (await this.run('status', '--quiet', '--ignore-externals', path)).some((line) => !/^[?X]/.test(line));
  }
}
