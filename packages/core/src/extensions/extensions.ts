import type { Module } from '../module/define.ts';
import type { BridgeServices } from '../python/services.ts';

export interface ExtensionServices extends BridgeServices {
  say(text: string, verbosity: number): void;
}

/** The user's own modules and plugins. What runs them is loaded only when one is used. */
export class Extensions {
  private readonly bridged = new Set<string>();

  constructor(private readonly services: ExtensionServices) {}

  async loadModule(file: string, name: string): Promise<Module> {
    const { loadHostModule } = await import('../python/module.ts');
    return loadHostModule(file, name, this.services, (title) => this.bridged.add(`${title} (${file})`));
  }

  /** Call it when the run ends. */
  close(): void {
    if (this.bridged.size > 0)
      this.services.say(['These went through the Python bridge:', ...this.bridged].join('\n  '), 1);
  }
}
