import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { withoutAdditions } from './support/additions';
import { corrected, withArgumentsHidden } from './support/corrections';
import { startCustomHost } from './support/custom-host';
import { Exchange } from './support/exchange';
import { viewAfter } from './support/match-view';
import { readFixture, RELEASES } from './support/releases';
import { isTime } from './support/times';

const SEATS = { red: '0', blue: '1' };
const WAITING = { timeout: 20_000, interval: 10 };

/** A copy without what differs between runs or may be reworded. Clocks keep whole hours only. */
function comparable(value: unknown) {
  return JSON.parse(JSON.stringify(value), (key, field) => {
    if (isTime(field)) return 'a time';
    if (key === 'message') return typeof field;
    if (key === 'remainingMs') return field.map((ms) => Math.round(ms / 3_600_000));
    return field;
  });
}

describe.for(RELEASES)('an exchange recorded with $version', ({ folder }) => {
  const exchanges = readFixture(folder, 'exchanges.json');
  let host;

  beforeAll(async () => {
    host = await startCustomHost(join(folder, 'custom-host.js'), '.');
    return () => host.stop();
  });

  test.for(Object.keys(exchanges))('%s', async (title) => {
    const exchange = new Exchange(host.url);
    onTestFinished(() => exchange.close());
    const recordedFrames: Record<string, unknown[]> = {};

    for (const [index, { step, reply, frames }] of exchanges[title].entries()) {
      const where = `step ${index}: ${JSON.stringify(step)}`;
      const read = (present, released) =>
        comparable(exchange.withPlaceholders(withoutAdditions(present, released)));

      const takeStep = async () => {
        const present = { reply: await exchange.run(step) };
        const released = { reply: withArgumentsHidden(reply, step.body?.playerID) };
        expect(read(present, released), where).toEqual(comparable(released));
      };
      // A listing may follow a socket's hello a moment later, so a GET is asked until it agrees.
      await (step.path && !step.body ? vi.waitFor(takeStep, WAITING) : takeStep());

      // However the host splits its news into frames, each client must come to know the same.
      for (const name of Object.keys(frames)) (recordedFrames[name] ??= []).push(...frames[name]);
      for (const [name, received] of Object.entries(recordedFrames)) {
        const released = withArgumentsHidden(corrected(viewAfter(received)), SEATS[name]);
        const socket = exchange.sockets.get(name)!;
        await vi.waitFor(
          () =>
            expect(read(socket.view, released), `${name}, ${where}`).toEqual(comparable(released)),
          WAITING,
        );
      }
    }
  });
});
