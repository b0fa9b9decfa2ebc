// Gives one browser two seats and a push subscription, and saves the rows with its cookie.
import { expect, test } from '@playwright/test';
import { PushService } from '../../push/service';
import { readDatabases } from '../support/databases';
import { asDevice } from '../support/device';
import { json } from '../support/http';
import { RawSocket } from '../support/socket';
import { withDataFolder, withServer, writeJsonFixture } from './release';

/** The browser sits down as Blue. Red moves, and Blue answers. */
async function playMatch(server: string, cookie: string, inbox) {
  const clock = { kind: 'move', seconds: 86_400 };
  const { matchID } = await json(`${server}/games/ringo/create`, { unlisted: true, clock });
  const match = { game: 'ringo', matchID, credentials: {} };
  for (const playerName of ['Red', 'Blue']) {
    const seat = await json(`${server}/games/ringo/${matchID}/join`, { playerName });
    match.credentials[seat.playerID] = seat.playerCredentials;
  }
  await asDevice(server, cookie, `/seats/${matchID}`, {
    playerID: '1',
    credentials: match.credentials[1],
  });
  const red = await RawSocket.connect(server, match, '0');
  await red.move({ name: 'move', args: ['b5', 'b4'] });
  await expect.poll(() => inbox.messages.at(-1)?.matchID).toBe(matchID);
  const blue = await RawSocket.connect(server, match, '1');
  await blue.move({ name: 'move', args: ['b1', 'b2'] });
  blue.close();
  await red.until(({ table }) => !table.seats[1].connected);
  return { match, red };
}

async function useDevice(server: string, service: PushService) {
  const keyReply = await fetch(`${server}/api/device/push/key`, { method: 'POST' });
  const [cookie] = keyReply.headers.get('Set-Cookie').split(';');
  const { publicKey } = await keyReply.json();
  const inbox = service.subscribe(publicKey);
  const subscriber = { endpoint: inbox.endpoint, keys: inbox.keys, language: 'it' };
  await asDevice(server, cookie, '/push/subscribe', subscriber);

  const finished = await playMatch(server, cookie, inbox);
  finished.red.act({ type: 'resign' });
  const running = await playMatch(server, cookie, inbox);
  const list = () => asDevice(server, cookie, '/matches');
  await expect.poll(list).toMatchObject({
    matches: [{ summary: { status: 'playing', present: false } }, { summary: { result: 'won' } }],
  });
  const matches = { running: running.match, finished: finished.match };
  return { cookie, publicKey, subscriber, matches, list: await list() };
}

test('a device', () =>
  withDataFolder(async (data) => {
    const service = await PushService.start();
    const variables = { TAVOLO_PUSH_SERVICES: service.url };
    const device = await withServer(data, (server) => useDevice(server, service), variables);
    await service.stop();
    const savedAt = Date.now();
    const databases = await readDatabases(
      data,
      Object.values(device.matches).map(({ matchID }) => matchID),
    );
    writeJsonFixture('device.json', { savedAt, ...device, databases }, 3);
  }));
