import type { ModuleCatalog } from '@understudy/core';

export const commands: ModuleCatalog = {};
