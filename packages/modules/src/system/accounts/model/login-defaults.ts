import type { Host } from '@understudy/core';
import { readText } from '../../../shared/commands.ts';

/** The settings of /etc/login.defs, under those of a command's `-K`. What neither has is as shadow's manual says. */
export class LoginDefaults {
  private constructor(private readonly settings: ReadonlyMap<string, string>) {}

  static async read(host: Host, overrides: readonly string[] = []): Promise<LoginDefaults> {
    const text = [(await readText(host, '/etc/login.defs')) ?? '', ...overrides].join('\n');
    return new LoginDefaults(
      new Map(Array.from(text.matchAll(/^(\w+)[ \t=]+(\S+)/gm), ([, name = '', value = '']) => [name, value])),
    );
  }

  get(name: string): string | undefined {
    return this.settings.get(name);
  }

  get hasUserGroups(): boolean {
    return this.get('USERGROUPS_ENAB') === 'yes';
  }

  get homeMode(): number {
    const mode = this.get('HOME_MODE');
    return mode === undefined ? 0o777 & ~Number.parseInt(this.get('UMASK') ?? '022', 8) : Number.parseInt(mode, 8);
  }

  range(id: 'UID' | 'GID', isSystem: boolean): [min: number, max: number] {
    const number = (name: string, usual: number): number => Number(this.get(name) ?? usual);
    const lowest = number(`${id}_MIN`, 1000);
    return isSystem
      ? [number(`SYS_${id}_MIN`, 101), number(`SYS_${id}_MAX`, lowest - 1)]
      : [lowest, number(`${id}_MAX`, 60_000)];
  }
}
