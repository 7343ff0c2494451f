import type { ModuleCatalog } from '@understudy/core';

export const services: ModuleCatalog = {};
