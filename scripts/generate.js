// Writes the files that are made from the source and committed: docs/modules/, and api/, which is both the
// package's types and the record of its public API. With --check it only says which of them are stale.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { BUNDLING } from './bundling.js';
import { flattenDeclarations } from './declarations.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const FOLDERS = ['api', 'docs/modules'];
const ENTRY_POINTS = {
  'api/understudy.d.ts': 'cli/src/index.ts',
  'api/testing.d.ts': 'cli/src/testing/index.ts',
};

async function modulePages() {
  const outfile = join(root, 'node_modules/.cache/reference.cjs');
  await build({ ...BUNDLING, entryPoints: ['packages/cli/src/doc/reference.ts'], outfile });
  const pages = await createRequire(import.meta.url)(outfile).referencePages();
  return [...pages].map(([name, text]) => [`docs/modules/${name}`, text]);
}

const declarations = flattenDeclarations(root, Object.values(ENTRY_POINTS));
const wanted = new Map([
  ...Object.keys(ENTRY_POINTS).map((file, index) => [file, declarations[index]]),
  ...(await modulePages()),
]);
const present = FOLDERS.filter((folder) => existsSync(join(root, folder))).flatMap((folder) =>
  readdirSync(join(root, folder)).map((name) => `${folder}/${name}`),
);
const textOf = (file) => (present.includes(file) ? readFileSync(join(root, file), 'utf8') : undefined);
const stale = [...new Set([...wanted.keys(), ...present])].filter((file) => textOf(file) !== wanted.get(file));

if (!process.argv.includes('--check')) {
  for (const file of stale) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    if (wanted.has(file)) writeFileSync(join(root, file), wanted.get(file));
    else rmSync(join(root, file));
  }
} else if (stale.length > 0) {
  console.error(
    `These no longer match the source. If the change is meant, run pnpm generate:\n  ${stale.join('\n  ')}`,
  );
  process.exitCode = 1;
}
