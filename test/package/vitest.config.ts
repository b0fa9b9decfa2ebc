import { defineConfig } from 'vitest/config';

// Apart from `npm test`, because it needs the npm registry.
export default defineConfig({
  test: {
    include: ['test/package/*.test.ts'],
    globalSetup: 'test/package/support/pack.ts',
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
