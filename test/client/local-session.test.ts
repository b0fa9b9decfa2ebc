import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { CARDS } from '../../client/games';
import { readRecord } from '../../client/records/read';
import { newRecord } from '../../client/session/engine';
import { toRecordSteps } from '../../client/session/history';
import { LocalSession } from '../../client/session/local-session';
import { mySeatToMove } from '../../client/session/session';
import { Carrom, Ringo } from '../../games';
import { createBot } from '../../games/bots';
import { Bidding, endTurn, move } from './bidding';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

async function askRealBot({ gameName, options, state, playerID }) {
  const { action } = await createBot(gameName, options).play(state, playerID);
  return { name: action.payload.type, args: action.payload.args };
}

/** Stands in for the Web Worker: it answers after a second, unless it is cancelled. */
function botsThat(answer) {
  let timer;
  const cancel = () => clearTimeout(timer);
  return {
    cancel,
    stop: cancel,
    findMove: (request) =>
      new Promise((resolve) => {
        timer = setTimeout(() => resolve(answer(request)), 1000);
      }),
  };
}

function open(game, record, { answer = askRealBot, ...options } = {}) {
  const saves = [];
  const session = new LocalSession({
    game,
    record,
    bots: botsThat(answer),
    botSeed: 'seed',
    save: (saved) => saves.push(JSON.parse(JSON.stringify(saved))),
    ...options,
  });
  session.start();
  return Object.assign(session, { saves });
}

const start = (game, players, options?) => open(game, newRecord(game, { players }), options);
const reload = (session) => open(session.game, session.saves.at(-1) ?? session.record());
const moversOf = ({ history }) => history.steps.value.slice(1).map((step) => step.move?.playerID);
const latest = ({ history }) => history.latest.value;

describe('against a bot', () => {
  const againstBot = (options?) => start(Ringo, [{}, { bot: 1 }], options);

  test('it replies, each move is saved, and undo takes back the pair', async () => {
    const session = againstBot();
    expect(session.canUndo).toBe(false);
    session.play(move('0', 'move', 'b5', 'b4'));
    await vi.runAllTimersAsync();
    expect(moversOf(session)).toEqual(['0', '1']);

    session.undo();
    expect(session.saves.map(({ steps }) => steps.length)).toEqual([2, 3, 1]);
    expect(session.cursor.index.value).toBe(0);
  });

  test('an undo while it thinks, or while its reply waits, leaves no reply', async () => {
    for (const waitMs of [500, 1200]) {
      const session = againstBot();
      session.play(move('0', 'move', 'b5', 'b4'));
      await vi.advanceTimersByTimeAsync(waitMs);
      session.undo();
      await vi.runAllTimersAsync();
      expect(moversOf(session)).toEqual([]);
    }
  });

  test('its reply waits until the stroke before has played out', async () => {
    const session = start(Carrom, [{}, { bot: 1 }]);
    session.play(move('0', 'strike', { x: 0, vx: 0, vy: 1500 }));
    expect(latest(session).ctx.currentPlayer).toBe('1');
    const playoutMs = Carrom.table.playoutMs(latest(session).G);
    await vi.advanceTimersByTimeAsync(playoutMs + 400);
    expect(moversOf(session)).toEqual(['0']);
    await vi.advanceTimersByTimeAsync(1600);
    expect(moversOf(session)).toEqual(['0', '1']);
    session.stop();
  });

  test('it does not move while another position is previewed', async () => {
    const session = againstBot();
    session.play(move('0', 'move', 'b5', 'b4'));
    session.cursor.preview.value = session.history.steps.value[0];
    await vi.runAllTimersAsync();
    expect(moversOf(session)).toEqual(['0']);
    session.cursor.preview.value = undefined;
    await vi.runAllTimersAsync();
    expect(moversOf(session)).toEqual(['0', '1']);
  });

  test('a bot that fails says so, and can be asked again', async () => {
    const answer = vi
      .fn<typeof askRealBot>(askRealBot)
      .mockRejectedValueOnce(new Error('No worker'));
    const session = againstBot({ answer });
    session.play(move('0', 'move', 'b5', 'b4'));
    await vi.runAllTimersAsync();
    expect(session.bots.failed.value).toBe(true);
    session.bots.askToMove();
    await vi.runAllTimersAsync();
    expect([session.bots.failed.value, moversOf(session)]).toEqual([false, ['0', '1']]);
  });

  test('a hint lasts for one try', async () => {
    const hint = { name: 'move', args: ['c5', 'c4'] };
    const session = againstBot({ answer: () => hint });
    session.bots.seekHint();
    expect([session.bots.seekingHint.value, session.bots.hint]).toEqual([true, undefined]);
    await vi.runAllTimersAsync();
    expect([session.bots.seekingHint.value, session.bots.hint]).toEqual([false, hint]);
    session.play(move('0', 'move', 'b5', 'b4'));
    expect(session.bots.hint).toBeUndefined();
    session.undo();
    expect(session.bots.hint).toBeUndefined();
  });

  test('another tab’s moves are shown, but neither saved nor answered', async () => {
    const [here, there] = [againstBot(), againstBot()];
    there.play(move('0', 'move', 'b5', 'b4'));
    here.follow(there.record());
    await vi.runAllTimersAsync();
    expect([here.cursor.index.value, moversOf(here), here.saves.length]).toEqual([1, ['0'], 0]);
  });

  test('in a review nobody moves', async () => {
    const session = start(Ringo, [{ bot: 1 }, {}], { review: true });
    await vi.runAllTimersAsync();
    expect([session.ready, session.mySeats, moversOf(session)]).toEqual([false, [], []]);
  });
});

test.each([
  ['an illegal move', move('0', 'add', -1)],
  ['a move out of turn', move('1', 'add', 1)],
  ['an inherited name', move('0', 'constructor')],
])('%s changes and saves nothing', (_, action) => {
  const session = start(Bidding, [{}, {}]);
  session.play(action);
  expect([moversOf(session), session.saves.length]).toEqual([[], 0]);
});

describe('resigning', () => {
  test('it ends the game for good, while the bot thinks, and the record opens again', async () => {
    const session = start(Ringo, [{}, { bot: 1.25 }]);
    session.play(move('0', 'move', 'b5', 'b4'));
    session.resign();
    session.resign();
    await vi.runAllTimersAsync();
    expect(moversOf(session)).toEqual(['0', undefined]);
    expect(latest(reload(session)).ctx.gameover).toEqual({
      winner: '1',
      winners: ['1'],
      reason: 'resignation',
      by: '0',
    });
    expect([session.canUndo, session.resigningSeat]).toEqual([false, undefined]);
    expect(await readRecord(JSON.stringify(session.record()), CARDS)).toMatchObject({
      value: { record: { players: [{}, { bot: 1.25 }] }, warning: undefined },
    });
  });

  test('on one device the side to move resigns, with the game’s standing', () => {
    const session = start(Carrom, [{}, {}, {}, {}]);
    session.resign();
    expect(latest(session).ctx.gameover).toMatchObject({ winners: ['1', '3'], points: [0, 0] });
  });

  test('it is not offered in a review, nor by a game that leaves it out', () => {
    const without = { ...Ringo, table: { actions: [] } };
    const sessions = [start(Ringo, [{}, {}], { review: true }), start(without, [{}, {}])];
    expect(sessions.map((session) => session.resigningSeat)).toEqual([undefined, undefined]);
  });
});

test('a finished game takes no undo of any kind, and gives a new game to play on in', () => {
  const setupData = { position: '......../......../...A..../......../..A...D. 1 a' };
  const session = open(Ringo, newRecord(Ringo, { players: [{}, {}], setupData }));
  session.play(move('0', 'move', 'c1', 'o'));
  const finished = session.record();
  session.undo();
  session.play({ type: 'undo', playerID: '0' });
  session.play({ type: 'redo', playerID: '0' });
  expect([session.record(), session.saves.length]).toEqual([finished, 1]);
  expect(session.refusal.value).toEqual({ code: 'match-over' });
  expect(session.recordBeforeOwnMove().steps).toEqual(finished.steps.slice(0, 1));
});

describe('plugin state and the seed', () => {
  const roll = (session) => {
    vi.advanceTimersByTime(5); // boardgame.io takes a new seed from the clock.
    session.play(move('0', 'roll'));
    return latest(session).G.rolls.at(-1);
  };

  test('the dice go on as they would have, after a reload, an undo or in a side line', () => {
    const session = start(Bidding, [{}, {}]);
    vi.advanceTimersByTime(5);
    const unplayed = reload(session);
    const first = roll(session);
    session.play(move('0', 'add', 1));
    const reloaded = reload(session);
    const second = roll(session);
    expect(second).not.toBe(first);
    expect([roll(unplayed), roll(reloaded)]).toEqual([first, second]);
    expect(latest(reloaded).plugins.purse.data).toEqual({ coins: 2 });

    const steps = toRecordSteps(session.history.upTo(1));
    expect(roll(open(Bidding, { ...session.record(), steps }))).toBe(second);
    session.undo();
    expect(roll(session)).toBe(second);
  });

  test('it is saved only where it changes', () => {
    const session = start(Bidding, [{}, {}]);
    for (const name of ['add', 'roll', 'add']) session.play(move('0', name, 1));
    const { steps } = session.saves.at(-1);
    expect(steps.map((step) => 'plugins' in step)).toEqual([true, false, true, false]);
  });

  test('a game that was saved without it plays on', () => {
    const record = newRecord(Bidding, { players: [{}, {}] });
    delete record.steps[0].plugins;
    const session = open(Bidding, record);
    expect(roll(session)).toBeGreaterThan(0);
    expect(latest(session).plugins.purse.data).toEqual({ coins: 1 });
  });
});

describe('several seats to move at once', () => {
  test('people at one device move in turn, and each takes the device to see their own view', () => {
    const session = start(Bidding, [{}, {}, {}]);
    const bidsShown = () => session.visible(latest(session)).G.bids;
    session.play(move('0', 'openBids'));
    session.play(move(mySeatToMove(session), 'bid', 5));
    expect([mySeatToMove(session), session.viewer]).toEqual(['1', null]);
    session.device.showTo('1');
    expect(bidsShown()).toEqual(['hidden', null, null]);
    session.play(move('2', 'bid', 7));
    session.play(move('1', 'bid', 6));
    expect(bidsShown()).toEqual(['hidden', 'hidden', 'hidden']);
    session.device.showTo('0');
    expect([mySeatToMove(session), bidsShown()]).toEqual(['0', [5, 'hidden', 'hidden']]);
    expect(session.visible(latest(session)).plugins.random.data).toBeUndefined();
  });

  test('every bot moves, without waiting for the person', async () => {
    const answer = () => ({ name: 'bid', args: [3] });
    const session = start(Bidding, [{}, { bot: 1 }, { bot: 1 }], { answer });
    session.play(move('0', 'openBids'));
    await vi.runAllTimersAsync();
    expect(moversOf(session)).toEqual(['0', '1', '2']);
    expect(session.visible(latest(session)).G.bids).toEqual([null, 'hidden', 'hidden']);
    expect(mySeatToMove(session)).toBe('0');
  });
});

test('an event is a step without a move', () => {
  const session = start(Bidding, [{}, {}]);
  session.play(endTurn('0'));
  expect([moversOf(session), mySeatToMove(session)]).toEqual([[undefined], '1']);
});

describe('resigning Carrom for points', () => {
  const threeWith = (players) =>
    open(Carrom, newRecord(Carrom, { players, setupData: { rules: 'points' } }));

  test('out of turn leaves the others playing, in a record that opens again', async () => {
    const session = threeWith([{ bot: 1 }, {}, {}]);
    session.resign();
    await vi.runAllTimersAsync();
    expect(moversOf(session).slice(0, 2)).toEqual(['1', '0']);
    expect(mySeatToMove(session)).toBe('2');
    const read = await readRecord(JSON.stringify(session.record()), CARDS);
    expect(read.value.record.steps).toHaveLength(session.history.steps.value.length);
    expect(read.value.warning).toBeUndefined();
  });

  test('ends a game in which only bots would be left', () => {
    const session = threeWith([{}, { bot: 1 }, { bot: 1 }]);
    session.resign();
    expect(latest(session).ctx.gameover).toMatchObject({ losers: ['0'], points: [0, 0, 0] });
  });
});
