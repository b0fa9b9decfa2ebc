import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { build } from 'esbuild';
import { startWorkerd } from '../../cli/serve/workerd';
import { expect, test } from './fixtures';

const PAGE = `<!doctype html><style>.hidden { display: none }</style>
<div id="app"></div><script src="/app.js"></script>`;

/** Serves the page from an origin of its own, as its author would. */
async function servePage() {
  const { outputFiles } = await build({
    entryPoints: ['test/browser/stock-lobby/app.ts'],
    bundle: true,
    write: false,
  });
  const server = createServer(({ url }, response) => {
    if (url === '/app.js') return void response.end(outputFiles[0].text);
    response.writeHead(200, { 'Content-Type': 'text/html; charset=utf-8' }).end(PAGE);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { server, origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

test('boardgame.io’s own lobby and transport play, chat and reconnect', async ({ newPerson }) => {
  const { server, origin } = await servePage();
  const data = await mkdtemp(join(tmpdir(), 'tavolo-'));
  const options = { data, vars: { TAVOLO_ORIGINS: origin } };
  let host = await startWorkerd(options);
  try {
    const pages = [await newPerson(), await newPerson(), await newPerson()];
    const [ada, ben, watcher] = pages;
    const allShow = async (text: string) => {
      for (const page of pages) await expect(page.locator('output')).toHaveText(text);
    };
    const enter = async (page: Page, name: string) => {
      await page.goto(`${origin}/?server=${host.url}`);
      await page.getByRole('textbox').fill(name);
      const listed = page.waitForResponse(`${host.url}/games/ringo`);
      await press(page, 'Enter');
      await (await listed).finished();
    };
    await enter(ada, 'Ada');
    await press(ada, 'Create');
    await press(ada, 'Join');
    await expect(ada.getByRole('button', { name: 'Leave' })).toBeVisible();
    await enter(ben, 'Ben');
    await press(ben, 'Join');
    await press(ben, 'Play');
    await ada.reload();
    await press(ada, 'Play');
    await enter(watcher, 'Watcher');
    await press(watcher, 'Spectate');
    await allShow('online, 0 moves');

    await press(ada, 'Move');
    await press(ben, 'Greet');
    await allShow('online, 1 moves');
    for (const page of pages) await expect(page.getByRole('listitem')).toHaveText(['1: Ciao']);

    await host.stop();
    await allShow('offline, 1 moves');
    await press(ben, 'Move');
    host = await startWorkerd({ ...options, port: host.port });
    await allShow('online, 2 moves');
    await expect(ada.getByRole('listitem')).toHaveText(['1: Ciao']);
  } finally {
    server.close();
    await host.stop();
    await rm(data, { recursive: true });
  }
});
