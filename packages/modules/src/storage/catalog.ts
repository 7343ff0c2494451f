import type { ModuleCatalog } from '@understudy/core';

export const storage: ModuleCatalog = {
  'community.general.filesystem': () => import('./filesystem.ts'),
  'community.general.lvg': () => import('./lvg.ts'),
  'community.general.lvol': () => import('./lvol.ts'),
  'community.general.parted': () => import('./parted.ts'),
};
