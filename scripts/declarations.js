// Bundles tsc's declaration files into one for each entry point, with only what that entry point leads to.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';

const HEADER = '// Made by `pnpm generate`. A change here is a change to the public API.\n';

/** `entries` are paths below packages/. Gives the text for each. */
export function bundleDeclarations(root, entries) {
  // Inside the project, where the types of Node are found.
  mkdirSync(join(root, 'fixtures/dist'), { recursive: true });
  const folder = mkdtempSync(join(root, 'fixtures/dist/types-'));
  try {
    const flags = ['--project', 'scripts/tsconfig.api.json'];
    execFileSync(join(root, 'node_modules/.bin/tsc'), [...flags, '--outDir', folder], { cwd: root, stdio: 'inherit' });
    return entries.map(
      (entry) => HEADER + bundle(root, folder, join(folder, 'packages', entry.replace(/ts$/, 'd.ts'))),
    );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function bundle(root, folder, entry) {
  const output = join(folder, 'bundle.d.ts');
  const paths = {
    '@understudy/modules/toolkit': [join(folder, 'packages/modules/src/shared/toolkit.d.ts')],
    '@understudy/*': [join(folder, 'packages/*/src/index.d.ts')],
  };
  const compilerOptions = {
    strict: true,
    target: 'es2023',
    module: 'preserve',
    types: ['node'],
    skipLibCheck: true,
    paths,
  };
  const configObject = {
    projectFolder: root,
    mainEntryPointFilePath: entry,
    bundledPackages: ['@understudy/*'],
    newlineKind: 'lf',
    compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
    dtsRollup: { enabled: true, untrimmedFilePath: output },
  };
  const config = ExtractorConfig.prepare({ configObject, packageJsonFullPath: join(root, 'package.json') });
  const messageCallback = (message) => {
    message.handled = message.logLevel !== 'error';
  };
  if (!Extractor.invoke(config, { localBuild: true, messageCallback }).succeeded)
    throw new Error(`Cannot bundle ${entry}`);
  // Private members are no part of the API, and would keep the two entry points' copies of a class apart.
  return readFileSync(output, 'utf8').replace(/^(?: +\/\*\*.*\n)? +private (?!constructor).*\n/gm, '');
}
