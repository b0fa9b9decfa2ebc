/** Premoves and moves that wait to be confirmed, in a local session. online-session.test.ts has the host's side. */
import { INVALID_MOVE } from 'boardgame.io/core';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { premovesOf } from '../../client/games/ringo/selection';
import { ringoView } from '../../client/games/ringo/view';
import { newRecord } from '../../client/session/engine';
import { LocalSession } from '../../client/session/local-session';
import { playAs, playInOneGo } from '../../client/session/session';
import { Ringo } from '../../games';
import { Bidding } from './bidding';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const step = (written) => ({ name: 'move', args: written.split('-') });

/** A match whose bots play these moves in order, each after a second. */
function start(game, players, replies = [], setupData?) {
  let timer;
  const cancel = () => clearTimeout(timer);
  const findMove = () =>
    new Promise((resolve) => (timer = setTimeout(() => resolve(replies.shift()), 1000)));
  const session = new LocalSession({
    game,
    record: newRecord(game, { players, setupData }),
    bots: { cancel, stop: cancel, findMove },
    botSeed: 'seed',
  });
  session.start();
  return session;
}

const played = ({ history }) =>
  history.steps.value.slice(1).map(({ move, event }) => move?.args.join('-') ?? event.name);

describe('a premove in Ringo', () => {
  /** Plays one move as the attackers, and chooses the next at once. */
  function premoving(first, premove, replies, setupData?) {
    const session = start(Ringo, [{}, { bot: 1 }], replies.map(step), setupData);
    playAs(session, { type: 'move', ...step(first) });
    session.pending.premove(step(premove), ringoView);
    expect(session.pending.plays).toHaveLength(1);
    return session;
  }

  test('is played as soon as the reply has come, and only the last one chosen', async () => {
    const session = premoving('b5-b4', 'c5-c4', ['b1-b2']);
    session.pending.premove(step('d5-d4'), ringoView);
    while (played(session).length < 2) await vi.advanceTimersByTimeAsync(1);
    expect(played(session)).toEqual(['b5-b4', 'b1-b2', 'd5-d4']);
    expect(session.pending.plays).toEqual([]);
  });

  test('can be a capture that only the reply makes possible', async () => {
    const position = '..A..A../.A....../......../.D....../...D.... 0 a';
    const session = premoving('c5-c4', 'b4-b2', ['b2-b3'], { position });
    const targets = premovesOf(session.history.latest.value.G).filter(({ from }) => from === 'b4');
    expect(targets.map(({ to }) => to).toSorted()).toEqual(['a4', 'b2', 'b3']);
    await vi.runAllTimersAsync();
    expect(session.history.latest.value.G.lastMove).toMatchObject({ to: 'b2', captured: 'b3' });
  });

  test('is dropped, with no refusal, if the reply makes it illegal', async () => {
    const position = '..A..A../.A....../......../.D....../...D.... 0 a';
    const session = premoving('c5-c4', 'b4-b3', ['b2-b3'], { position });
    await vi.runAllTimersAsync();
    expect(played(session)).toEqual(['c5-c4', 'b2-b3']);
    expect([session.pending.droppedAt.value, session.refusal.value]).toEqual([2, undefined]);
  });

  test.each([
    ['cancelling', (session) => session.pending.cancel()],
    ['an undo', (session) => session.undo()],
    ['the end', (session) => session.resign()],
  ])('is gone after %s', async (_, act) => {
    const session = premoving('b5-b4', 'c5-c4', ['b1-b2']);
    act(session);
    expect(session.pending.plays).toEqual([]);
    await vi.runAllTimersAsync();
    expect(session.history.latest.value.G.board.attackers).toContain('c5');
  });

  test('does not outlast its leg, even where it would be legal in the next', async () => {
    // The bot wins the first leg and opens the second, in which e3 holds one of the player's defenders.
    const position = '......../.....A../....DA../......../.D...... 0 a';
    const session = premoving('f4-g4', 'b1-b2', ['e3-g3', 'f4-g4'], { position, legs: 2 });
    await vi.runAllTimersAsync();
    const { G } = session.history.latest.value;
    expect([G.leg, G.plies]).toEqual([2, 1]);
    expect(ringoView.allowsPremove({ G }, step('b1-b2'))).toBe(true);
    expect(session.pending.plays).toEqual([]);
  });

  test('is not offered on a shared device, in the replay, or while moves are confirmed', () => {
    expect(start(Ringo, [{}, {}]).pending.premoveSeat(ringoView)).toBeUndefined();
    const { pending, cursor } = premoving('b5-b4', 'c5-c4', []);
    expect([pending.premoveSeat(ringoView), pending.premoveSeat({})]).toEqual(['0', undefined]);
    cursor.goTo(0);
    expect(pending.premoveSeat(ringoView)).toBeUndefined();
    cursor.goTo(1);
    pending.confirms.value = true;
    expect(pending.premoveSeat(ringoView)).toBeUndefined();
  });
});

describe('a premove in Nim for three, which offers them with one function', () => {
  const Nim = {
    name: 'nim',
    setup: () => ({ sticks: 8 }),
    moves: {
      take: ({ G }, count) => (count > G.sticks ? INVALID_MOVE : { sticks: G.sticks - count }),
    },
    turn: { maxMoves: 1 },
  };
  const view = { allowsPremove: ({ G }, { args }) => args[0] <= G.sticks };
  const take = (count) => ({ name: 'take', args: [count] });

  test.each([
    ['waits through both other turns', [1, 2], ['1', '1', '2', '3']],
    ['is dropped if too few sticks are left', [3, 2], ['1', '3', '2']],
  ])('%s', async (_, replies, moves) => {
    const session = start(Nim, [{}, { bot: 1 }, { bot: 1 }], replies.map(take));
    playAs(session, { type: 'move', ...take(1) });
    session.pending.premove(take(3), view);
    await vi.runAllTimersAsync();
    expect([played(session), session.pending.plays]).toEqual([moves, []]);
  });
});

describe('a move that is to be confirmed', () => {
  const add = (amount) => ({ type: 'move', name: 'add', args: [amount] });
  const endTurn = { type: 'event', name: 'endTurn', args: [] };

  async function choose(session, ...actions) {
    session.pending.confirms.value = true;
    actions.forEach(playInOneGo(session));
    await vi.advanceTimersByTimeAsync(0);
  }

  test('shows nothing of its result, and is sent once, with all that was played in one go', async () => {
    const session = start(Bidding, [{}, {}]);
    await choose(session, add(1), add(2), endTurn, add(4));
    await vi.runAllTimersAsync();
    expect(played(session)).toEqual([]);
    session.pending.send();
    session.pending.send();
    expect([played(session), session.refusal.value]).toEqual([['1', '2', 'endTurn'], undefined]);
  });

  test('is replaced by another move, and followed by an event', async () => {
    const session = start(Bidding, [{}, {}]);
    for (const action of [add(1), add(2), endTurn, endTurn]) await choose(session, action);
    const { plays } = session.pending;
    await choose(session, add(2), endTurn);
    expect(session.pending.plays).toBe(plays);
    session.pending.send();
    expect(played(session)).toEqual(['2', 'endTurn']);
  });

  test('outlasts another seat’s choice in the same stage, but not one’s own from elsewhere', async () => {
    const session = start(Bidding, [{}, { bot: 1 }], [{ name: 'bid', args: [7] }]);
    playAs(session, { type: 'move', name: 'openBids', args: [] });
    await choose(session, { type: 'move', name: 'bid', args: [5] });
    await vi.runAllTimersAsync();
    expect([played(session), session.pending.plays.length]).toEqual([['', '7'], 1]);
    session.play({ type: 'move', name: 'bid', args: [6], playerID: '0' });
    expect(session.pending.plays).toEqual([]);
  });
});
