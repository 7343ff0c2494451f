import type { ModuleCatalog } from '@understudy/core';
import { commands } from './commands/catalog.ts';
import { control } from './control/catalog.ts';
import { facts } from './facts/catalog.ts';
import { files } from './files/catalog.ts';
import { kubernetes } from './kubernetes/catalog.ts';
import { network } from './network/catalog.ts';
import { packages } from './packages/catalog.ts';
import { services } from './services/catalog.ts';
import { system } from './system/catalog.ts';

/** The modules that come with Understudy. */
export const builtinModules: ModuleCatalog = {
  ...commands,
  ...control,
  ...facts,
  ...files,
  ...kubernetes,
  ...network,
  ...packages,
  ...services,
  ...system,
};
