import { expect, test } from 'vitest';
import { secretFor } from '../../worker/host/secrets';
import { hostControl, restart, rowsOf, useHost, watchLog } from './support/control';
import { Tally } from './support/games';
import { post, request } from './support/network';
import { connect, create, join, leave, RawSocket } from './support/people';

async function answerTo(seat) {
  const [frame] = (await RawSocket.hello(seat)).frames;
  return frame.code ?? frame.type;
}

const joinWith = ({ matchID }, headers) =>
  post(`/games/tally/${matchID}/join`, { playerName: 'Red' }, headers);

test('a seat keeps what generateCredentials gives, and authenticateCredentials opens it', async () => {
  await useHost('accounts');
  const match = await create(Tally);
  const joined = await joinWith(match, { Authorization: 'user7:monday' });
  expect(await joined.json()).toEqual({ playerID: '0', playerCredentials: 'user7' });
  await restart(match);

  const seat = (credentials, playerID = '0') => ({ ...match, playerID, credentials });
  expect(await (await connect(seat('user7:tuesday'))).move('add', 1)).toBeUndefined();
  for (const wrong of [
    seat('user7'),
    seat('user8:monday'),
    seat(undefined),
    seat('user7:monday', '1'),
  ]) {
    expect(await answerTo(wrong)).toBe('bad-credentials');
  }
  await expect(leave(seat('user8:monday'))).rejects.toThrow('403');
  expect(await (await request(`/games/tally/${match.matchID}`)).text()).not.toContain('user7');
});

test('one user may take two seats, and take a seat again after leaving it', async () => {
  await useHost('accounts');
  const match = await create(Tally);
  const seatOf = async () =>
    (await (await joinWith(match, { Authorization: 'user7:a' })).json()).playerID;
  expect([await seatOf(), await seatOf()]).toEqual(['0', '1']);
  await leave({ ...match, playerID: '0', credentials: 'user7:b' });
  expect(await answerTo({ ...match, playerID: '0', credentials: 'user7:b' })).toBe(
    'bad-credentials',
  );
  expect(await seatOf()).toBe('0');
  expect(await answerTo({ ...match, playerID: '0', credentials: 'user7:b' })).toBe('sync');
});

test('generateCredentials may refuse, and a check that throws opens nothing', async () => {
  await useHost('accounts');
  const match = await create(Tally);
  const refused = await joinWith(match, {});
  expect([refused.status, await refused.text()]).toEqual([401, 'Sign in first']);
  const malformed = await joinWith(match, { Authorization: 'user7' });
  expect([malformed.status, await malformed.text()]).toEqual([403, 'That is no token']);

  await joinWith(match, { Authorization: 'user7:a' });
  const logged = await watchLog();
  expect(await answerTo({ ...match, playerID: '0', credentials: 'breaks' })).toBe('unavailable');
  expect(await logged()).toMatchObject([{ error: 'the accounts are down' }]);
});

test('a repeated join gets the credentials that were generated first, and only those work', async () => {
  await useHost('generated');
  const match = await create(Tally);
  const headers = { 'Idempotency-Key': crypto.randomUUID() };
  const first = await (await joinWith(match, headers)).json();
  expect(first.playerCredentials).toMatch(/^pass-/);
  expect(await (await joinWith(match, headers)).json()).toEqual(first);

  const seat = { ...match, playerID: '0' };
  expect(await answerTo({ ...seat, credentials: first.playerCredentials })).toBe('sync');
  const derived = await secretFor(headers['Idempotency-Key'], 'seat', match.matchID);
  expect(await answerTo({ ...seat, credentials: derived })).toBe('bad-credentials');
});

test("authenticateCredentials alone is given the host's credentials, and older seats still open", async () => {
  await useHost('plain');
  const match = await create(Tally);
  const older = await join(match);
  expect(JSON.stringify(await rowsOf(match))).not.toContain(older.credentials);
  await useHost('checked');
  await restart(match);
  const newer = await join(match);
  expect(await answerTo({ ...newer, credentials: `Bearer ${newer.credentials}` })).toBe('sync');
  expect(await answerTo(newer)).toBe('bad-credentials');
  expect(await answerTo(older)).toBe('sync');
  expect(await answerTo({ ...older, credentials: 'Bearer undefined' })).toBe('bad-credentials');
});

test('API_SECRET guards every HTTP route, and no socket', async () => {
  const seat = await join(await create(Tally));
  await hostControl().setVariables({ API_SECRET: 'hush' });
  const { matchID } = seat;
  for (const path of [
    '/games',
    '/games/tally',
    `/games/tally/${matchID}`,
    '/api/tables',
    `/api/matches/${matchID}/record`,
  ]) {
    for (const headers of [{}, { 'api-secret': 'wrong' }]) {
      const refused = await request(path, { headers });
      expect([refused.status, await refused.text()]).toEqual([403, 'Invalid API secret']);
    }
    expect((await request(path, { headers: { 'api-secret': 'hush' } })).status).toBe(200);
  }
  expect((await post('/games/tally/create', {})).status).toBe(403);
  expect(await answerTo(seat)).toBe('sync');
});
