import type { CommandResult, Host } from '@understudy/core';
import { linesOf, READ_ONLY, runTool } from '../../shared/commands.ts';
import { compareRpm } from '../versions.ts';

/** rpm's database, which answers in milliseconds what dnf takes a second for. */
export class Rpm {
  constructor(
    private readonly host: Host,
    private readonly root = '/',
  ) {}

  /** Every installed package, as `NAME-VERSION-RELEASE.ARCH`. */
  async all(): Promise<string[]> {
    return linesOf((await this.query('-a')).stdout).filter((name) => !name.startsWith('gpg-pubkey-'));
  }

  /** Whether a package, wildcard, file, capability or `name >= version` is installed. */
  async has(spec: string): Promise<boolean> {
    const [, name, operator, version = ''] = /^(\S+?)\s*([<>]=?|=)\s*(\S+)$/.exec(spec) ?? [];
    if (name !== undefined) {
      const meets = (installed: string): boolean =>
        operator?.includes('<=>'.charAt(compareRpm(installed, version) + 1)) === true;
      return (await this.versionsOf(name, version)).some(meets);
    }
    if (/[*?[]/.test(spec)) return (await this.query('-a', '--', spec)).stdout !== '';
    return (await this.query('--', spec)).rc === 0 || (await this.query('--whatprovides', '--', spec)).rc === 0;
  }

  /** Whether `NAME-VERSION` names a version older than one that is installed. */
  async hasNewerThan(spec: string): Promise<boolean> {
    const [, name, version = ''] =
      /^(.+?)-(\d[^-]*(?:-\d[^-]*?)?)(?:\.(?:noarch|x86_64|aarch64|i686|ppc64le|s390x))?$/.exec(spec) ?? [];
    // Kernels are installed side by side, so an older one is no downgrade.
    if (name === undefined || name.startsWith('kernel')) return false;
    return (await this.versionsOf(name, version)).some((installed) => compareRpm(installed, version) > 0);
  }

  /** What an rpm file holds, as `NAME-VERSION-RELEASE.ARCH`. */
  async nameOfFile(path: string): Promise<string | undefined> {
    const { rc, stdout } = await this.query('--nosignature', '-p', '--', path);
    return rc === 0 ? stdout.trim() : undefined;
  }

  /** With their epochs only if the version that they will be compared with has one. */
  private async versionsOf(name: string, like: string): Promise<string[]> {
    const format = `${like.includes(':') ? '%{EPOCHNUM}:' : ''}%{VERSION}-%{RELEASE}\\n`;
    const { rc, stdout } = await this.query('--queryformat', format, '--', name);
    return rc === 0 ? linesOf(stdout) : [];
  }

  private query(...args: string[]): Promise<CommandResult> {
    return runTool(this.host, ['rpm', ...(this.root === '/' ? [] : ['--root', this.root]), '-q', ...args], READ_ONLY);
  }
}
