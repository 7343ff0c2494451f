import type { ModuleCatalog } from '@understudy/core';

export const packages: ModuleCatalog = {};
