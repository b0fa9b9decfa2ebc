import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { Miniflare } from 'miniflare';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { siteWorker } from '../../cli/serve/workerd';
import { Ringo } from '../../games';
import { bearer, Visitor } from '../../lab/harness/visitor';
import { PushService } from '../push/service';
import { withoutAdditions } from './support/additions';
import { asDevice } from './support/device';
import { readFixture, releasesWith } from './support/releases';
import { startSite } from './support/site';
import { RawSocket } from './support/socket';
import { withAge } from './support/times';

/** A club of Ada and Ben. */
async function makeClub(url: string) {
  const visitor = new Visitor(url);
  const { clubID, key } = await visitor.addToClubs('', { name: 'Fridays' });
  const ada = await visitor.addToClubs(`/${clubID}/members`, { name: 'Ada' });
  await visitor.addToClubs(`/${clubID}/members`, { name: 'Ben' });
  const path = `/api/clubs/${clubID}`;
  const read = async () => (await fetch(url + path, { headers: bearer(ada.key) })).json();
  return {
    held: { clubID, name: 'Fridays', key: ada.key },
    read,
    linkAda: (cookie: string) => visitor.request(`${path}/device`, {}, cookie, bearer(ada.key)),
    /** Gives Ada's seat. */
    async start() {
      await visitor.addToClubs(`/${clubID}/tournaments`, { gameName: 'ringo' }, key);
      return (await read()).seat;
    },
  };
}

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

  test('its cookie gains a club, and the seat in its match', async () => {
    const club = await makeClub(site.url);
    await club.linkAda(cookie);
    const { matchID, playerID, credentials } = await club.start();

    const list = await asDevice(site.url, cookie, '/matches');
    expect(list.clubs).toEqual([club.held]);
    expect(list.matches).toHaveLength(stored.list.matches.length + 1);
    expect(await asDevice(site.url, cookie, `/seats/${matchID}`)).toEqual({
      seat: { playerID, credentials },
    });
    const match = { game: 'ringo', matchID, credentials: { [playerID]: credentials } };
    const socket = await RawSocket.connect(site.url, match, playerID);
    onTestFinished(() => socket.close());
    socket.act({ type: 'resign' });
    await expect
      .poll(club.read)
      .toMatchObject({ tournament: { status: 'over', standings: [{ points: 1 }, { points: 0 }] } });
  });
});

test.for(releasesWith('site.zip'))(
  'during a deploy, a device that still runs $version lists its matches, and a club’s',
  async ({ folder }) => {
    const { 'worker/index.js': released } = unzipSync(readFileSync(join(folder, 'site.zip')));
    const present = siteWorker();
    const DEVICES = { className: 'Device', useSQLite: true };
    const miniflare = new Miniflare({
      host: '127.0.0.1',
      cf: false,
      workers: [
        {
          ...present,
          durableObjects: {
            ...present.durableObjects,
            DEVICES: { ...DEVICES, scriptName: 'released' },
          },
        },
        {
          name: 'released',
          modules: [{ type: 'ESModule', path: 'released.js', contents: strFromU8(released) }],
          compatibilityDate: present.compatibilityDate,
          durableObjects: { DEVICES },
        },
      ],
    });
    onTestFinished(() => miniflare.dispose());
    const url = (await miniflare.ready).origin;
    const { cookie } = readFixture(folder, 'device.json');
    const own = await new Visitor(url).create(Ringo);
    await asDevice(url, cookie, `/seats/${own.matchID}`, own);
    expect(await asDevice(url, cookie, '/matches')).toMatchObject({
      matches: [{ credentials: own.credentials }],
      clubs: [],
    });

    const club = await makeClub(url);
    // The page is told to try again. The club has the link already, and the device takes its matches.
    await expect(club.linkAda(cookie)).rejects.toThrow('unavailable');
    const seat = await club.start();
    const { matches } = await asDevice(url, cookie, '/matches');
    expect(matches.map(({ credentials }) => credentials)).toEqual([
      seat.credentials,
      own.credentials,
    ]);
  },
);
