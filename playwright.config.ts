import { defineConfig } from '@playwright/test';
import { findBrowser } from './test/browser/find-browser';

// Each test worker serves the built site for itself: see test/browser/fixtures.ts.
export default defineConfig({
  testDir: 'test/browser',
  tsconfig: 'test/browser/tsconfig.playwright.json',
  globalSetup: './test/browser/find-browser.ts',
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Tests spend much of their time waiting for animations and clocks, so three fit on two cores.
  workers: 3,
  fullyParallel: true,
  // Generous, so that the tests do not fail on a busy machine.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: {
    locale: 'en-GB',
    // Drawing animations without a GPU is slow, so only the tests that watch them have them.
    contextOptions: { reducedMotion: 'reduce' },
    // Filling the offline cache takes time, so only the tests of offline play allow it.
    serviceWorkers: 'block',
    actionTimeout: 60_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: findBrowser(),
      args: [
        '--disable-gpu',
        '--disable-quic',
        '--disable-sync',
        '--disable-background-networking',
        '--disable-component-update',
        // Only local names resolve, which stops any background request that the flags above miss.
        '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
      ],
    },
  },
});
