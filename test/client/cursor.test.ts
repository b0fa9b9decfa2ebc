import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Cursor } from '../../client/session/cursor';
import { History } from '../../client/session/history';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const start = { stateID: 0, G: 0, ctx: {} };
/** A step whose `G` is how long it takes to play out. */
const stroke = (stateID, ms, playerID = '0') => ({
  stateID,
  G: ms,
  ctx: {},
  move: { name: 'strike', args: [], playerID },
});

function follow(...steps) {
  const history = new History([start, ...steps]);
  const cursor = new Cursor(history, {
    traits: { playoutMs: (G) => G, windUpMs: 300 },
    isBot: (seat) => seat === 'bot',
  });
  return { history, cursor };
}

test('a move is revealed only when it has played out, and later ones queue', () => {
  const { history, cursor } = follow();
  const [first, second] = [stroke(1, 1000), stroke(2, 500)];
  history.put(first);
  vi.advanceTimersByTime(400);
  history.put(second);

  vi.advanceTimersByTime(599);
  expect(cursor.lastRevealed.value).toBe(start);
  expect(cursor.playout.value?.to).toBe(first);
  vi.advanceTimersByTime(1);
  expect(cursor.lastRevealed.value).toBe(first);
  expect(cursor.playout.value?.to).toBe(second);
  vi.advanceTimersByTime(500);
  expect(cursor.caughtUp.value).toBe(true);
  expect(cursor.playout.value).toBeUndefined();
});

test('the host’s confirmation does not restart a move that is playing out', () => {
  const { history, cursor } = follow();
  history.put(stroke(1, 1000));
  const { startsAt } = cursor.playout.value!;
  vi.advanceTimersByTime(400);
  const confirmed = { ...stroke(1, 1000), ctx: { turn: 2 } };
  history.put(confirmed);
  expect(cursor.playout.value).toEqual({ to: confirmed, startsAt });
  vi.advanceTimersByTime(600);
  expect(cursor.step.value).toBe(confirmed);
});

test('a refused move stops playing, and one overtaken by a resignation gives way to it', () => {
  const resigned = { stateID: 1, G: 0, ctx: { gameover: {} } };
  for (const steps of [[start], [start, resigned]]) {
    const { history, cursor } = follow();
    history.put(stroke(1, 1000));
    history.replace(steps);
    expect(cursor.playout.value).toBeUndefined();
    vi.runAllTimers();
    expect(cursor.step.value).toBe(steps.at(-1));
  }
});

test('another seat’s move that got there first plays out from its own start', () => {
  const { history, cursor } = follow();
  history.put(stroke(1, 1000, '0'));
  vi.advanceTimersByTime(400);
  const theirs = stroke(1, 1000, '1');
  history.put(theirs);
  expect(cursor.playout.value).toEqual({ to: theirs, startsAt: performance.now() });
});

test('a bot winds up first, but not in a replay', () => {
  const { history, cursor } = follow();
  history.put(stroke(1, 1000, 'bot'));
  expect(cursor.playout.value?.startsAt).toBe(performance.now() + 300);
  vi.advanceTimersByTime(1299);
  expect(cursor.caughtUp.value).toBe(false);
  vi.advanceTimersByTime(1);

  cursor.goTo(0);
  cursor.stepForward();
  expect(cursor.playout.value?.startsAt).toBe(performance.now());
});

test('a hidden page, or one far behind, skips ahead', () => {
  const steps = [start, ...Array.from({ length: 9 }, (_, index) => stroke(index + 1, 1000))];
  const hidden = follow();
  hidden.history.replace(steps.slice(0, 3));
  hidden.cursor.setVisible(false);
  expect(hidden.cursor.index.value).toBe(2);

  const behind = follow();
  behind.history.replace(steps);
  expect(behind.cursor.playout.value?.to).toBe(steps[9]);
});

test('looking back stays put while moves arrive, and survives a takeback', () => {
  const { history, cursor } = follow(stroke(1, 0), stroke(2, 0));
  cursor.goTo(1);
  history.put(stroke(3, 0));
  expect([cursor.index.value, cursor.revealedIndex.value]).toEqual([1, 3]);
  history.rewindTo(0);
  expect([cursor.index.value, cursor.revealedIndex.value]).toEqual([0, 0]);
});

test('a move that takes the id of one that was taken back is not revealed early', () => {
  const { history, cursor } = follow(stroke(1, 1000));
  history.rewindTo(0);
  history.put(stroke(1, 1000));
  expect(cursor.lastRevealed.value).toBe(start);
});

test('the step that is shown stays when earlier steps are filled in', () => {
  const { history, cursor } = follow();
  const steps = [start, stroke(1, 0), stroke(2, 0), stroke(3, 0)];
  history.replace(steps.slice(2));
  cursor.goTo(0);
  history.replace(steps);
  expect(cursor.step.value).toBe(steps[2]);
});

test('stepping on in a replay cuts the playing move short', () => {
  const { cursor } = follow(stroke(1, 1000), stroke(2, 1000));
  cursor.goTo(0);
  cursor.stepForward();
  cursor.stepForward();
  expect(cursor.index.value).toBe(1);
  expect(cursor.playout.value).toBeDefined();
});

test('a stopped cursor follows nothing', () => {
  const { history, cursor } = follow();
  cursor.stop();
  history.put(stroke(1, 1000));
  expect(vi.getTimerCount()).toBe(0);
});

/** A cursor for the player of seat 1, whose own move is the second of five. */
function followAsPlayer(budgetMs = Infinity) {
  const steps = [
    stroke(1, 1000),
    stroke(2, 1000, '1'),
    stroke(3, 1000),
    stroke(4, 1000),
    stroke(5, 1000),
  ];
  const history = new History([start, ...steps]);
  const cursor = new Cursor(history, {
    traits: { playoutMs: (G) => G },
    isBot: () => false,
    follower: () => ({ seat: '1', budgetMs }),
  });
  return { history, cursor };
}

function playedOut(cursor) {
  const ids = [];
  while (cursor.playout.value) {
    ids.push(cursor.playout.value.to.stateID);
    vi.advanceTimersToNextTimer();
  }
  return ids;
}

test.each([
  ['from their own last move', 0, Infinity, [3, 4, 5]],
  ['from the last one that they saw', 4, Infinity, [5]],
  ['not at all if they saw them', 5, Infinity, []],
  ['as far as their clock allows', 0, 3000, [4, 5]],
  ['and the last one whatever their clock says', 0, 0, [5]],
])('the moves that a player missed play out %s', (_, seenID, budgetMs, played) => {
  const { cursor } = followAsPlayer(budgetMs);
  cursor.showMissed(seenID);
  expect([cursor.missed.value, cursor.lookingBack.value]).toEqual([played.length, false]);
  expect(playedOut(cursor)).toEqual(played);
  expect([cursor.seenID.value, cursor.missed.value]).toEqual([5, 0]);
});

test('a hidden page knows whose turn it is at once, and shows a player every move later', () => {
  const { history, cursor } = followAsPlayer();
  cursor.setVisible(false);
  const missed = [6, 7, 8, 9, 10, 11];
  for (const id of missed) history.put(stroke(id, 1000));
  expect([cursor.caughtUp.value, cursor.seenID.value]).toEqual([true, 5]);
  cursor.setVisible(true);
  expect(playedOut(cursor)).toEqual(missed);
});

test('a move that a suspended page gets only as it wakes counts as missed, and a later one does not', () => {
  const { history, cursor } = followAsPlayer();
  cursor.setVisible(false);
  cursor.setVisible(true);
  history.put(stroke(6, 0));
  expect(playedOut(cursor)).toEqual([6]);
  history.put(stroke(7, 0));
  expect(cursor.caughtUp.value).toBe(true);
});

test('a run of bots is sped up, then skipped, and the next run is at life’s speed again', () => {
  const toMove = (step, currentPlayer) => ({ ...step, ctx: { currentPlayer } });
  const { history, cursor } = follow(toMove(stroke(1, 0), 'bot'));
  history.put(toMove(stroke(2, 3000, 'bot'), 'bot'));
  vi.advanceTimersByTime(900);
  cursor.hurry();
  // 600 ms of the stroke have been shown, which at three times the speed take 200.
  expect(cursor.playout.value).toMatchObject({ speed: 3, startsAt: performance.now() - 200 });
  vi.advanceTimersByTime(799);
  expect(cursor.caughtUp.value).toBe(false);
  vi.advanceTimersByTime(1);
  expect(cursor.caughtUp.value).toBe(true);

  history.put(toMove(stroke(3, 3000, 'bot'), 'bot'));
  cursor.hurry();
  expect(cursor.caughtUp.value).toBe(true);
  history.put(toMove(stroke(4, 3000, 'bot'), '0'));
  expect([cursor.caughtUp.value, cursor.canHurry.value]).toEqual([true, false]);

  history.put(toMove(stroke(5, 1000), 'bot'));
  cursor.hurry();
  expect([cursor.botSpeed.value, cursor.playout.value?.speed]).toEqual([1, undefined]);
});
