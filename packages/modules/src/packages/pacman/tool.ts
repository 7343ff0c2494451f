import { type CommandResult, evenInCheckMode, type Host, ModuleFailure } from '@understudy/core';
import { linesOf, PLAIN_LOCALE, READ_ONLY, runTool, wordsOf } from '../../shared/commands.ts';

/** A package, and what to give pacman for it. */
export interface Package {
  readonly name: string;
  readonly source: string;
  readonly isFile: boolean;
}

/** pacman, and all that its changes have printed. */
export class Pacman {
  readonly printed = { stdout: '', stderr: '' };

  constructor(
    private readonly host: Host,
    private readonly program: string,
  ) {}

  ask(...args: string[]): Promise<CommandResult> {
    return runTool(this.host, [this.program, ...args], READ_ONLY);
  }

  /** The words of each line of an answer. pacman exits with 1, in silence, when a query finds nothing. */
  async rows(args: readonly string[], complaint = 'Failed to query the package database'): Promise<string[][]> {
    const result = await this.ask(...args);
    if (result.rc !== 0 && /^error:/m.test(result.stderr))
      throw new ModuleFailure(complaint, { cmd: [this.program, ...args], ...result });
    return linesOf(result.stdout)
      .filter((line) => !/^(::|loading packages|\s*there is nothing)/.test(line))
      .map(wordsOf);
  }

  async change(args: readonly string[], complaint: string): Promise<void> {
    const cmd = [this.program, ...args];
    const result = await runTool(evenInCheckMode(this.host), cmd, { isolated: true, environment: PLAIN_LOCALE });
    if (result.rc !== 0) throw new ModuleFailure(complaint, { cmd, ...result });
    this.printed.stdout += result.stdout;
    this.printed.stderr += result.stderr;
  }

  /** The version of each installed package. */
  async installed(...filter: string[]): Promise<Map<string, string>> {
    return new Map((await this.rows(['--query', ...filter])).map(([name = '', version = '']) => [name, version]));
  }

  async upgrades(): Promise<{ name: string; from: string; to: string }[]> {
    const rows = (await this.rows(['--query', '--upgrades'])).filter(
      (row) => row[2] === '->' && row[4] !== '[ignored]',
    );
    return rows.map(([name = '', from = '', , to = '']) => ({ name, from, to }));
  }

  /** The packages that a word of a task stands for: itself, a group's members, a provider, or a file's. Undefined for none. */
  async resolve(source: string): Promise<Package[] | undefined> {
    for (const operation of ['--sync', '--upgrade']) {
      const { rc, stdout } = await this.ask(operation, '--nodeps', '--nodeps', '--print-format', '%n', '--', source);
      const names = linesOf(stdout).filter((line) => !/\s/.test(line));
      const isFile = operation === '--upgrade';
      if (rc === 0) return names.map((name) => ({ name, source: names.length > 1 ? name : source, isFile }));
    }
    return undefined;
  }
}
