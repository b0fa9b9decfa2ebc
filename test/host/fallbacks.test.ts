// Tables of three or more, simultaneous play, and what a game's `table` says of them.

import { beforeEach, describe, expect, test } from 'vitest';
import { tableProblem } from '../../games/table-problem';
import { runningSides, timeLeftMs } from '../../protocol/table';
import { MAX_UNATTENDED_MOVES } from '../../worker/host/match/core/bots';
import {
  advanceTime,
  alarmOf,
  breakWrites,
  DAY_MS,
  fireAlarm,
  freezeTime,
  objectOf,
  passTime,
  restart,
  setLimits,
  watchLog,
} from './support/control';
import { TestBrowser } from './support/browser';
import { BROKEN_BOT_LEVEL } from './support/games';
import {
  connect,
  flushAll,
  join,
  leave,
  playRound,
  recordOf,
  startMatch,
  tableOf,
  until,
  type Person,
} from './support/people';
import {
  Ballot,
  Broken,
  Dawdling,
  Passing,
  Delegated,
  Relieved,
  SILENT_BOT_LEVEL,
  Skipping,
  Strict,
} from './support/table-games';

const BANK = { kind: 'bank', seconds: 30, increment: 0 };
const PER_MOVE = { kind: 'move', seconds: 30 };
const RESIGN = { type: 'resign' } as const;
const YES = { type: 'answer', accept: true } as const;

beforeEach(async () => {
  await setLimits({ lagCreditMs: 0 });
  await freezeTime();
});

/** A table of three at which everybody has moved once. */
async function begun(game, body = {}) {
  const started = await startMatch(game, { numPlayers: 3, ...body });
  if (!game.moves.vote) await playRound(started.people);
  else for (const person of started.people) await person.move('vote', 'yes');
  await flushAll(...started.people);
  return started;
}

async function goAway(match, ...people: Person[]) {
  for (const { client } of people) client.stop();
  const isAway = ({ seats }) => people.every(({ seat }) => !seats[seat.playerID!].connected);
  await until(async () => isAway(await tableOf(match)));
}

/** Each move since the first round, as its seat and name, starred if a stand-in made it. */
async function laterMoves(match) {
  const { steps } = await recordOf(match);
  return steps
    .slice(4)
    .flatMap(({ move, standIn }) =>
      move ? `${move.playerID} ${move.name}${standIn ? '*' : ''}` : [],
    );
}

describe('in simultaneous play', () => {
  test('every active side is timed, and a move stops only its own clock', async () => {
    const {
      people: [ada, bob, cy],
    } = await begun(Ballot, { clock: BANK });
    expect(ada.table.clock!.running).toEqual({ side: 0, sides: [0, 1, 2], since: Date.now() });
    await advanceTime(4000);
    await ada.move('vote', 'yes');
    await advanceTime(3000);
    await cy.move('vote', 'yes');
    await advanceTime(2000, bob);
    const clock = bob.table.clock!;
    expect(runningSides(clock)).toEqual([1]);
    expect([0, 1, 2].map((side) => timeLeftMs(clock, side, Date.now()))).toEqual([
      26_000, 21_000, 23_000,
    ]);
  });

  test('a limit a move starts afresh for every seat whose stage changes', async () => {
    const {
      people: [ada],
    } = await begun(Ballot, { clock: PER_MOVE });
    await advanceTime(20_000);
    await ada.move('reopen');
    expect(ada.table.clock).toMatchObject({
      remainingMs: [30_000, 30_000, 30_000],
      running: { sides: [0, 1, 2] },
    });
  });

  test.each([
    [[0], ['0']],
    [[], []],
  ])('if only %j move in time, %j win', async (movers, winners) => {
    const { match, people } = await begun(Ballot, { clock: PER_MOVE });
    await advanceTime(10_000);
    for (const seat of movers) await people[seat].move('vote', 'yes');
    await passTime(match, 20_000);
    expect((await tableOf(match)).gameover).toMatchObject({ reason: 'time', winners });
  });

  test('flags fall in their order, however late the host looks', async () => {
    const { match, people } = await begun(Delegated, { clock: BANK });
    for (const person of people) {
      await person.move('vote', 'yes');
      await advanceTime(person === people[2] ? 0 : 1000);
    }
    await restart(match);
    await advanceTime(DAY_MS);
    expect(await tableOf(match)).toMatchObject({
      out: [{ seat: '2' }],
      gameover: { reason: 'time', winners: ['0'], by: '1' },
    });
  });

  test('each late seat has a move made from its own view, and the next round has its full time', async () => {
    const {
      match,
      people: [ada],
    } = await begun(Delegated, { clock: PER_MOVE });
    await ada.move('vote', 'yes');
    await passTime(match, 30_000, ada);
    expect(ada.state.G.votes.slice(4)).toEqual([
      '1: [null,{"1":{"card":"card 1"}}]',
      '2: [null,{"2":{"card":"card 2"}}]',
    ]);
    expect(ada.table).toMatchObject({
      timedOut: '2',
      missed: ['1', '2'],
      clock: { remainingMs: [30_000, 30_000, 30_000] },
    });
    expect(ada.table.out).toBeUndefined();
  });

  test('a table that everybody has forgotten ends after three rounds, and then sleeps', async () => {
    const { match, people } = await begun(Delegated, { clock: PER_MOVE });
    await goAway(match, ...people);
    expect(await passTime(match, DAY_MS)).toBeLessThanOrEqual(6);
    expect(await laterMoves(match)).toHaveLength(6);
    expect((await tableOf(match)).gameover).toMatchObject({ reason: 'time', draw: true });
    expect(await alarmOf(match)).toBeGreaterThan(Date.now() + DAY_MS);
  });

  test('several bots all move, and one that fails holds up no other', async () => {
    const bots = { 1: BROKEN_BOT_LEVEL, 2: 1, 3: 1 };
    const {
      match,
      people: [ada],
    } = await startMatch(Ballot, { numPlayers: 4, bots });
    await passTime(match, 1000, ada);
    expect(ada.table).toMatchObject({ toMove: ['0', '1'], botFault: 'failed' });
  });

  test('a bot that never answers counts as failed', async () => {
    await setLimits({ botThinkMs: 20 });
    const {
      match,
      people: [ada],
    } = await startMatch(Ballot, { bots: { 1: SILENT_BOT_LEVEL } });
    await passTime(match, 1000, ada);
    expect(ada.table.botFault).toBe('failed');
  });

  test('every seat’s browser hears of each round, with its own deadline', async () => {
    const { match, people } = await begun(Ballot, { clock: { kind: 'move', seconds: 86_400 } });
    const [ada, bob, cy] = people;
    const browser = await TestBrowser.holding(cy.seat);
    const summary = async () => (await browser.summaries())[0];
    const { yourTurn } = await summary();
    await cy.move('vote', 'yes');
    await goAway(match, cy);
    await advanceTime(1000);
    for (const person of [ada, bob]) await person.move('vote', 'yes');
    await expect.poll(async () => (await summary()).yourTurn).toBeGreaterThan(yourTurn);
    expect((await summary()).flagAt).toBe(Date.now() + DAY_MS);
  });

  test('a fallback that is illegal ends the match only once nobody else can move', async () => {
    const {
      match,
      people: [ada, bob, cy],
    } = await begun(Delegated);
    await ada.act(RESIGN);
    expect(await passTime(match, 60_000, bob, cy)).toBe(1);
    expect([bob.table.status, bob.table.botFault, bob.refusals]).toEqual([
      'playing',
      undefined,
      [],
    ]);
    for (const person of [bob, cy]) await person.move('vote', 'yes');
    await passTime(match, 1000, bob);
    expect(bob.table.gameover).toMatchObject({
      reason: 'resignation',
      by: '0',
      winners: [],
      losers: ['0'],
    });
  });

  test('a step that an older host stored times only its first side', async () => {
    const { match } = await begun(Ballot, { clock: BANK });
    await objectOf(match).sql(
      `UPDATE match SET body = replace(body, '"timesAll":true', '"timesAll":false')`,
    );
    await restart(match);
    expect(runningSides((await tableOf(match)).clock)).toEqual([0]);
  });
});

describe('a move is made for a seat', () => {
  test('that is late, which is out the third time in a row', async () => {
    const {
      match,
      people: [ada, bob, cy],
    } = await begun(Passing, { clock: PER_MOVE });
    for (const isLate of [true, true, false, true, true]) {
      if (isLate) await passTime(match, 30_000, ada, bob, cy);
      else await ada.move('add', 1);
      await playRound([bob, cy]);
    }
    expect(bob.table.out).toBeUndefined();
    await restart(match);
    await passTime(match, 31_000);
    expect(await tableOf(match)).toMatchObject({
      toMove: ['1'],
      out: [{ seat: '0', reason: 'time' }],
    });
  });

  test('that is late, whose own move then comes too late', async () => {
    const {
      match,
      people: [ada],
    } = await begun(Passing, { clock: PER_MOVE });
    await advanceTime(30_000);
    expect(await ada.move('add', 5)).toBe('not-your-turn');
    expect(await laterMoves(match)).toEqual(['0 pass*']);
  });

  test('that never made its first, once any person has', async () => {
    const {
      match,
      people: [ada],
    } = await startMatch(Passing, { numPlayers: 3, clock: PER_MOVE });
    await passTime(match, 60_000, ada);
    await ada.move('add', 1);
    await passTime(match, 30_000, ada);
    expect(ada.table).toMatchObject({ timedOut: '1', toMove: ['2'] });
  });

  test('that has resigned, each time that its turn comes, even with nobody connected', async () => {
    const {
      match,
      people: [ada, bob, cy],
    } = await begun(Passing, { clock: BANK });
    await ada.act(RESIGN);
    expect(await ada.move('add', 1)).toBe('not-allowed');
    await passTime(match, 1000);
    await playRound([bob, cy]);
    await goAway(match, ada, bob, cy);
    await passTime(match, 1000);
    expect(await laterMoves(match)).toEqual(['0 pass*', '1 add', '2 add', '0 pass*']);
  });

  test('by an event that players may not send', async () => {
    const {
      match,
      people: [ada, bob],
    } = await startMatch(Skipping, { numPlayers: 3 });
    await ada.act(RESIGN);
    await passTime(match, 1000, bob);
    expect(bob.table.toMove).toEqual(['1']);
  });

  test('until only one side is left, which wins', async () => {
    const {
      match,
      people: [ada, bob, cy],
    } = await begun(Passing);
    await leave(ada.seat);
    await expect(join(match)).rejects.toThrow('409');
    await bob.act(RESIGN);
    await flushAll(cy);
    expect(cy.table).toMatchObject({ gameover: { winners: ['2'], by: '1' }, series: [0, 0, 1] });
    expect((await recordOf(match)).players[0]).toEqual({ name: 'Player 0' });
  });

  test('while its partner plays on', async () => {
    const { people } = await startMatch(Passing, { numPlayers: 4 });
    await people[0].act(RESIGN);
    expect(people[0].table.status).toBe('playing');
    await people[2].act(RESIGN);
    expect(people[2].table.gameover).toMatchObject({ winners: ['1', '3'] });
  });

  test('but not for ever', async () => {
    const {
      match,
      people: [ada],
    } = await startMatch(Dawdling, { numPlayers: 3 });
    await ada.act(RESIGN);
    expect(await passTime(match, DAY_MS)).toBe(MAX_UNATTENDED_MOVES + 1);
    expect((await tableOf(match)).gameover).toMatchObject({ winners: [], losers: ['0'] });
  });

  test('once storage works again', async () => {
    const { match } = await begun(Passing, { clock: PER_MOVE });
    const repair = await breakWrites(() => objectOf(match), 'INSERT ON match');
    await advanceTime(30_000);
    await fireAlarm(match);
    await repair();
    await fireAlarm(match);
    expect(await laterMoves(match)).toEqual(['0 pass*']);
  });

  test.each([
    ['time', (match) => passTime(match, 30_000)],
    ['resignation', (_, ada) => ada.act(RESIGN)],
    ['abandonment', (_, ada) => leave(ada.seat)],
  ])('and if that fails, it loses by %s, and the log says why', async (reason, goOut) => {
    const {
      match,
      people: [ada],
    } = await begun(Broken, { clock: PER_MOVE });
    const logged = await watchLog();
    await goOut(match, ada);
    await passTime(match, 1000);
    expect((await tableOf(match)).gameover).toMatchObject({ reason, winners: [], losers: ['0'] });
    expect(await logged()).toContainEqual(expect.objectContaining({ event: 'fallback' }));
  });
});

describe('a bot takes over', () => {
  test('from a person, who may watch and chat, scores nothing, and plays in the rematch', async () => {
    const {
      match,
      people: [ada, bob],
    } = await startMatch(Relieved, { clock: BANK });
    await playRound([ada, bob]);
    await passTime(match, 31_000, ada, bob);
    expect(ada.state.G.total).toBe(4);
    for (const action of [RESIGN, { type: 'offer', kind: 'draw' }, { type: 'claim' }]) {
      expect(await ada.act(action)).toBe('not-allowed');
    }
    expect(await ada.attempt(() => ada.client.sendChatMessage('oops'))).toBeUndefined();
    await bob.move('finish', { winner: '0' });
    expect(bob.table).toMatchObject({ series: [0, 0], gameover: { winners: [], losers: ['0'] } });
    expect(bob.table.gameover).not.toHaveProperty('winner');

    const { players, steps } = await recordOf(match);
    expect(players[0]).toEqual({ name: 'Bot (level 2)', bot: 2 });
    expect([steps[1].player, steps[3].player]).toEqual([{ name: 'Player 0' }, undefined]);

    for (const person of [ada, bob]) await person.act({ type: 'rematch' });
    await until(() => ada.table.rematch?.matchID);
    const again = await connect({
      ...ada.seat,
      matchID: ada.table.rematch!.matchID!,
      playerID: '1',
    });
    expect([again.table.out, again.table.seats[1].name]).toEqual([undefined, 'Player 0']);
  });

  test('from a leaver, keeps the opponent’s clock running, and stays for the rematch', async () => {
    const {
      match,
      people: [ada, bob],
    } = await startMatch(Relieved, { clock: BANK });
    await playRound([ada, bob]);
    await leave(ada.seat);
    await passTime(match, 32_000, bob);
    expect(bob.table.gameover).toMatchObject({ reason: 'time', winners: [], losers: ['0', '1'] });
    await bob.act({ type: 'rematch' });
    await until(() => bob.table.rematch?.matchID);
    expect((await tableOf(bob.table.rematch)).seats[1].bot).toBe(2);
  });

  test('from each absent seat that a claim is for, while other opponents are present', async () => {
    const { match, people } = await startMatch(Delegated, {
      numPlayers: 4,
      clock: { ...BANK, seconds: 600 },
    });
    const [ada, bob, ...absent] = people;
    await ada.move('vote', 'yes');
    await goAway(match, ...absent);
    await advanceTime(59_000, ada, bob);
    expect(await ada.act({ type: 'claim' })).toBe('not-allowed');
    await advanceTime(1000, ada, bob);
    expect(await ada.act({ type: 'claim' })).toBeUndefined();
    await passTime(match, 1000, ada, bob);
    const out = ['2', '3'].map((seat) => ({ seat, reason: 'abandonment', bot: 1 }));
    expect(ada.table).toMatchObject({ out, toMove: ['1'] });
  });
});

describe('with a seat out', () => {
  test('the others agree a draw without it, and share the points', async () => {
    const {
      people: [ada, bob, cy],
    } = await begun(Relieved);
    await ada.act(RESIGN);
    await bob.act({ type: 'offer', kind: 'draw' });
    await cy.act(YES);
    expect(cy.table).toMatchObject({ gameover: { reason: 'agreement' }, series: [0, 0.5, 0.5] });
  });

  test('only what was played since can be taken back', async () => {
    const {
      match,
      people: [ada, bob, cy],
    } = await begun(Passing);
    const takeback = { type: 'offer', kind: 'takeback' } as const;
    await ada.act(RESIGN);
    expect(await bob.act(takeback)).toBe('not-allowed');
    await passTime(match, 1000);
    await bob.move('add', 1);
    await bob.act(takeback);
    await cy.act(YES);
    expect(await laterMoves(match)).toEqual(['0 pass*']);
  });
});

test('a game offers only the actions that it lists, and may end when a seat is left', async () => {
  const {
    people: [ada, bob],
  } = await startMatch(Strict, { numPlayers: 3 });
  await ada.move('add', 1);
  const offers = ['draw', 'takeback'].map((kind) => ({ type: 'offer', kind }));
  for (const action of [RESIGN, { type: 'abort' }, ...offers]) {
    expect(await ada.act(action)).toBe('not-allowed');
  }
  await leave(ada.seat);
  expect(await bob.act({ type: 'rematch' })).toBe('not-allowed');
  expect(bob.table.gameover).toMatchObject({ reason: 'abandonment', by: '0', winners: ['1', '2'] });
});

test.each([
  [{ actions: ['surrender'] }, [1], /table\.actions must be a list of some of resign/],
  [{ onresign: 'bot' }, [1], /table\.onresign must be written onResign/],
  [{ onTimeout: 'pass' }, [1], /table\.onTimeout must be 'end', 'bot'/],
  [{ onResign: { move: 'fold' } }, [1], /table\.onResign names the move "fold"/],
  [{ onResign: { event: 'skip' } }, [1], /table\.onResign names the event "skip"/],
  [{ plainEvents: ['endGame'] }, [1], /table\.plainEvents must be a list of some of endTurn/],
  [{ eliminated: ['0'] }, [1], /table\.eliminated must be a function/],
  [{ scores: [1, 2] }, [1], /table\.scores must be a function of G/],
  [{ tournamentSetup: { size: 0 } }, [1], /tournamentSetup is refused by validateSetupData: No/],
  [{ onLeave: 'bot' }, [], /table\.onLeave is 'bot', but the host has no bot/],
  [{ onLeave: 'bot', botLevel: 3 }, [1, 2], /table\.botLevel must be one of 1, 2/],
  [{ onLeave: 'bot', botLevel: 3 }, [1, 1.5, 2], /table\.botLevel must be one of 1 to 2/],
])('the table %j is a mistake', (table, botLevels, message) => {
  expect(
    tableProblem(table, { moveNames: ['pass'], botLevels, validateSetupData: () => 'No' }),
  ).toMatch(message);
});
