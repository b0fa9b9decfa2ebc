// Finds or installs the browser for the tests. By itself Playwright uses only the one that it
// downloads, and not every machine can download it.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium, type FullConfig, type LaunchOptions } from '@playwright/test';
import { findBrowser } from '../../lab/harness/find-browser';

const INSTALL_FROM_DEBIAN =
  'apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qqy --no-install-recommends chromium-headless-shell';
const INSTALL_FROM_PLAYWRIGHT = 'npx playwright install --only-shell chromium';

export { findBrowser };

/** Installs a browser if there is none, and fails unless one starts. */
export async function ensureBrowser(options?: LaunchOptions): Promise<void> {
  const tryLaunch = (): Promise<Error | void> =>
    chromium.launch({ ...options, executablePath: findBrowser() }).then(
      (browser) => browser.close(),
      (error: Error) => error,
    );

  let failure = await tryLaunch();
  const isDebianRoot = process.getuid?.() === 0 && existsSync('/etc/debian_version');
  for (const command of [...(isDebianRoot ? [INSTALL_FROM_DEBIAN] : []), INSTALL_FROM_PLAYWRIGHT]) {
    if (!failure || findBrowser()) break;
    console.error('Found no Chrome or Chromium. Installing one…');
    spawnSync(command, { shell: true, stdio: 'inherit' });
    failure = await tryLaunch();
  }
  if (failure) {
    throw new Error(
      'The browser tests did not run. Install Chrome or Chromium, and set CHROME_PATH to its program.',
      { cause: failure },
    );
  }
}

/** Playwright's global setup. */
export default function requireBrowser({ projects }: FullConfig): Promise<void> {
  return ensureBrowser(projects[0].use.launchOptions);
}
