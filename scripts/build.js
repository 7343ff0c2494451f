// Bundles the packages into one file, packages/cli/dist/understudy.cjs. What is behind a dynamic import is
// only set up when it is first used, so a run pays only for the modules and libraries that it needs.
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const outdir = `${root}packages/cli/dist`;

// With the old bundle goes its code cache, which V8 could take for the new one's.
rmSync(outdir, { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: ['packages/cli/src/main.ts'],
  outfile: `${outdir}/understudy.cjs`,
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  // Code that comes from the cache cannot use import().
  supported: { 'dynamic-import': false },
  external: ['*.node', 'cpu-features', 'esbuild'],
  loader: { '.py': 'text' },
  minifyWhitespace: true,
  lineLimit: 200,
  logLevel: 'warning',
});
