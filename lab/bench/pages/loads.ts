// How soon a page shows, and how soon it works.

import type { Browser, BrowserContext, Page } from '@playwright/test';
import { LobbyClient } from 'boardgame.io/client';
import { formatNumber, median, printTable, type Row } from '../../harness/report';
import { newPhone, slowDown } from './phone';
import { slowLink, type SlowLink } from './slow-link';

/** How long a player reads the home page before their first tap. */
const READING_MS = 3000;

export interface Visit {
  name: string;
  /** The address from its path on, or the game to which it is an invitation. */
  to: string | { invitedTo: string };
  /** The page is usable once this has a listener or, in a board's frame and not in its still, once it is there. */
  control: string;
  /** By default it is the browser's first visit. */
  after?: 'an earlier visit' | 'reading the home page';
}

/** Times are in milliseconds from the start of the navigation, or from the tap. */
interface Load {
  paint: number;
  usable: number;
  requests: number;
  bytes: number;
  /** The sum of its layout shifts. */
  shift: number;
}

/** Runs in each frame, before the page's own scripts. It sets `usableAt` on the top window. */
const watchFor = (control: string): string => `{
  const note = (test) => setTimeout(() => { if (test()) top.usableAt ??= top.performance.now(); });
  const control = ${JSON.stringify(control)}, listen = EventTarget.prototype.addEventListener;
  let listeners = [];
  EventTarget.prototype.addEventListener = function (...args) {
    if (this instanceof Element && listeners.push(this) === 1)
      note(() => listeners.splice(0).some((element) => element.matches(control)));
    return listen.apply(this, args);
  };
  if (location.pathname === '/board-frame') new MutationObserver(() => note(() => document.querySelector(control)))
    .observe(document, { childList: true, subtree: true });
  window.shift = 0;
  new PerformanceObserver((list) => list.getEntries().forEach(({ value }) => (shift += value)))
    .observe({ type: 'layout-shift' });
}`;

const READ_LOAD = `{
  const since = window.tappedAt ?? 0;
  const files = ['navigation', 'resource'].flatMap((type) => performance.getEntriesByType(type))
    .filter(({ startTime, responseEnd, transferSize }) => startTime >= since && responseEnd <= usableAt && transferSize > 0);
  ({
    paint: since ? NaN : performance.getEntriesByName('first-contentful-paint')[0].startTime,
    usable: usableAt - since,
    requests: files.length,
    bytes: files.reduce((sum, { transferSize }) => sum + transferSize, 0),
    shift,
  })
}`;

async function pathOf({ to }: Visit, server: string): Promise<string> {
  if (typeof to === 'string') return to;
  const lobby = new LobbyClient({ server });
  const { matchID } = await lobby.createMatch(to.invitedTo, { numPlayers: 2, unlisted: true });
  await lobby.joinMatch(to.invitedTo, matchID, { playerID: '0', playerName: 'Ada' });
  return `/m/${matchID}`;
}

async function visitOnce(phone: BrowserContext, link: SlowLink): Promise<void> {
  link.isSlow = false;
  const page = await phone.newPage();
  await page.goto(link.url);
  await page.evaluate('navigator.serviceWorker.ready');
  await page.close();
  link.isSlow = true;
}

async function tapAfterReading(page: Page, home: string, path: string): Promise<void> {
  await page.goto(home);
  await page.waitForTimeout(READING_MS);
  await page.evaluate(`window.tappedAt = performance.now();
    document.querySelector('a[href^="${path}"]').click();`);
}

async function measure(browser: Browser, server: string, visit: Visit): Promise<Load> {
  const path = await pathOf(visit, server);
  using link = await slowLink(server);
  await using phone = await newPhone(browser);
  if (visit.after === 'an earlier visit') await visitOnce(phone, link);
  const page = await phone.newPage();
  await page.addInitScript(watchFor(visit.control));
  await slowDown(page);
  if (visit.after === 'reading the home page') await tapAfterReading(page, link.url, path);
  else await page.goto(link.url + path, { waitUntil: 'commit' });
  await page.waitForFunction(
    () => 'usableAt' in globalThis && performance.getEntriesByName('first-contentful-paint')[0],
    null,
    { polling: 500 },
  );
  // For any late shift.
  await page.waitForTimeout(500);
  return await page.evaluate<Load>(READ_LOAD);
}

/** `servers` has this checkout's site, and then any other's. They take turns, so that noise hits both. */
export async function reportLoads(
  title: string,
  visits: Visit[],
  { browser, servers, runs }: { browser: Browser; servers: string[]; runs: number },
): Promise<void> {
  const rows: Row[] = [['Page', 'First paint, ms', 'Usable, ms', 'Requests', 'kB', 'Layout shift']];
  for (const visit of visits) {
    const loads = servers.map((): Load[] => []);
    for (let run = 0; run < runs; run++) {
      for (const [index, server] of servers.entries()) {
        loads[index].push(await measure(browser, server, visit));
      }
    }
    function cell(field: keyof Load, unit = 1, decimals = 0): string {
      const [own, other] = loads.map((each) => median(each.map((load) => load[field])) / unit);
      if (Number.isNaN(own)) return '';
      if (other === undefined) return formatNumber(own, decimals);
      const ratio =
        field === 'paint' || field === 'usable' ? ` = ${formatNumber(own / other, 2)}` : '';
      return `${formatNumber(own, decimals)} / ${formatNumber(other, decimals)}${ratio}`;
    }
    rows.push([
      visit.name,
      cell('paint'),
      cell('usable'),
      cell('requests'),
      cell('bytes', 1000),
      cell('shift', 1, 3),
    ]);
  }
  printTable(title, rows);
}
