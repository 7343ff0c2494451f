import type { ModuleCatalog } from '@understudy/core';

export const system: ModuleCatalog = {};
