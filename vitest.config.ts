import { cloudflareTest } from '@cloudflare/vitest-pool-workers';
import { defineConfig } from 'vitest/config';
import { siteModules } from './cli/site/modules';
import { readSite, type Site } from './cli/site/read';
import { hostUnderTest } from './test/host/support/pool.ts';

// Node cannot resolve boardgame.io's directory imports by itself.
const server = { deps: { inline: ['boardgame.io'] } };

let site: Promise<Site> | undefined;

export default defineConfig({
  test: {
    globalSetup: 'test/build.ts',
    silent: 'passed-only',
    // More than there are cores, since tests of servers spend much of their time waiting.
    maxWorkers: '150%',
    projects: [
      {
        test: {
          name: 'rules',
          include: ['test/rules/**/*.test.ts'],
          testTimeout: 60_000,
          // The rules are pure, so their files can share one copy of them.
          isolate: false,
          server,
        },
      },
      {
        plugins: [siteModules(() => (site ??= readSite()))],
        test: {
          name: 'client',
          include: ['test/client/**/*.test.ts'],
          testTimeout: 60_000,
          server,
        },
      },
      {
        plugins: [cloudflareTest(hostUnderTest)],
        test: {
          name: 'host',
          include: ['test/host/*.test.ts'],
          testTimeout: 60_000,
          // One workerd for each core, not for each file: a start takes longer than most files run.
          isolate: false,
          // The pool's own `require` fails under a folder with a space in its name.
          deps: { optimizer: { ssr: { enabled: true, include: ['rfc6902'] } } },
          setupFiles: ['test/host/support/setup.ts'],
        },
      },
      {
        test: {
          name: 'tools',
          include: ['test/{tools,stock,push}/**/*.test.ts'],
          testTimeout: 300_000,
          hookTimeout: 300_000,
          server,
        },
      },
      {
        test: {
          name: 'release',
          include: ['test/release/*.test.ts'],
          testTimeout: 120_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 20_000, interval: 10 } },
          server,
        },
      },
    ],
  },
});
