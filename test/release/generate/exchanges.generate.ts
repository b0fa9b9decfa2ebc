// Records what the released host answers to each step of each exchange.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { test } from '@playwright/test';
import { startCustomHost } from '../support/custom-host';
import { Exchange, type ExchangeStep } from '../support/exchange';
import { EXCHANGES } from './exchanges';
import { RELEASE, writeFixture, writeJsonFixture } from './release';

/** Long enough for every frame that a step causes to arrive. */
const QUIET_MS = 600;

async function record(server: string, steps: ExchangeStep[]) {
  const exchange = new Exchange(server);
  const recorded = [];
  for (const step of steps) {
    const reply = await exchange.run(step);
    await sleep(QUIET_MS);
    const frames = [...exchange.sockets]
      .map(([name, socket]) => [name, socket.frames.splice(0)] as const)
      .filter(([, received]) => received.length > 0);
    recorded.push({
      step,
      ...exchange.withPlaceholders({ reply, frames: Object.fromEntries(frames) }),
    });
  }
  exchange.close();
  return recorded;
}

test('exchanges', async () => {
  const entry = fileURLToPath(new URL('custom-host.js', import.meta.url));
  const host = await startCustomHost(entry, RELEASE);
  try {
    const exchanges = {};
    for (const [title, steps] of Object.entries(EXCHANGES)) {
      exchanges[title] = await record(host.url, steps);
    }
    writeJsonFixture('exchanges.json', exchanges);
    for (const name of ['custom-host.js', 'cards.js']) {
      writeFixture(name, readFileSync(new URL(name, import.meta.url)));
    }
  } finally {
    await host.stop();
  }
});
