import { type Host, hasWildcard } from '@understudy/core';
import { READ_ONLY, runChecked, runTool, when } from '../../shared/commands.ts';
import { type Package, parsePackages, RPM_FORMAT } from './package.ts';

/** rpm's database, which answers in milliseconds what dnf takes a second for. */
export class Rpm {
  constructor(
    private readonly host: Host,
    private readonly root: string,
  ) {}

  /** Changes are told by this list, so a failure must not pass for an empty one. Only a new install root has no database. */
  async all(): Promise<Package[]> {
    const run = this.root === '/' ? runChecked : runTool;
    const { stdout } = await run(this.host, this.command('-a'), READ_ONLY);
    return parsePackages(stdout).filter(({ name }) => name !== 'gpg-pubkey');
  }

  /** By a name, with or without a version, or by a wildcard. */
  named(spec: string): Promise<Package[]> {
    return this.query(...when(hasWildcard(spec), '-a'), '--', spec);
  }

  /** By a capability without a version, or by the path of a file. */
  providing(spec: string): Promise<Package[]> {
    return this.query('--whatprovides', '--', spec);
  }

  inFile(path: string): Promise<Package[]> {
    return this.query('--nosignature', '-p', '--', path);
  }

  private async query(...args: string[]): Promise<Package[]> {
    return parsePackages((await runTool(this.host, this.command(...args), READ_ONLY)).stdout);
  }

  private command(...args: string[]): string[] {
    return ['rpm', ...when(this.root !== '/', '--root', this.root), '-q', '--queryformat', RPM_FORMAT, ...args];
  }
}
