import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The headless shell is first: it draws no windows, which nearly halves the tests' time. */
const PROGRAMS = ['chromium-headless-shell', 'chromium', 'google-chrome', 'chromium-browser'];

/** `CHROME_PATH`, or else a browser on the `PATH`. Given neither, Playwright uses its own. */
export function findBrowser(): string | undefined {
  const { CHROME_PATH, PATH = '' } = process.env;
  const candidates = PROGRAMS.flatMap((program) =>
    PATH.split(delimiter).map((folder) => join(folder, program)),
  );
  return CHROME_PATH || candidates.find((path) => existsSync(path));
}
