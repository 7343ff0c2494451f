import { readFileSync, statSync } from 'node:fs';
import { defineConfig } from 'vitest/config';

// A folder on PATH that the user may not enter, as `su` leaves, turns "no such program" into "permission denied".
const canEnter = (folder) => {
  try {
    return statSync(`${folder}/.`).isDirectory();
  } catch {
    return false;
  }
};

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
    env: { PATH: process.env.PATH.split(':').filter(canEnter).join(':') },
    testTimeout: 120_000,
    hookTimeout: 600_000,
  },
});
