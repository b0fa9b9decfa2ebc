import {
  chromium,
  devices,
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  type Page,
} from '@playwright/test';
import { findBrowser } from '../../harness/find-browser';

export const CPU_SLOWDOWN = 4;

export function launchBrowser(): Promise<Browser> {
  const args = ['--disable-gpu', '--disable-background-networking'];
  return chromium.launch({ executablePath: findBrowser(), args });
}

/** A phone that has never seen the site. It has one pixel to a point, since it draws without a GPU. */
export function newPhone(
  browser: Browser,
  options?: BrowserContextOptions,
): Promise<BrowserContext> {
  const { userAgent, isMobile, hasTouch } = devices['Pixel 7'];
  const viewport = { width: 390, height: 844 };
  return browser.newContext({
    userAgent,
    isMobile,
    hasTouch,
    viewport,
    locale: 'en-GB',
    ...options,
  });
}

export async function slowDown(page: Page): Promise<void> {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Emulation.setCPUThrottlingRate', { rate: CPU_SLOWDOWN });
}
