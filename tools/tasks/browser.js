import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';
import { TaskError, run, runPackage } from './run.js';

// It draws no window around each page, which nearly halves the tests' time.
const HEADLESS_SHELL = 'chromium-headless-shell';

const PROGRAMS = [
  HEADLESS_SHELL,
  'chromium',
  'google-chrome',
  'google-chrome-stable',
  'chromium-browser',
  'chrome',
];

/**
 * The path of Chrome or Chromium: `CHROME_PATH`, else the machine's, else Playwright's own.
 * @returns {string | undefined}
 */
export function findBrowser() {
  const { CHROME_PATH, PATH = '', PROGRAMFILES, LOCALAPPDATA } = process.env;
  if (CHROME_PATH) {
    if (existsSync(CHROME_PATH)) return CHROME_PATH;
    throw new TaskError(`CHROME_PATH is ${CHROME_PATH}, but there is no such file.`);
  }
  return [
    ...PROGRAMS.flatMap((program) => PATH.split(delimiter).map((folder) => join(folder, program))),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    ...[PROGRAMFILES, LOCALAPPDATA].flatMap((folder) =>
      folder ? [join(folder, 'Google/Chrome/Application/chrome.exe')] : [],
    ),
    chromium.executablePath(),
  ].find((path) => existsSync(path));
}

/**
 * Installs a browser if the machine has none, and tells whether it now has one.
 * @returns {Promise<boolean>}
 */
export async function ensureBrowser() {
  const isDebianRoot = process.getuid?.() === 0 && existsSync('/etc/debian_version');
  const installers = isDebianRoot ? [installDebians, installPlaywrights] : [installPlaywrights];
  for (const installer of installers) {
    if (findBrowser()) return true;
    console.error('Found no Chrome or Chromium. Installing one…');
    await installer().catch((error) => console.error(error.message));
  }
  return findBrowser() !== undefined;
}

async function installDebians() {
  await run('apt-get', ['update', '-qq']);
  await run('apt-get', ['install', '-qqy', '--no-install-recommends', HEADLESS_SHELL], {
    env: { DEBIAN_FRONTEND: 'noninteractive' },
  });
}

function installPlaywrights() {
  return runPackage('@playwright/test', ['install', '--no-shell', 'chromium']);
}
