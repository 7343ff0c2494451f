import { readdirSync } from 'node:fs';
import { join } from 'node:path';

const RUNTIME = 'packages/core/src/python/runtime';

/** The path and the text of the file that imports every Python module of the bridge, so that the build bundles them. */
export function pythonIndex(root) {
  // Those at the top are scripts, not modules.
  const paths = readdirSync(join(root, RUNTIME), { recursive: true })
    .filter((path) => path.endsWith('.py') && path.includes('/'))
    .sort();
  const nameOf = (path) => path.slice(0, -'.py'.length).replaceAll('/', '$');
  const lines = [
    '// Written by `pnpm generate`.',
    ...paths.map((path) => `import ${nameOf(path)} from './${path}';`),
    '',
    'export const RUNTIME_FILES: Readonly<Record<string, string>> = {',
    ...paths.map((path) => `  '${path}': ${nameOf(path)},`),
    '};',
  ];
  return [`${RUNTIME}/index.ts`, `${lines.join('\n')}\n`];
}
