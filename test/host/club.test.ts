import { beforeEach, describe, expect, test } from 'vitest';
import { CLUB_LIMITS } from '../../protocol/club/club';
import { patch } from '../../protocol/delta';
import { TestBrowser } from './support/browser';
import { bearer, refusalOf, TestClub } from './support/club';
import { DAY_MS, freezeTime, hostControl, passTime } from './support/control';
import { post, request } from './support/network';
import { connect, tableOf, until } from './support/people';

const terms = { gameName: 'tally', numPlayers: 2 };
const namesIn = async (club: TestClub) => (await club.read()).members.map(({ name }) => name);

beforeEach(() => freezeTime());

describe('membership', () => {
  test('whoever gives a name is in, and nobody is shown a key or a seat of another', async () => {
    const club = await TestClub.of(2);
    const [ada, ben] = club.members;
    await club.start();
    const { credentials } = await club.seatOf(ada);
    expect(await club.read(ada)).toMatchObject({ memberID: ada.memberID, isOrganiser: false });
    const watcher = await club.socket();
    const shown = JSON.stringify([await club.read(), await club.read(ben), watcher.frames]);
    for (const secret of [credentials, ada.key, 'Hash', 'ecret'])
      expect(shown).not.toContain(secret);
    expect(await club.object.stored()).not.toContain(ada.key);
  });

  test('a create or a join that comes twice makes one club and one member', async () => {
    const twice = async (path: string) => {
      const headers = { 'Idempotency-Key': 'a key that is long enough' };
      const ask = async () => (await post(path, { name: 'Ada' }, headers)).json();
      const replies = await Promise.all([ask(), ask()]);
      expect(replies[1]).toEqual(replies[0]);
      return replies[0];
    };
    const { clubID, key } = await twice('/api/clubs');
    const member = await twice(`/api/clubs/${clubID}/members`);
    expect(member.key).not.toBe(key);
    expect(await namesIn(new TestClub(clubID, { key }))).toEqual(['Ada']);
  });

  test('two people of one name can be told apart', async () => {
    const club = await TestClub.of(0);
    for (const name of ['Ada', 'ada', 'Ada', 'x'.repeat(40), 'x'.repeat(40)]) await club.join(name);
    expect(await namesIn(club)).toEqual([
      'Ada',
      'ada 2',
      'Ada 3',
      'x'.repeat(40),
      `${'x'.repeat(38)} 2`,
    ]);
  });

  test('only the organiser renames or removes others, locks the club, and hands over', async () => {
    const club = await TestClub.of(3);
    const [ada, ben, cy] = club.members;
    for (const action of [
      { type: 'rename', memberID: ben.memberID, name: 'Mallory' },
      { type: 'remove', memberID: ben.memberID },
      { type: 'pause', memberID: ben.memberID, paused: true },
      { type: 'handOver', memberID: ada.memberID },
      { type: 'lock', locked: true },
      { type: 'renameClub', name: 'Mine' },
      { type: 'result', id: 1, points: [1, 0] },
      { type: 'finish' },
    ]) {
      expect(await club.act(ada, action)).toMatch(/^403 organiser-only/);
    }
    expect(await club.start({}, ada)).toMatch(/^403 organiser-only/);

    const page = await club.socket(cy);
    await club.act(club.organiser, { type: 'rename', memberID: ben.memberID, name: 'Ben' });
    await club.act(club.organiser, { type: 'remove', memberID: cy.memberID });
    await club.act(club.organiser, { type: 'lock', locked: true });
    expect(await namesIn(club)).toEqual(['Player 0', 'Ben']);
    await until(() => page.closeCode);
    expect(page.frames.at(-1)).toMatchObject({ code: 'bad-credentials', final: true });
    expect(await refusalOf(post(`${club.path}/members`, { name: 'Cy' }))).toMatch(
      /^403 club-locked/,
    );
    expect(
      await refusalOf(post(`${club.path}/members`, { name: 'Di' }, bearer(club.organiser))),
    ).toBeUndefined();

    await club.act(club.organiser, { type: 'handOver', memberID: ada.memberID });
    expect(await club.act(club.organiser, { type: 'lock', locked: false })).toMatch(
      /bad-credentials/,
    );
    expect(await club.act(ada, { type: 'lock', locked: false })).toBeUndefined();
    expect(await club.act(ada, { type: 'remove', memberID: ada.memberID })).toMatch(
      /must hand over/,
    );
  });

  test('the member after the last is refused', async () => {
    const club = await TestClub.of(CLUB_LIMITS.members);
    expect(await refusalOf(post(`${club.path}/members`, { name: 'One more' }))).toBe(
      '409 club-full: A club may have at most 128 members',
    );
  });

  test('the cookie keeps the membership, and is given each new seat while the page is closed', async () => {
    const club = await TestClub.of(2);
    const [ada] = club.members;
    const browser = new TestBrowser();
    const link = (headers = {}) =>
      post(`${club.path}/device`, {}, { ...bearer(ada), Cookie: browser.cookie, ...headers });
    browser.cookie = (await link()).headers.get('Set-Cookie')!.split(';')[0];
    expect(await refusalOf(link({ 'Sec-Fetch-Site': 'cross-site' }))).toMatch(/origin-not-allowed/);
    expect(await refusalOf(link())).toBeUndefined();
    await (await browser.object()).fireAlarm();
    const clubs = async () => (await (await browser.request('/matches')).json()).clubs;
    expect(await clubs()).toEqual([{ clubID: club.clubID, name: 'Fridays', key: ada.key }]);

    await club.start();
    const { matchID, playerID, credentials } = await club.seatOf(ada);
    expect(await browser.matches()).toMatchObject([
      { credentials, summary: { matchID, playerID, refereed: true, present: false } },
    ]);
    await browser.request(`/clubs/${club.clubID}/forget`, {});
    expect(await clubs()).toEqual([]);
  });

  test('a club lasts a year from its last change, and a month if nobody came', async () => {
    const [used, unused] = [await TestClub.of(2), await TestClub.of(1)];
    await unused.pass(CLUB_LIMITS.unusedDays * DAY_MS);
    expect(await unused.object.stored()).toBe('[]');
    await used.pass(300 * DAY_MS);
    await used.join('Late');
    await used.pass(300 * DAY_MS);
    expect(await namesIn(used)).toHaveLength(3);
    await used.pass(65 * DAY_MS);
    expect(await refusalOf(request(used.path))).toMatch(/^404 club-not-found/);
    expect([await used.object.stored(), await used.object.alarmTime()]).toEqual(['[]', null]);
  });

  test('the organiser or the owner of the site deletes a club', async () => {
    const secret = 'a-secret-of-the-owner';
    await hostControl().setVariables({ TAVOLO_OWNER_SECRET: secret });
    const [one, other] = [await TestClub.of(1), await TestClub.of(1)];
    const remove = ({ path }, by) =>
      refusalOf(request(path, { method: 'DELETE', headers: bearer(by) }));
    expect(await remove(one, one.members[0])).toMatch(/organiser-only/);
    expect([await remove(one, one.organiser), await remove(other, { key: secret })]).toEqual([
      undefined,
      undefined,
    ]);
    expect([await one.object.stored(), await other.object.stored()]).toEqual(['[]', '[]']);
  });
});

test.for([
  ['/members', {}, '400 malformed: body.name is required'],
  ['/members', { name: ' ' }, '403 name-required: name is required'],
  ['/members', '{', '400 malformed: That is not valid JSON'],
  ['/members', { name: 'x'.repeat(20_000) }, '413 too-large'],
  ['/tournaments', { gameName: 'chess' }, '404 game-not-found: Game chess not found'],
  [
    '/tournaments',
    { gameName: 'tally', format: 'cup' },
    'body.format must be ("swiss" | "round-robin")',
  ],
  ['/tournaments', { gameName: 'tally', rounds: 21 }, 'body.rounds must be <=20'],
  ['/tournaments', { gameName: 'tally', rounds: 1.5 }, 'body.rounds must be a whole number'],
  ['/tournaments', { gameName: 'tally', round: 3 }, 'There is no field body.round'],
  [
    '/tournaments',
    { gameName: 'tally', clock: { kind: 'bank', seconds: 0 } },
    'body.clock.seconds',
  ],
  [
    '/tournaments',
    { gameName: 'tally', setupData: { start: -1 } },
    'bad-setup: start must not be negative',
  ],
  [
    '/tournaments',
    { gameName: 'tally', setupData: 'x'.repeat(3000) },
    'setupData may have at most 2048',
  ],
  ['/tournaments', { gameName: 'tally', botLevel: 7 }, 'bad-bot'],
  ['/tournaments', { gameName: 'tally', players: ['1'] }, 'needs two members'],
  ['/tournaments', { gameName: 'tally', players: ['1', 'constructor'] }, 'no member with that id'],
  [
    '/actions',
    { type: 'openTable', terms: { gameName: 'ringo', numPlayers: 3 } },
    'ringo is not for 3 players',
  ],
  ['/actions', { type: 'result', id: 1, points: [2, 0] }, 'body.points.0 must be'],
  ['/actions', { type: 'finish' }, 'No tournament is being played'],
  ['/nothing', {}, '404 route-not-found'],
])('%s refuses %j, and changes nothing', async ([path, body, refusal]) => {
  const club = await TestClub.of(2);
  const before = await club.object.stored();
  expect(
    await refusalOf(post(club.path + (path as string), body, bearer(club.organiser))),
  ).toContain(refusal);
  expect(await club.object.stored()).toBe(before);
});

describe('sockets', () => {
  test('a page follows the club by its changes, and learns who is here', async () => {
    const club = await TestClub.of(2);
    const page = await club.socket(club.members[0]);
    const other = await club.socket(club.members[1]);
    await until(() => page.frames.at(-1).here?.length === 2);
    other.close();
    await until(() => page.frames.at(-1).here?.length === 1);
    await club.join('Cy');
    await club.start();
    await club.read();
    const { club: now } = (await club.socket()).frames[0];
    const changes = page.frames.filter(({ type }) => type === 'change');
    expect(changes.reduce((seen, change) => patch(seen, change.club), page.frames[0].club)).toEqual(
      now,
    );
    expect(changes.at(-1).you.seats).toEqual((await club.read(club.members[0])).seats);
  });

  test('the chat is for members, takes a line once, and outlasts a restart', async () => {
    const club = await TestClub.of(2);
    const [page, guest] = [await club.socket(club.members[0]), await club.socket()];
    const line = { type: 'chat', id: 'a', payload: 'Hello' };
    page.send(line);
    page.send({ ...line, resent: true });
    page.send({ ...line, id: 'b', payload: 'x'.repeat(501) });
    await until(() => page.frames.some(({ code }) => code === 'chat-too-long'));
    guest.send(line);
    await until(() => guest.closeCode);
    expect(JSON.stringify(guest.frames)).not.toContain('Hello');
    await club.crash();
    expect((await club.socket()).frames[0].chat).toEqual([]);
    expect((await club.socket(club.members[1])).frames[0].chat).toMatchObject([
      { serial: 1, senderName: 'Player 0', payload: 'Hello' },
    ]);
  });

  test('one socket too many replaces the oldest of its member, and nobody else’s', async () => {
    const club = await TestClub.of(2);
    const other = await club.socket(club.members[1]);
    const pages = [];
    while (pages.length <= CLUB_LIMITS.socketsPerMember)
      pages.push(await club.socket(club.members[0]));
    await until(() => pages.some(({ closeCode }) => closeCode));
    expect([other, ...pages].filter(({ closeCode }) => closeCode)).toHaveLength(1);
    expect(other.closeCode).toBeUndefined();
  });
});

describe('free play', () => {
  const tables = async (club: TestClub) => (await club.read()).evening.tables;

  test('a challenge is for one member, and its result counts for the evening', async () => {
    const club = await TestClub.of(3);
    const [ada, ben, cy] = club.members;
    await club.act(ada, { type: 'openTable', terms, invited: ben.memberID });
    const [{ tableID }] = await tables(club);
    expect(await club.act(cy, { type: 'sit', tableID })).toMatch(/somebody else/);
    expect(await club.act(cy, { type: 'closeTable', tableID })).toMatch(/organiser-only/);
    await club.act(ben, { type: 'sit', tableID });
    await club.resign(ben);
    expect((await club.read()).evening).toMatchObject({
      tables: [],
      score: { [ada.memberID]: { points: 1, played: 1 }, [ben.memberID]: { points: 0, played: 1 } },
    });
    await club.pass(7 * 3_600_000);
    expect((await club.read()).evening).toEqual(
      expect.objectContaining({ matches: [], score: {} }),
    );
  });

  test('two who challenge each other play one match, and take turns at the first seat', async () => {
    const club = await TestClub.of(2);
    const [ada, ben] = club.members;
    const seats = [];
    for (let match = 0; match < 2; match++) {
      await club.act(ada, { type: 'openTable', terms, invited: ben.memberID });
      await club.act(ben, { type: 'openTable', terms, invited: ada.memberID });
      expect((await club.read(ada)).seats).toHaveLength(1);
      seats.push((await club.seatOf(ada)).playerID);
      await club.resign(ada);
    }
    expect(new Set(seats)).toEqual(new Set(['0', '1']));
  });

  test('the winner stays on, and whoever does not come leaves the queue', async () => {
    const club = await TestClub.of(4);
    const [ada, ben, cy, di] = club.members;
    await club.act(ada, { type: 'openTable', terms, winnerStays: true });
    const [{ tableID }] = await tables(club);
    for (const member of [ben, cy, di]) await club.act(member, { type: 'sit', tableID });
    await club.resign(ada);
    expect(await club.seatOf(cy)).toBeUndefined();
    await club.pass(15_000);

    const waiting = await club.come(ben);
    expect((await club.seatOf(cy)).matchID).toBe(waiting.seat.matchID);
    await passTime(waiting.seat, 121_000, waiting);
    await until(async () => !(await club.seatOf(ben)));
    await club.pass(15_000);
    const { evening } = await club.read();
    expect(evening.tables).toMatchObject([
      { seats: [di.memberID, ben.memberID], queue: [ada.memberID] },
    ]);
    expect(evening.score[ben.memberID]).toMatchObject({ points: 1, played: 1 });
  });

  test('a challenge that is declined says so, until the challenger has seen it', async () => {
    const club = await TestClub.of(2);
    const [ada, ben] = club.members;
    await club.act(ada, { type: 'openTable', terms, invited: ben.memberID });
    const [{ tableID }] = await tables(club);
    await club.act(ben, { type: 'closeTable', tableID });
    expect(await tables(club)).toMatchObject([{ tableID, declined: true }]);
    await club.act(ada, { type: 'stand', tableID });
    expect(await tables(club)).toEqual([]);
  });

  test('somebody who resigns from a table of three is free, while the others play on', async () => {
    const club = await TestClub.of(3);
    const [ada, ...others] = club.members;
    await club.act(ada, { type: 'openTable', terms: { ...terms, numPlayers: 3 } });
    const [{ tableID }] = await tables(club);
    for (const member of others) await club.act(member, { type: 'sit', tableID });
    await club.resign(ada);
    expect((await tableOf(await club.seatOf(others[0]))).status).toBe('playing');
  });

  test('a round takes its players from the queue, and stops their friendly with no result', async () => {
    const club = await TestClub.of(3);
    const [ada, ben, cy] = club.members;
    await club.act(ada, { type: 'openTable', terms, winnerStays: true });
    const [{ tableID }] = await tables(club);
    for (const member of [ben, cy]) await club.act(member, { type: 'sit', tableID });
    const friendly = await club.seatOf(ada);
    await club.start({ players: [ada.memberID, cy.memberID] });
    expect(await tables(club)).toMatchObject([{ seats: [null, ben.memberID], queue: [] }]);
    const { matchID } = (await club.round()).matches[0];
    expect(await club.read(ada)).toMatchObject({ seats: [{ matchID }], evening: { score: {} } });
    expect((await tableOf(friendly)).gameover).toMatchObject({ reason: 'aborted' });
  });

  test('partners who win stay partners', async () => {
    const club = await TestClub.of(6);
    const [opener, ...others] = club.members;
    await club.act(opener, {
      type: 'openTable',
      terms: { ...terms, numPlayers: 4 },
      winnerStays: true,
    });
    const [{ tableID }] = await tables(club);
    for (const member of others) await club.act(member, { type: 'sit', tableID });
    const [first] = (await club.read()).evening.matches;
    expect(first.sides).toEqual([
      [0, 2],
      [1, 3],
    ]);
    await club.resign(club.member(first.players[0]));
    await club.pass(15_000);
    const { players } = (await club.read()).evening.matches.at(-1);
    const seats = [1, 3].map((seat) => players.indexOf(first.players[seat]));
    expect(Math.abs(seats[0] - seats[1])).toBe(2);
    expect(players).not.toContain(first.players[0]);
  });

  test('the score does not name somebody who was removed during their match', async () => {
    const club = await TestClub.of(2);
    const [ada, ben] = club.members;
    await club.act(ada, { type: 'openTable', terms, invited: ben.memberID });
    await club.act(ben, { type: 'openTable', terms, invited: ada.memberID });
    await club.seatOf(ada);
    await club.act(club.organiser, { type: 'remove', memberID: ben.memberID });
    await club.resign(ada);
    expect(Object.keys((await club.read()).evening.score)).toEqual([ada.memberID]);
  });

  test('a friendly can be aborted, and has no rematch that the club would not hear of', async () => {
    const club = await TestClub.of(2);
    const [ada, ben] = club.members;
    await club.act(ada, { type: 'openTable', terms });
    await club.act(ben, { type: 'sit', tableID: (await tables(club))[0].tableID });
    const person = await connect(await club.seatOf(ada));
    expect((await tableOf(person.seat)).takebacks).toBe(true);
    expect(await person.act({ type: 'abort' })).toBeUndefined();
    expect(await person.act({ type: 'rematch' })).toBe('not-allowed');
    await until(async () => !(await club.seatOf(ada)));
    expect((await club.read()).evening.score).toEqual({});
  });
});
