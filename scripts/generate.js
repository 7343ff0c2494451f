// Writes the files that are made from the source and committed: docs/modules/, docs/plugins/, the index of the bridge's Python, and
// api/, which is both the package's types and the record of its public API.
// With --check it only says which of them are stale.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bundleDeclarations } from './declarations.js';
import { importSource } from './import-source.js';
import { pythonIndex } from './python-index.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const FOLDERS = ['api', 'docs/modules', 'docs/plugins'];
const ENTRY_POINTS = {
  'api/understudy.d.ts': 'cli/src/index.ts',
  'api/testing.d.ts': 'cli/src/testing/index.ts',
};

async function modulePages() {
  const { referencePages } = await importSource('packages/cli/src/doc/reference.ts');
  const { findUses, howTested } = await importSource('fixtures/src/module-evidence.ts');
  const uses = findUses();
  const pages = await referencePages((module) => howTested(module, uses));
  return [...pages].map(([name, text]) => [`docs/modules/${name}`, text]);
}

async function pluginPages() {
  const { PLUGIN_KINDS, pluginIndex } = await importSource('packages/cli/src/doc/plugins.ts');
  return PLUGIN_KINDS.map((kind) => [`docs/plugins/${kind}s.md`, pluginIndex(kind)]);
}

const declarations = bundleDeclarations(root, Object.values(ENTRY_POINTS));
const wanted = new Map([
  ...Object.keys(ENTRY_POINTS).map((file, index) => [file, declarations[index]]),
  ...(await modulePages()),
  ...(await pluginPages()),
  pythonIndex(root),
]);
const present = FOLDERS.filter((folder) => existsSync(join(root, folder))).flatMap((folder) =>
  readdirSync(join(root, folder)).map((name) => `${folder}/${name}`),
);
const textOf = (file) => (existsSync(join(root, file)) ? readFileSync(join(root, file), 'utf8') : undefined);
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
