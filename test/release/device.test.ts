import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { PushService } from '../push/service';
import { withoutAdditions } from './support/additions';
import { asDevice } from './support/device';
import { readFixture, releasesWith } from './support/releases';
import { startSite } from './support/site';
import { RawSocket } from './support/socket';
import { withAge } from './support/times';

describe.for(releasesWith('device.json'))('a device stored by $version', ({ folder }) => {
  const fixture = readFixture(folder, 'device.json');
  const { cookie, matches, subscriber } = fixture;
  let stored, site, service, inbox;

  beforeAll(async () => {
    service = await PushService.start();
    inbox = service.subscribe(fixture.publicKey);
    // The stand-in has a new address and new keys of the browser's. The site's keys stay as stored.
    const text = JSON.stringify(fixture)
      .replaceAll(subscriber.endpoint, inbox.endpoint)
      .replaceAll(subscriber.keys.p256dh, inbox.keys.p256dh)
      .replaceAll(subscriber.keys.auth, inbox.keys.auth);
    stored = withAge(JSON.parse(text));
    site = await startSite(stored.databases, { TAVOLO_PUSH_SERVICES: service.url });
    return async () => {
      await site.stop();
      await service.stop();
    };
  });

  test('its cookie lists the same matches, and gives back a seat', async () => {
    const list = await asDevice(site.url, cookie, '/matches');
    expect(withoutAdditions(list, stored.list)).toEqual(stored.list);
    expect(await asDevice(site.url, cookie, `/seats/${matches.running.matchID}`)).toMatchObject({
      seat: { playerID: '1', credentials: matches.running.credentials[1] },
    });
  });

  test('its next turn is listed, and pushed with the same key and in its language', async () => {
    const { matchID } = matches.running;
    const red = await RawSocket.connect(site.url, matches.running, '0');
    onTestFinished(() => red.close());
    await red.move({ name: 'move', args: ['c5', 'c4'] });

    await expect
      .poll(() => inbox.messages)
      .toContainEqual(expect.objectContaining({ matchID, language: 'it', waitingTurns: 1 }));
    expect(service.faults).toEqual([]);
    const list = await asDevice(site.url, cookie, '/matches');
    const { summary } = list.matches.find((match) => match.summary.matchID === matchID);
    expect(summary.yourTurn).toBeDefined();
  });
});
