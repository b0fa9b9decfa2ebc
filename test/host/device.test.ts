import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { MAX_DEVICE_MATCHES } from '../../protocol/device';
import { TestBrowser } from './support/browser';
import {
  advanceTime,
  alarmOf,
  DAY_MS,
  fireAlarm,
  freezeTime,
  hostControl,
  objectOf,
  passTime,
  restart,
  rowsOf,
  setLimits,
} from './support/control';
import { Sketch, Tally } from './support/games';
import { post, request } from './support/network';
import {
  connect,
  create,
  join,
  leave,
  lobby,
  RawSocket,
  startMatch,
  tableOf,
  until,
} from './support/people';

const firstSummary = async (browser: TestBrowser) => (await browser.summaries())[0];

/** A running match in which Ben's seat, the second, is linked to a browser. */
async function linkedMatch(game = Tally, body = {}) {
  const { match, people } = await startMatch(game, body);
  const [ada, ben] = people;
  const browser = await TestBrowser.holding(ben.seat);
  const device = await browser.object();
  await device.takeReportCount();
  return { match, ada, ben, browser, device };
}

/** The same, once Ben has closed his page. */
async function matchWithBenAway(game = Tally, body = {}) {
  const linked = await linkedMatch(game, body);
  linked.ben.client.stop();
  await expect.poll(() => firstSummary(linked.browser)).toMatchObject({ present: false });
  await linked.device.takeReportCount();
  return linked;
}

/** The object dies, and these people's pages never come back. */
async function crash(match, ...people) {
  for (const { socket } of people) socket.state = 'down';
  await restart(match);
}

describe('the cookie', () => {
  test('is hidden from scripts and other sites, and is renewed by use', async () => {
    const seat = await join(await create(Tally));
    const browser = new TestBrowser();
    const first = (await browser.link(seat)).headers.get('Set-Cookie');
    expect(first).toMatch(
      /^__Host-tavolo-device=\w{32}; Max-Age=34560000; Path=\/; HttpOnly; Secure; SameSite=Strict$/,
    );
    const { headers } = await browser.request('/matches');
    expect(headers.get('Set-Cookie')).toBe(first);
    expect(headers.get('Cache-Control')).toBe('no-store');
  });

  test('works over plain http', async () => {
    const { matchID, playerID, credentials } = await join(await create(Tally));
    const url = `http://host.example/api/device/seats/${matchID}`;
    const cookie = (await post(url, { playerID, credentials })).headers.get('Set-Cookie');
    expect(cookie).toMatch(/^tavolo-device=\w+; Max-Age=\d+; Path=\/; HttpOnly; SameSite=Strict$/);
    const headers = { Cookie: cookie!.split(';')[0], Origin: 'http://host.example' };
    const linked = await (await post(url, { playerID, credentials }, headers)).json();
    expect(linked.summary).toMatchObject({ matchID, status: 'waiting' });
  });

  test.each([
    { Origin: 'https://friend.example' },
    { Origin: 'https://sub.host.example' },
    { Origin: 'null' },
    { 'Sec-Fetch-Site': 'same-site' },
    { 'Sec-Fetch-Site': 'cross-site' },
  ])('is of no use to a page that sends %o, whatever origins the host allows', async (headers) => {
    await hostControl().setVariables({ TAVOLO_ORIGINS: '*' });
    const seat = await join(await create(Tally));
    const browser = await TestBrowser.holding(seat);
    for (const [path, body] of [
      ['/matches'],
      [`/seats/${seat.matchID}`],
      [`/seats/${seat.matchID}`, { playerID: '0', credentials: seat.credentials }],
      [`/matches/${seat.matchID}/forget`, {}],
    ]) {
      const response = await browser.request(path, body, headers);
      expect(response.status).toBe(403);
      expect(response.headers.get('Access-Control-Allow-Origin')).toBeNull();
    }
    expect(await browser.matches()).toHaveLength(1);
  });

  test('without it no object is woken, and a reply that is lost links nothing', async () => {
    const seat = await join(await create(Tally));
    await restart(seat);
    const woken = async () => [
      await hostControl().devicesWoken(),
      await hostControl().timesWoken(seat.matchID),
    ];
    const before = await woken();
    const browser = new TestBrowser();
    browser.cookie = '__Host-tavolo-device=short';
    expect(await browser.matches()).toEqual([]);
    expect(await browser.recover(seat)).toBeUndefined();
    expect(await (await browser.link(seat)).json()).toEqual({ newCookie: true });
    expect(await woken()).toEqual(before);
  });
});

describe('linking', () => {
  test('the cookie alone gives back the seat, which storage alone does not', async () => {
    const { match, ben, browser, device } = await linkedMatch();
    const { playerID, credentials } = ben.seat;
    await restart(match);
    expect(await browser.recover(match)).toEqual({ playerID, credentials });
    expect(await browser.matches()).toMatchObject([
      { credentials, summary: { playerID, opponents: [{ name: 'Player 0' }] } },
    ]);
    const stored = JSON.stringify([await rowsOf(match), await device.stored()]);
    expect(stored).toContain('sealedCredentials');
    for (const secret of [credentials, browser.cookie.split('=')[1]]) {
      expect(stored).not.toContain(secret);
    }
    const stranger = await TestBrowser.holding(await join(await create(Tally)));
    expect(await stranger.recover(match)).toBeUndefined();
  });

  test('bad input is refused with its cause', async () => {
    const seat = await join(await create(Tally));
    const browser = await TestBrowser.holding(seat);
    const codeOf = async (body: unknown, matchID = seat.matchID) =>
      (await browser.request(`/seats/${matchID}`, body)).headers.get('Tavolo-Code');
    expect(await codeOf({ playerID: '0', credentials: 'wrong' })).toBe('bad-credentials');
    expect(await codeOf({ playerID: 'length', credentials: 'x' })).toBe('seat-not-found');
    expect(await codeOf({ playerID: '0', credentials: 'x' }, 'none')).toBe('match-not-found');
    expect(await codeOf({ playerID: 0 })).toBe('malformed');
    expect(await codeOf('{')).toBe('malformed');
    expect(await codeOf('x'.repeat(20_000))).toBe('too-large');
  });

  test('a seat that is linked again writes no row, and is back on the list', async () => {
    const { match, ben, browser } = await linkedMatch();
    await browser.request(`/matches/${match.matchID}/forget`, {});
    expect(await browser.matches()).toEqual([]);
    await objectOf(match).takeRows();
    await browser.link(ben.seat);
    expect((await objectOf(match).takeRows()).written).toBe(0);
    expect(await browser.matches()).toHaveLength(1);
  });

  test('a seat that was left, or replaced by another, does not come back', async () => {
    const { match, ada, ben, browser } = await linkedMatch();
    await browser.link(ada.seat);
    expect(await browser.recover(match)).toMatchObject({ playerID: '0' });
    expect(await browser.matches()).toMatchObject([{ credentials: ada.seat.credentials }]);
    await leave(ada.seat);
    expect(await browser.recover(match)).toBeUndefined();
    await expect.poll(() => browser.matches()).toEqual([]);

    await browser.link(ben.seat);
    await leave(ben.seat);
    await expect.poll(() => browser.matches()).toEqual([]);
  });

  test('a seat keeps its four newest browsers, and each counts as one of its changes', async () => {
    await setLimits({ changesPerMinute: 20 });
    await freezeTime();
    const seat = await join(await create(Tally));
    const browsers = [];
    for (let count = 0; count < 20; count++) browsers.push(await TestBrowser.holding(seat));
    expect((await new TestBrowser().link(seat)).status).toBe(429);
    const listed = await Promise.all(browsers.map(async (one) => (await one.matches()).length));
    expect(listed).toEqual([...Array(16).fill(0), 1, 1, 1, 1]);
  });

  test('without the binding a seat is still summed up, and no cookie is set', async () => {
    await hostControl().setVariables({ DEVICES: undefined });
    const [, ben] = (await startMatch(Tally)).people;
    const browser = new TestBrowser();
    expect((await (await browser.link(ben.seat)).json()).summary.status).toBe('playing');
    expect([browser.cookie, await browser.matches()]).toEqual(['', []]);
  });
});

describe('reports', () => {
  test('a move between two present players costs no report and no further row', async () => {
    const { match, ada, ben, browser, device } = await linkedMatch();
    await objectOf(match).takeRows();
    for (const person of [ada, ben, ada, ben, ada]) await person.move('add', 1);
    expect((await objectOf(match).takeRows()).written).toBe(5);
    ben.client.stop();
    await expect.poll(() => firstSummary(browser)).toMatchObject({ present: false, yourTurn: 6 });
    expect(await device.takeReportCount()).toBe(1);
  });

  test('an absent seat hears of its turn once, however many moves led to it', async () => {
    const { ada, browser, device } = await matchWithBenAway(Sketch);
    for (const line of ['a', 'b', 'c']) await ada.move('draw', line);
    await ada.attempt(() => ada.client.events.endTurn!());
    await expect.poll(() => firstSummary(browser)).toMatchObject({ present: false, yourTurn: 2 });
    expect(await device.takeReportCount()).toBe(1);
  });

  test('a page that is hidden is absent, and one that flickers costs a bounded number', async () => {
    await freezeTime();
    const { ada, ben, browser, device } = await matchWithBenAway();
    const page = await RawSocket.hello(ben.seat);
    async function setHidden(hidden: boolean) {
      page.send({ type: 'visibility', hidden });
      await page.ask({ type: 'time' });
    }
    await expect.poll(() => firstSummary(browser)).toMatchObject({ present: true });
    await setHidden(true);
    await ada.move('add', 1);
    await expect.poll(() => firstSummary(browser)).toMatchObject({ present: false, yourTurn: 2 });

    await device.takeReportCount();
    for (let count = 0; count < 200; count++) await setHidden(count % 2 === 1);
    await expect.poll(() => firstSummary(browser)).toMatchObject({ present: false });
    expect(await device.takeReportCount()).toBeLessThan(50);
  });

  test('a seat whose socket has gone quiet is absent when its turn comes', async () => {
    await freezeTime();
    const { ada, browser } = await linkedMatch();
    await advanceTime(15_000, ada);
    await ada.move('add', 1);
    await expect.poll(() => firstSummary(browser)).toMatchObject({ present: false, yourTurn: 2 });
  });

  test('one that went quiet just before the move is absent once the mover goes', async () => {
    await freezeTime();
    const { ada, browser } = await linkedMatch();
    await ada.move('add', 1);
    await advanceTime(15_000, ada);
    ada.client.stop();
    await expect.poll(() => firstSummary(browser)).toMatchObject({ present: false, yourTurn: 2 });
  });

  test('a clock of days says when its flag falls', async () => {
    const now = await freezeTime();
    const clock = { kind: 'move', seconds: 3 * 86_400 };
    const { ada, ben, browser } = await linkedMatch(Tally, { clock });
    for (const person of [ada, ben, ada]) await person.move('add', 1);
    ben.client.stop();
    await expect.poll(() => firstSummary(browser)).toMatchObject({ flagAt: now + 3 * DAY_MS });
  });

  test('the maker hears who sat down, and of a new name', async () => {
    const match = await create(Tally);
    const browser = await TestBrowser.holding(await join(match, 'Ada'));
    await expect
      .poll(() => firstSummary(browser))
      .toMatchObject({ status: 'waiting', opponents: [] });
    const { playerID, credentials } = await join(match, 'Ben');
    await expect
      .poll(() => firstSummary(browser))
      .toMatchObject({ status: 'playing', yourTurn: 1 });
    await lobby.updatePlayer('tally', match.matchID, { playerID, credentials, newName: 'Bea' });
    await expect.poll(() => firstSummary(browser)).toMatchObject({ opponents: [{ name: 'Bea' }] });
  });

  test('the result, a wish for a rematch and the rematch reach a seat', async () => {
    const { match, ada, ben, browser } = await linkedMatch();
    await ada.move('finish', { winner: '1', reason: 'test' });
    await expect.poll(() => firstSummary(browser)).toMatchObject({ status: 'over', result: 'won' });
    await ben.act({ type: 'rematch' });
    await expect.poll(() => firstSummary(browser)).toMatchObject({ rematchOfferedBy: 'you' });
    await ben.act({ type: 'withdraw' });
    await expect.poll(async () => (await firstSummary(browser)).rematchOfferedBy).toBeUndefined();
    await ada.act({ type: 'rematch' });
    await expect.poll(() => firstSummary(browser)).toMatchObject({ rematchOfferedBy: 'them' });
    await ben.act({ type: 'rematch' });
    await until(async () => (await tableOf(match)).rematch?.matchID);
    const { matchID } = (await tableOf(match)).rematch!;
    await expect
      .poll(() => firstSummary(browser))
      .toMatchObject({ matchID, playerID: '0', yourTurn: 1 });
    await expect.poll(async () => (await browser.summaries())[1].rematchOfferedBy).toBeUndefined();
    await connect({ ...match, matchID: matchID!, ...(await browser.recover({ matchID })) });
  });

  test.for(['playing', 'over'])(
    'the first line that a seat misses in a match that is %s is reported, until it is back',
    async (status) => {
      const { match, ada, ben, browser, device } = await matchWithBenAway();
      const unread = async () => (await firstSummary(browser)).unreadChat;
      const say = (payload: unknown) => ada.client.sendChatMessage(payload);
      if (status === 'over') await ada.move('finish', { winner: '1', reason: 'test' });
      await expect.poll(() => firstSummary(browser)).toMatchObject({ status });
      say({ phrase: 'hello' });
      await expect.poll(unread).toBe(true);

      await device.takeReportCount();
      for (const line of ['Are you there?', 'Well?']) say(line);
      await until(() => ada.client.chatMessages.length === 3);
      expect(await device.takeReportCount()).toBe(0);

      await crash(match, ada);
      await browser.link(ben.seat);
      expect(await unread()).toBe(true);
      await connect(ben.seat);
      await expect.poll(unread).toBeUndefined();
    },
  );

  test('a line to a seat that is looking is not reported', async () => {
    const { ada, ben, device } = await linkedMatch();
    ada.client.sendChatMessage('Hello');
    await until(() => ben.client.chatMessages.length === 1);
    expect(await device.takeReportCount()).toBe(0);
  });

  test('a browser whose seat the maker has freed is told that when it links it again', async () => {
    const { ada, ben, browser } = await matchWithBenAway();
    await ada.act({ type: 'removeGuest', seat: '1' });
    await expect.poll(() => browser.matches()).toEqual([]);
    expect((await browser.link(ben.seat)).headers.get('Tavolo-Problem')).toBe('removed');
  });

  test('a device that hangs delays no move, and ends up with the latest', async () => {
    const { ada, browser, device } = await matchWithBenAway();
    await device.breakReports('hangs');
    onTestFinished(() => device.breakReports());
    expect(await ada.move('add', 1)).toBeUndefined();
    expect(await ada.act({ type: 'abort' })).toBeUndefined();
    expect(await browser.summaries()).toMatchObject([{ status: 'playing' }]);
    await device.breakReports();
    await expect.poll(() => firstSummary(browser)).toMatchObject({ result: 'aborted' });
  });

  test('a report that failed is sent from the alarm, also after a restart', async () => {
    const now = await freezeTime();
    const { match, ada, browser, device } = await matchWithBenAway();
    await device.breakReports('throws');
    await ada.move('add', 1);
    await expect.poll(() => alarmOf(match)).toBeLessThan(now + 60_000);
    await device.breakReports();
    await restart(match);
    await fireAlarm(match);
    expect(await browser.summaries()).toMatchObject([{ yourTurn: 2 }]);
  });

  test('a device that is down for a week is tried four times a day, and then told', async () => {
    await freezeTime();
    const { match, ada, browser, device } = await matchWithBenAway();
    await device.breakReports('throws');
    await ada.move('add', 1);
    await crash(match, ada);
    await passTime(match, 6 * DAY_MS);
    expect(await passTime(match, DAY_MS)).toBe(4);
    await device.breakReports();
    await passTime(match, DAY_MS / 4);
    expect(await browser.summaries()).toMatchObject([{ yourTurn: 2 }]);
    expect(await objectOf(match).storedValues()).toEqual([]);
  });

  test('an offer reaches the absent seat that must answer it', async () => {
    const { ada, ben, browser } = await linkedMatch();
    for (const person of [ada, ben]) await person.move('add', 1);
    ben.client.stop();
    await ada.act({ type: 'offer', kind: 'draw' });
    await expect.poll(() => firstSummary(browser)).toMatchObject({ offered: 'draw' });
  });
});

describe('the list catches up', () => {
  beforeEach(async () => {
    await freezeTime();
  });

  test('after a crash between a move and its report', async () => {
    const { match, ada, browser, device } = await matchWithBenAway();
    await passTime(match, DAY_MS, ada);
    // The report is lost, and the match has stored no trace of a failure when it dies.
    await device.breakReports('hangs');
    await ada.move('add', 1);
    await crash(match, ada);
    await device.restartWith(Object.fromEntries(await device.stored())).catch(() => {});
    expect((await firstSummary(browser)).yourTurn).toBeUndefined();
    await passTime(match, 10_000);
    expect(await firstSummary(browser)).toMatchObject({ present: false, yourTurn: 2 });
    expect(await passTime(match, DAY_MS)).toBe(0);
  });

  test.for([
    [0, 10_000],
    [3_600_000, 300_000],
  ])('after a crash under a page that was open for %d ms, in %d ms', async ([stayMs, waitMs]) => {
    const { match, ada, ben, browser } = await linkedMatch();
    await passTime(match, stayMs, ada, ben);
    await ada.move('add', 1);
    await crash(match, ada, ben);
    await passTime(match, waitMs);
    expect(await firstSummary(browser)).toMatchObject({ present: false, yourTurn: 2 });
  });

  test('as soon as the other player is back from a crash', async () => {
    const { match, ada, ben, browser } = await linkedMatch();
    await ada.move('add', 1);
    await crash(match, ada, ben);
    await connect(ada.seat);
    await expect.poll(() => firstSummary(browser)).toMatchObject({ present: false, yourTurn: 2 });
  });

  test('when a page falls silent just before its turn, and the mover stays', async () => {
    const { match, ada, ben, browser } = await linkedMatch();
    await passTime(match, 3_600_000, ada, ben);
    await advanceTime(8000, ada);
    await ada.move('add', 1);
    await passTime(match, 10_000, ada);
    expect(await firstSummary(browser)).toMatchObject({ present: false, yourTurn: 2 });
  });

  test('with a seat that was left while its device was down', async () => {
    const { match, ada, ben, browser, device } = await matchWithBenAway();
    await device.breakReports('throws');
    await leave(ben.seat);
    await crash(match, ada);
    await device.breakReports();
    expect(await browser.matches()).toHaveLength(1);
    await passTime(match, 10_000);
    expect(await browser.matches()).toEqual([]);
  });

  test('with a report that release 0.1 owed', async () => {
    const { match, ada, browser, device } = await matchWithBenAway();
    const [report] = await device.list();
    const stranger = await TestBrowser.holding(await join(await create(Tally)));
    const other = await stranger.object();
    await other.report(report);
    await objectOf(match).storeValue('owed-reports-v1', { deviceIDs: [other.name], failures: 9 });
    await crash(match, ada);
    await fireAlarm(match);
    expect([(await browser.matches()).length, (await other.list()).length]).toEqual([1, 1]);
    expect(await objectOf(match).storedValues()).toEqual([]);
  });

  test('but does not get back a finished match that was forgotten', async () => {
    const { match, ada, ben, browser } = await linkedMatch();
    await ada.move('finish', { winner: '1' });
    await expect.poll(() => firstSummary(browser)).toMatchObject({ status: 'over' });
    await browser.request(`/matches/${match.matchID}/forget`, {});
    await crash(match, ada, ben);
    expect(await passTime(match, DAY_MS)).toBe(1);
    expect(await browser.matches()).toEqual([]);
  });

  test.for(['is whole', 'cannot be read', 'cannot reach the device'])(
    'when the owner deletes a match that %s',
    async (state) => {
      const { match, ada, browser, device } = await matchWithBenAway();
      await crash(match, ada);
      if (state === 'cannot be read') {
        await objectOf(match).sql(
          "UPDATE match SET body = json_set(body, '$.format', 99) WHERE id = -1",
        );
        await restart(match);
      }
      if (state === 'cannot reach the device') await device.breakReports('throws');
      await hostControl().setVariables({ TAVOLO_OWNER_SECRET: 'hush' });
      const init = { method: 'DELETE', headers: { Authorization: 'Bearer hush' } };
      expect((await request(`/api/owner/matches/${match.matchID}`, init)).status).toBe(200);
      expect(await rowsOf(match)).toEqual([]);
      await device.breakReports();
      await restart(match);
      await passTime(match, 10_000);
      expect([await browser.matches(), await alarmOf(match)]).toEqual([[], null]);
    },
  );

  test.for(['arrived', 'failed'])(
    'but keeps the result of a deleted match, if the report of its ending %s',
    async (report) => {
      const { match, ada, browser, device } = await matchWithBenAway();
      if (report === 'failed') await device.breakReports('throws');
      await ada.move('finish', { winner: '1' });
      await expect.poll(() => device.takeReportCount()).toBeGreaterThan(0);
      await device.breakReports();
      await hostControl().setVariables({ TAVOLO_OWNER_SECRET: 'hush' });
      const init = { method: 'DELETE', headers: { Authorization: 'Bearer hush' } };
      await request(`/api/owner/matches/${match.matchID}`, init);
      expect(await browser.summaries()).toMatchObject([{ result: 'won', gone: true }]);
      await browser.request(`/matches/${match.matchID}/forget`, {});
      expect(await browser.matches()).toEqual([]);
    },
  );
});

describe('a device', () => {
  test('ignores a report that is older than the one it has', async () => {
    const { browser, device } = await linkedMatch();
    const [report] = await device.list();
    const { summary } = report;
    await device.report({
      ...report,
      summary: { ...summary, yourTurn: 9, asOf: summary.asOf - 1 },
    });
    expect(await browser.summaries()).toEqual([summary]);
  });

  test('keeps the list and the key that release 0.1 stored', async () => {
    const { browser, device } = await linkedMatch();
    const [matches, reports] = [await browser.matches(), await device.list()];
    const push = { keys: { publicKey: 'old' }, matches: {} };
    await device.restartWith({ 'reports-v1': reports, 'push-v1': push }).catch(() => {});
    expect(await browser.matches()).toEqual(matches);
    expect(await (await browser.request('/push/key', {})).json()).toEqual({ publicKey: 'old' });
    expect(await (await browser.object()).stored()).toHaveLength(1);
  });

  test('drops its oldest finished match when it is full', async () => {
    const { match, device } = await linkedMatch();
    const [report] = await device.list();
    for (let count = 1; count <= MAX_DEVICE_MATCHES; count++) {
      const updatedAt = report.summary.updatedAt + count;
      const summary = { ...report.summary, matchID: `${count}`, status: 'over', updatedAt };
      await device.report({ ...report, summary });
    }
    const kept = (await device.list()).map(({ summary }) => summary.matchID);
    expect(kept).toHaveLength(MAX_DEVICE_MATCHES);
    expect([kept[0], kept.at(-1)]).toEqual([match.matchID, '2']);
  });

  test('loses a match that is deleted sooner than it said', async () => {
    await freezeTime();
    const seat = await join(await create(Tally));
    const browser = await TestBrowser.holding(seat);
    await setLimits({ unstartedDays: 1 });
    await restart(seat);
    await advanceTime(2 * DAY_MS);
    await fireAlarm(seat);
    expect([await browser.matches(), await rowsOf(seat)]).toEqual([[], []]);
  });

  test('keeps the result of a match that has expired, for as long as a cookie lasts', async () => {
    await freezeTime();
    const { match, ada, browser, device } = await matchWithBenAway();
    await ada.move('finish', { winner: '1' });
    await expect.poll(() => firstSummary(browser)).toMatchObject({ status: 'over' });
    await advanceTime(399 * DAY_MS);
    await fireAlarm(match);
    await device.fireAlarm();
    expect(await browser.summaries()).toMatchObject([{ result: 'won', gone: true }]);
    await advanceTime(2 * DAY_MS);
    await device.fireAlarm();
    expect(await device.stored()).toEqual([]);
  });

  test('deletes itself once its matches have expired', async () => {
    await freezeTime();
    const { browser, device } = await matchWithBenAway();
    await advanceTime(89 * DAY_MS);
    await device.fireAlarm();
    expect(await browser.matches()).toHaveLength(1);
    expect(await device.alarmTime()).not.toBeNull();
    await advanceTime(31 * DAY_MS);
    await device.fireAlarm();
    expect([await device.stored(), await device.alarmTime()]).toEqual([[], null]);
  });
});
