import { defineConfig } from 'vitest/config';

export default defineConfig({
  plugins: [
    {
      name: 'python-as-text',
      transform: (text, file) => (file.endsWith('.py') ? `export default ${JSON.stringify(text)};` : undefined),
    },
  ],
  test: {
    include: ['packages/*/test/**/*.test.ts', 'fixtures/test/**/*.test.ts', 'examples/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 600_000,
  },
});
