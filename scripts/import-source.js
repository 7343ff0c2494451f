import { renameSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { BUNDLING } from './bundling.js';

/** Imports a TypeScript file, by its path from the project's root, which Node 20 cannot do itself. */
export async function importSource(file) {
  // As deep in the project as fixtures/src, whose files find others from their own place.
  const bundle = new URL(`../fixtures/dist/${basename(file, '.ts')}.js`, import.meta.url);
  // Another process may be importing the same bundle, so it is replaced whole.
  const outfile = `${fileURLToPath(bundle)}.${process.pid}`;
  await build({
    ...BUNDLING,
    entryPoints: [file],
    outfile,
    external: [...BUNDLING.external, 'ssh2'],
    format: 'esm',
    supported: {},
    banner: { js: "const require = (await import('node:module')).createRequire(import.meta.url);" },
  });
  renameSync(outfile, bundle);
  return import(bundle.href);
}
