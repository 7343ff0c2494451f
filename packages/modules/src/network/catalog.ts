import type { ModuleCatalog } from '@understudy/core';

export const network: ModuleCatalog = {};
