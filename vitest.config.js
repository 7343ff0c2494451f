import { readFileSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

// A folder on PATH that the user may not enter, as `su` leaves, turns "no such program" into "permission denied".
const canEnter = (folder) => {
  try {
    return statSync(`${folder}/.`).isDirectory();
  } catch {
    return false;
  }
};

/** The cases on lab hosts take as long as all the rest, so they start first. */
class LongestFirst extends BaseSequencer {
  async sort(files) {
    const isLong = ({ moduleId }) => moduleId.endsWith('/hosts.test.ts');
    return (await super.sort(files)).toSorted((a, b) => isLong(b) - isLong(a));
  }
}

export default defineConfig({
  plugins: [
    {
      name: 'files-as-text',
      enforce: 'pre',
      load: (file) =>
        /\.(py|sh|txt)$/.test(file) ? `export default ${JSON.stringify(readFileSync(file, 'utf8'))};` : undefined,
    },
  ],
  test: {
    include: ['packages/*/test/**/*.test.ts', 'fixtures/test/**/*.test.ts', 'examples/**/*.test.ts'],
    env: {
      PATH: process.env.PATH.split(':').filter(canEnter).join(':'),
      // Node reads all of these at every start, and the tests start it a thousand times. Only npm needs them.
      NODE_EXTRA_CA_CERTS: '',
      CERTIFICATES_FOR_NPM: process.env.NODE_EXTRA_CA_CERTS ?? '',
    },
    // Tests mostly wait for the programs that they start.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    sequence: { sequencer: LongestFirst },
    testTimeout: 120_000,
    hookTimeout: 600_000,
  },
});
