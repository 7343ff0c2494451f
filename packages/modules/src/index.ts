import type { ModuleCatalog, ToolModels } from '@understudy/core';
import { commands } from './commands/catalog.ts';
import { control } from './control/catalog.ts';
import { crypto } from './crypto/catalog.ts';
import { facts } from './facts/catalog.ts';
import { files } from './files/catalog.ts';
import { kubernetes } from './kubernetes/catalog.ts';
import { network } from './network/catalog.ts';
import { packages } from './packages/catalog.ts';
import { services } from './services/catalog.ts';
import { storage } from './storage/catalog.ts';
import { system } from './system/catalog.ts';

const catalog: ModuleCatalog = {
  ...commands,
  ...control,
  ...crypto,
  ...facts,
  ...files,
  ...kubernetes,
  ...network,
  ...packages,
  ...services,
  ...storage,
  ...system,
};

/** The modules that come with Understudy. Each stands in for one of Ansible's, and so judges a null as that does. */
export const builtinModules: ModuleCatalog = Object.fromEntries(
  Object.entries(catalog).map(([name, load]) => [
    name,
    async () => ({ default: { checksNulls: true, ...(await load()).default } }),
  ]),
);

/** What stands in for the tools that they call, while a run is planned. */
export async function loadToolModels(): Promise<ToolModels> {
  return {
    ...(await import('./files/tool-models.ts')).FILE_TOOLS,
    ...(await import('./packages/apt/tool-models.ts')).APT_TOOLS,
    ...(await import('./packages/dnf/tool-models.ts')).DNF_TOOLS,
    ...(await import('./system/tool-models.ts')).SYSTEM_TOOLS,
    systemctl: (await import('./services/systemctl-model.ts')).systemctl,
  };
}
