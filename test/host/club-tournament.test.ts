import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { Carrom, Ringo } from '../../games';
import { TestClub } from './support/club';
import {
  advanceTime,
  DAY_MS,
  fireAlarm,
  freezeTime,
  hostControl,
  objectOf,
  passTime,
  restart,
} from './support/control';
import { Auction } from './support/games';
import { request } from './support/network';
import { leave, recordOf, tableOf, until } from './support/people';

const clock = { kind: 'bank', seconds: 600, increment: 0 };

beforeEach(() => freezeTime());

/** A tournament's first match, with its players by seat. */
async function started(count: number, options = {}) {
  const club = await TestClub.of(count);
  expect(await club.start(options)).toBeUndefined();
  const [match] = (await club.round()).matches;
  const [first, second] = match.players.map((id) => club.member(id));
  const result = async () => {
    const find = async () => (await club.read()).tournament.rounds[0].matches[0].result;
    await until(find);
    return find();
  };
  const paused = async () =>
    (await club.read()).members.filter((one) => one.paused).map((one) => one.memberID);
  return { club, match, first, second, result, paused };
}

test('five play a round robin to its end, and next week’s tournament keeps the winner', async () => {
  const club = await TestClub.of(5);
  await club.start({ format: 'round-robin' });
  expect(await club.start()).toMatch(/^409 tournament-running/);
  while ((await club.read()).tournament.status === 'playing') {
    // Whoever joined later resigns.
    for (const { players } of (await club.round()).matches)
      await club.resign(club.member(players.toSorted()[1]));
  }
  const { standings, rounds } = (await club.read()).tournament;
  expect(rounds).toHaveLength(5);
  expect(standings).toMatchObject(
    club.members.map(({ memberID }, index) => ({ memberID, points: 5 - index })),
  );

  await club.pass(7 * DAY_MS);
  await club.start();
  expect((await club.read()).past).toMatchObject([{ gameName: 'tally', winners: ['Player 0'] }]);
  await club.act(club.organiser, { type: 'rename', memberID: '1', name: 'Renamed' });
  const [{ startedAt }] = (await club.read()).past;
  const archive = await (await request(`${club.path}/past/${startedAt}`)).json();
  expect([archive.tournament.rounds, archive.members[0].name]).toEqual([rounds, 'Player 0']);
  expect((await request(`${club.path}/past/1`)).status).toBe(404);
});

test('Ringo is played as fair matches, unless the organiser says otherwise', async () => {
  const setupOf = async (options) => (await recordOf((await started(2, options)).match)).setupData;
  expect(await setupOf({ gameName: Ringo.name })).toEqual({ legs: 2 });
  expect(await setupOf({ gameName: Ringo.name, setupData: {} })).toEqual({});
});

test('a game with secrets and stages is played too, and Carrom reports its scores', async () => {
  const secret = await started(2, { gameName: Auction.name });
  await secret.club.resign(secret.first, Auction);
  expect(await secret.result()).toEqual({ points: [0, 1], how: 'played' });
  const pieces = [{ kind: 'queen', x: 0, y: 0 }];
  const setupData = { rules: 'points', pieces, won: [{ kind: 'white', seat: 1 }] };
  const { club, second, result } = await started(2, { gameName: Carrom.name, setupData });
  await club.resign(second, Carrom);
  expect(await result()).toEqual({ points: [1, 0], how: 'played', scores: [0, 20] });
});

test('a match has no takeback, abort or rematch, and a draw is half a point each', async () => {
  const { club, first, second, result } = await started(2);
  const [ada, ben] = [await club.come(first), await club.come(second)];
  expect(await ada.act({ type: 'abort' })).toBe('not-allowed');
  await ada.move('add', 1);
  expect(await ada.act({ type: 'offer', kind: 'takeback' })).toBe('not-allowed');
  await ada.act({ type: 'offer', kind: 'draw' });
  await ben.act({ type: 'answer', accept: true });
  expect(await result()).toEqual({ points: [0.5, 0.5], how: 'played' });
  expect(await ada.act({ type: 'rematch' })).toBe('not-allowed');
});

test('an ending that names no winner gives nobody a point', async () => {
  const { club, first, result } = await started(2);
  await (await club.come(first)).move('finish', 17);
  expect(await result()).toEqual({ points: [0, 0], how: 'void' });
});

test('the next round starts by itself after the pause, with whoever has joined or come back', async () => {
  const { club, first, second } = await started(2, {
    format: 'swiss',
    rounds: 3,
    pauseSeconds: 30,
  });
  const [late, later] = [await club.join('Late'), await club.join('Later')];
  await club.resign(first);
  expect(await club.object.alarmTime()).toBeLessThanOrEqual(Date.now() + 30_000);
  await club.pass(29_000);
  expect(await club.seatOf(late)).toBeUndefined();
  await club.act(later, { type: 'pause', memberID: later.memberID, paused: true });
  await club.act(later, { type: 'pause', memberID: later.memberID, paused: false });
  await club.pass(1000);
  for (const member of [first, second, late, later])
    expect(await club.seatOf(member)).toBeDefined();
});

test('a bot takes the place of the bye, and nobody can unseat it', async () => {
  const { club } = await started(3, { botLevel: 1 });
  const { matches, byes } = await club.round();
  expect([byes, matches[1].players[1]]).toEqual([[], null]);
  const member = club.member(matches[1].players[0]);
  const person = await club.come(member);
  expect(await person.act({ type: 'unseatBot', seat: '1' })).toBe('not-allowed');
  await person.move('finish', { winner: '0' });
  await expect.poll(async () => (await club.points())[member.memberID]).toBe(1);
});

describe('absence', () => {
  test('somebody who leaves while their bot is to move forfeits too', async () => {
    const { club } = await started(3, { botLevel: 1 });
    const match = (await club.round()).matches[1];
    const person = await club.come(club.member(match.players[0]));
    await person.move('add', 1, 5000);
    person.client.stop();
    await until(async () => !(await tableOf(match)).seats[0].connected);
    await passTime(match, 121_000);
    await expect.poll(async () => (await club.round()).matches[1].result?.absent).toEqual([0]);
  });

  test('somebody who never comes forfeits after two minutes, whatever the clock, and is paused', async () => {
    const { club, match, first, second, result, paused } = await started(2, { clock });
    const ada = await club.come(first);
    await passTime(match, 119_000, ada);
    expect(await tableOf(match)).toMatchObject({ status: 'playing', clockWaits: true });
    await passTime(match, 2000, ada);
    expect(await result()).toMatchObject({ points: [1, 0], how: 'forfeit', absent: [1] });
    expect(await paused()).toEqual([second.memberID]);
  });

  test('if neither comes, neither scores', async () => {
    const { match, result, paused } = await started(2);
    await passTime(match, 121_000);
    expect(await result()).toMatchObject({ points: [0, 0], absent: [0, 1] });
    expect(await paused()).toHaveLength(2);
  });

  test('nobody is absent because the opponent resigned before they came', async () => {
    const { club, match, first, result, paused } = await started(4);
    await club.resign(first);
    await passTime(match, 600_000);
    expect(await result()).toEqual({ points: [0, 1], how: 'played' });
    expect(await paused()).toEqual([]);
  });

  test('somebody who goes away on their turn forfeits, and somebody who comes back in time does not', async () => {
    const { club, match, first, second, result } = await started(2, { clock });
    let ada = await club.come(first);
    const ben = await club.come(second);
    const goAway = async () => {
      ada.client.stop();
      await until(() => !ben.table.seats[0].connected);
    };
    await goAway();
    await passTime(match, 100_000, ben);
    ada = await club.come(first);
    await passTime(match, 60_000, ada, ben);
    expect((await tableOf(match)).status).toBe('playing');
    await goAway();
    await passTime(match, 121_000, ben);
    expect(await result()).toMatchObject({ points: [0, 1], how: 'played', absent: [0] });
  });

  test('somebody who comes and never moves loses on time', async () => {
    const { club, match, first, second, result } = await started(2, {
      clock: { kind: 'move', seconds: 15 },
    });
    const people = [await club.come(first), await club.come(second)];
    await passTime(match, 27_000, ...people);
    expect(await result()).toEqual({ points: [0, 1], how: 'played' });
  });

  test('a wait that passes while the host is down costs nobody the match', async () => {
    const { club, match, first, second } = await started(2);
    await restart(match);
    await advanceTime(600_000);
    await fireAlarm(match);
    const people = [await club.come(first), await club.come(second)];
    await passTime(match, 60_000, ...people);
    expect((await tableOf(match)).status).toBe('playing');
  });

  test('nor does a known outage that ends just before the wait does', async () => {
    const { club, match, first, result } = await started(2);
    const TAVOLO_UPTIME = { upAt: Date.now(), outages: [], path: '/api/uptime/pulse' };
    await hostControl().setVariables({ TAVOLO_UPTIME });
    await restart(match);
    await advanceTime(118_000);
    const ada = await club.come(first);
    const stayUp = async (seconds: number) => {
      for (let passed = 0; passed < seconds; passed += 3) {
        await (await request(TAVOLO_UPTIME.path)).text();
        await passTime(match, 3000, ada);
      }
    };
    // After two minutes, a page tries only once a minute.
    await stayUp(90);
    expect((await tableOf(match)).status).toBe('playing');
    await stayUp(6);
    expect(await result()).toMatchObject({ points: [1, 0], how: 'forfeit' });
  });

  test('two who never come back after a restart hold nobody up', async () => {
    const { club, match, first, second, result } = await started(2);
    const people = [await club.come(first), await club.come(second)];
    await passTime(match, 130_000, ...people);
    await restart(match);
    for (const { client } of people) client.stop();
    await passTime(match, 300_000);
    expect(await result()).toMatchObject({ points: [0, 1], absent: [0] });
  });

  test('nor does a phone that falls silent on its turn, and looking for one thins out', async () => {
    const { club, match, first, second, result } = await started(2);
    const [ada, ben] = [await club.come(first), await club.come(second)];
    expect(await passTime(match, DAY_MS, ada, ben)).toBeLessThan(20);
    await ada.move('add', 1);
    await passTime(match, 300_000, ada);
    expect(await result()).toMatchObject({ points: [1, 0], absent: [1] });
  });

  test('giving up the seat is resigning, and being removed is forfeiting', async () => {
    const left = await started(2);
    await leave(await left.club.seatOf(left.first));
    expect(await left.result()).toMatchObject({ points: [0, 1] });

    const { club, match, second, result } = await started(2);
    await club.act(club.organiser, { type: 'remove', memberID: second.memberID });
    expect(await result()).toEqual({ points: [1, 0], how: 'forfeit' });
    await expect.poll(async () => (await tableOf(match)).status).toBe('over');
  });
});

describe('a league', () => {
  test('waits for days, and its clock for the two to meet', async () => {
    const { club, match, first, second } = await started(2, { clock, roundDays: 7 });
    for (const member of [first, second, first, second]) {
      const person = await club.come(member);
      expect(await person.move('add', 1)).toBeUndefined();
      person.client.stop();
      await until(async () => (await tableOf(match)).seats.every(({ connected }) => !connected));
      await passTime(match, DAY_MS);
    }
    expect((await tableOf(match)).clock).toEqual({
      control: clock,
      remainingMs: [600_000, 600_000],
    });
    await Promise.all([club.come(first), club.come(second)]);
    expect((await tableOf(match)).clock!.running).toEqual({ side: 0, since: Date.now() + 10_000 });
  });

  test('ends a round against whoever has not come, and lets a match of days finish', async () => {
    const { club, match, first, result } = await started(4, {
      clock: { kind: 'move', seconds: 5 * 86_400 },
    });
    const other = (await club.round()).matches[1];
    for (const member of [first, ...other.players.map((id) => club.member(id))])
      (await club.come(member)).client.stop();
    await passTime(match, 3 * DAY_MS + 1000);
    await fireAlarm(other);
    expect(await result()).toMatchObject({ points: [1, 0], how: 'forfeit' });
    expect((await tableOf(other)).status).toBe('playing');
    expect((await club.read()).tournament.rounds).toHaveLength(1);
  });
});

describe('the organiser', () => {
  test('gives a result, which stops the match and is not undone by it, and corrects it after the end', async () => {
    const { club, match, first, second } = await started(2);
    await club.act(club.organiser, { type: 'result', id: match.id, points: [0, 1] });
    await expect.poll(async () => (await tableOf(match)).status).toBe('over');
    expect(await club.points()).toEqual({ [first.memberID]: 0, [second.memberID]: 1 });
    await club.act(club.organiser, { type: 'result', id: match.id, points: [0.5, 0.5] });
    expect(await club.points()).toEqual({ [first.memberID]: 0.5, [second.memberID]: 0.5 });
  });

  test('brings back two who seemed absent, by giving the result of their real board', async () => {
    const { club, match, result, paused } = await started(4);
    await passTime(match, 121_000);
    await result();
    await club.act(club.organiser, { type: 'result', id: match.id, points: [1, 0] });
    expect(await paused()).toEqual([]);
  });

  test('runs a tournament on real boards, for which no match is made', async () => {
    const { club, match } = await started(2, { realBoards: true });
    await club.pass(3_600_000);
    expect((await club.round()).matches).toEqual([{ id: match.id, players: match.players }]);
    await club.act(club.organiser, {
      type: 'result',
      id: match.id,
      points: [1, 0],
      scores: [25, 16],
    });
    expect((await club.read()).tournament).toMatchObject({
      status: 'over',
      standings: [{ net: 9 }, { net: -9 }],
    });
  });

  test('ends it after a round whose last match still counts, or calls it off at once', async () => {
    const { club } = await started(4);
    await club.act(club.organiser, { type: 'finish' });
    for (const { players } of (await club.round()).matches) {
      expect((await club.read()).tournament.status).toBe('playing');
      await club.resign(club.member(players[0]));
    }
    expect((await club.read()).tournament).toMatchObject({ status: 'over', roundCount: 1 });
    expect(Object.values(await club.points()).toSorted((a, b) => a - b)).toEqual([0, 0, 1, 1]);

    const mistake = await started(2);
    await mistake.club.act(mistake.club.organiser, { type: 'finish', now: true });
    expect((await mistake.club.read()).tournament).toBeUndefined();
    await expect.poll(async () => (await tableOf(mistake.match)).status).toBe('over');
  });
});

describe('faults', () => {
  test.for(['before', 'after'])(
    'a report that fails %s it is stored counts once, across restarts',
    async (fault) => {
      const { club, match, first, second } = await started(4);
      await club.object.breakReports(fault);
      onTestFinished(() => club.object.breakReports());
      await (await club.come(first)).act({ type: 'resign' });
      await passTime(match, 11_000);
      await Promise.all([restart(match), club.crash()]);
      await club.object.breakReports();
      await passTime(match, 60_000);
      expect(await club.points()).toMatchObject({ [first.memberID]: 0, [second.memberID]: 1 });
      expect(Object.values(await club.points()).toSorted((a, b) => a - b)).toEqual([0, 0, 0, 1]);
    },
  );

  test('a round whose matches could not be made is made by the alarm, after a restart', async () => {
    const club = await TestClub.of(4);
    await hostControl().failCalls([{}, {}]);
    await club.start();
    await until(async () => (await hostControl().takeLog()).length > 0);
    await club.crash();
    expect(await club.object.stored()).not.toContain('matchID');
    expect(await club.object.alarmTime()).toBeLessThanOrEqual(Date.now() + 10_000);
    await club.pass(10_000);
    expect((await club.object.stored()).match(/matchID/g)).toHaveLength(2);
  });

  test('or by the first page that comes back', async () => {
    const club = await TestClub.of(2);
    await hostControl().failCalls([{}]);
    await club.start();
    await until(async () => (await hostControl().takeLog()).length > 0);
    await club.crash();
    const { frames } = await club.socket(club.members[0]);
    await until(() => frames.some(({ you }) => you?.seats.length));
    expect(frames[0].you.seats).toEqual([]);
  });

  test('a match that is deleted unfinished holds nobody up, even if the club hears of it late', async () => {
    const { club, match, result } = await started(2);
    await club.object.breakReports('before');
    onTestFinished(() => club.object.breakReports());
    await objectOf(match).delete();
    await club.object.breakReports();
    await passTime(match, 60_000);
    expect(await result()).toEqual({ points: [0, 0], how: 'void' });
  });
});
