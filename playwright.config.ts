import { defineConfig } from '@playwright/test';
import { findBrowser } from './tools/tasks/browser.js';

// Each test worker serves the built site for itself: see test/browser/fixtures.ts.
export default defineConfig({
  testDir: 'test/browser',
  tsconfig: 'test/browser/tsconfig.playwright.json',
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Much of a test is waiting, for an animation or a clock, so even two cores run three.
  workers: 3,
  fullyParallel: true,
  // Generous, so that a loaded machine is slow rather than red.
  timeout: 180_000,
  expect: { timeout: 20_000 },
  use: {
    locale: 'en-GB',
    // Filling the offline cache is work that only its own tests need.
    serviceWorkers: 'block',
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: findBrowser(),
      args: [
        '--disable-gpu',
        '--disable-quic',
        '--disable-sync',
        '--disable-background-networking',
        '--disable-component-update',
        // Whatever still wants to call home finds no address to call.
        '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
      ],
    },
  },
});
