import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: 'test/environment.ts',
    unstubEnvs: true,
    testTimeout: 60_000,
  },
});
