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
  external: ['*.node', 'bufferutil', 'cpu-features', 'esbuild', 'utf-8-validate'],
  loader: { '.py': 'text', '.sh': 'text' },
  logLevel: 'warning',
};
