// Fills the command's code caches by running the demo, which takes the paths that most runs take.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const demo = [inProject('fixtures/run.js'), 'demo'];
// The demo's YAML is plain. An anchor calls for the library.
const listing = [
  'playbook',
  '--list-hosts',
  '-i',
  'localhost,',
  '-e',
  '{a: &b c}',
  inProject('examples/demo/site.yml'),
];

for (const args of [demo, [inProject('packages/cli/bin/understudy.js'), ...listing]]) {
  const { status } = spawnSync(process.execPath, args, {
    env: { ...process.env, UNDERSTUDY_WARM_UP: '1' },
    stdio: 'ignore',
  });
  if (status !== 0) console.warn('The demo did not run, so the command will start a little more slowly.');
}
