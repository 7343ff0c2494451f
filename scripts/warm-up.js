// Fills the command's code cache by running the demo, which takes the paths that most runs take.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const demo = [fileURLToPath(new URL('../fixtures/run.js', import.meta.url)), 'demo'];
const { status } = spawnSync(process.execPath, demo, {
  env: { ...process.env, UNDERSTUDY_WARM_UP: '1' },
  stdio: 'ignore',
});
if (status !== 0) console.warn('The demo did not run, so the command will start a little more slowly.');
