// Runs before the package is packed or installed from git. There npm has installed only the root's dependencies,
// so pnpm fetches those of the workspace first, in the versions of the lockfile.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (!existsSync(new URL('../packages/core/node_modules', import.meta.url))) {
  const install = ['install', '--frozen-lockfile', '--ignore-scripts', '--config.confirmModulesPurge=false'];
  // Under `npm install --global`, npm hands that wish down to scripts.
  const env = { ...process.env, npm_config_global: 'false', npm_config_location: 'project' };
  execFileSync('npx', ['--yes', 'pnpm@10', ...install], { env, stdio: ['ignore', 2, 2] });
}
await import('./build.js');
await import('./warm-up.js');
