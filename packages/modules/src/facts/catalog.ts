import type { ModuleCatalog } from '@understudy/core';

export const facts: ModuleCatalog = {};
