import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'rules',
          include: ['test/{rules,client}/**/*.test.ts'],
          testTimeout: 60_000,
          // Node cannot resolve boardgame.io's directory imports by itself.
          server: { deps: { inline: ['boardgame.io'] } },
        },
      },
    ],
  },
});
