import { defineConfig } from 'vitest/config';

/** `npm run test:slow` has these. They start the program hundreds of times, or damage its input at random. */
const slow = [
  'test/docs/manual.test.ts',
  'test/cli/endings.test.ts',
  'test/os/damage.test.ts',
  'test/fuzz/**/*.test.ts',
];

export default defineConfig({
  test: {
    setupFiles: 'test/environment.ts',
    unstubEnvs: true,
    testTimeout: 120_000,
    maxWorkers: '100%',
    // Loading the whole source again for each file would take as long as the tests do.
    isolate: false,
    projects: [
      { extends: true, test: { name: 'quick', include: ['test/**/*.test.ts'], exclude: slow } },
      { extends: true, test: { name: 'slow', include: slow } },
    ],
  },
});
