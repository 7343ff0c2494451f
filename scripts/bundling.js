import { fileURLToPath } from 'node:url';

/** How esbuild makes one file of the packages. */
export const BUNDLING = {
  absWorkingDir: fileURLToPath(new URL('..', import.meta.url)),
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  // Code that comes from the cache cannot use import().
  supported: { 'dynamic-import': false },
  external: ['*.node', 'cpu-features', 'esbuild'],
  loader: { '.py': 'text', '.sh': 'text' },
  logLevel: 'warning',
};
