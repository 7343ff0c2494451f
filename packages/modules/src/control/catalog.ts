import type { ModuleCatalog } from '@understudy/core';

export const control: ModuleCatalog = {};
