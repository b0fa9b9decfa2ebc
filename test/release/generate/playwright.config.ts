import { defineConfig } from '@playwright/test';
import site from '../../../playwright.config';

// Playwright runs the generators, because it loads TypeScript and one of them needs its browser.
export default defineConfig({
  testMatch: '*.generate.ts',
  outputDir: '../../../test-results',
  reporter: 'list',
  workers: 2,
  timeout: 600_000,
  expect: site.expect,
  use: site.use,
});
