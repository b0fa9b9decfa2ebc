/** What the site says of a plain boardgame.io game, and how it takes a board's clicks. */
import { afterEach, expect, test, vi } from 'vitest';
import { doubleClickGuard, withoutDomEvents } from '../../client/author/board-plays';
import { completeView } from '../../client/author/view';
import { listedMoves } from '../../client/match-view/listed-moves';
import { resultHeadline } from '../../client/match-view/result';
import { newRecord } from '../../client/session/engine';
import { LocalSession } from '../../client/session/local-session';
import { language } from '../../client/ui/language';
import { readOutcome } from '../../games/outcome';
import { Bidding, endTurn, move } from './bidding';

afterEach(() => void (language.value = 'en'));

const NAMES = ['Ada', 'Ben', 'Cy', 'Di'];
const nameOf = (seat) => NAMES[seat];
const viewWith = (words?, given?) =>
  completeView({ Board: () => null, ...given }, { game: Bidding, about: { seats: [] }, words });
const played = (name, args, more?) => ({ move: { name, args, playerID: '1' }, ...more });

test.for([
  [undefined, []],
  [
    'Bid, e.g. 2.5 coins. The highest wins! Ties lose.',
    ['Bid, e.g. 2.5 coins.', 'The highest wins!'],
  ],
  ['Bidding\n\n- bid once\n- then pass', ['Bidding', '- bid once']],
  [{ en: 'Bid.', it: 'Punta.' }, ['Bid.']],
  ['word '.repeat(99), [`${'word '.repeat(27)}word…`]],
])('an invitation has the first sentences of the rules (case %#)', async ([rules, lines]) => {
  const about = { seats: [], rules };
  const view = await completeView({ Board: () => null }, { game: Bidding, about });
  expect(view.intro()).toEqual(lines);
});

test.for([
  [undefined, ['', '']],
  [{ en: 'Bid most.', it: 'Punta di più.' }, ['Bid most.', 'Bid most.']],
  [
    ['Hide.', 'Seek.'],
    ['Hide.', 'Seek.'],
  ],
])('about.goal is for all seats, or for each (case %#)', async ([goal, lines]) => {
  const about = { seats: [], goal };
  const view = await completeView({ Board: () => null }, { game: Bidding, about });
  expect(['0', '1'].map((seat) => view.goal({}, seat))).toEqual(lines);
});

test.for([
  ['bid', [3], 'Ben: bid 3'],
  ['clickCell', [3, [{ id: 0, name: 'Ann', isConnected: true }]], 'Ben: click cell 3'],
  ['buyEst', [{ _id: 2, name: 'Bakery', cost: 1 }], 'Ben: buy est Bakery'],
  ['PLACE_STONE', [{ x: 3, y: 4 }, true], 'Ben: place stone 3 4, yes'],
  ['swap', [[1, 2], 'red'], 'Ben: swap 1 2, red'],
  ['play', ['0b1e5c1e-7d0a-4f7e-9d55', { a: 1, b: 2, c: 3, d: 4, e: 5 }, null], 'Ben: play'],
  ['?', [], 'Ben: a secret choice'],
  ['toString', [], 'Ben: to string'],
])('%s(%j) is listed as "%s"', async ([name, args, entry]) => {
  expect((await viewWith()).notate(played(name, args), undefined, nameOf)).toBe(entry);
});

test("an author's words name moves and results, and give way where they cannot", async () => {
  const view = await viewWith({
    moves: {
      roll: { en: 'rolls', it: 'tira' },
      play: ({ G }, index) => `plays the ${G.hand[index].rank}`,
    },
    result: ({ G }) => `With ${G.points} points.`,
  });
  const before = { G: { hand: [{ rank: 'ace' }] } };
  const told = (step) => view.narrate(step, false, nameOf, before);
  expect(told(played('play', [0]))).toBe('Ben: plays the ace');
  expect(told(played('play', [], { redact: true }))).toBe('Ben: play');
  expect(told(played('play', [7]))).toBe('Ben: play 7');
  expect(view.writeHint({ name: 'play', args: [0] }, before, '1')).toBe('plays the ace');
  expect(view.describeResult({ G: { points: 9 } })).toBe('With 9 points.');
  language.value = 'it';
  expect(told(played('roll', []))).toBe('Ben: tira');
});

test('a turn that an event ends is listed, also beside a view that knows only moves', async () => {
  const record = newRecord(Bidding, { players: [{}, {}] });
  const bots = { cancel() {}, stop() {}, findMove: () => new Promise(() => {}) };
  const session = new LocalSession({ game: Bidding, record, bots, botSeed: '' });
  session.play(move('0', 'add', 1));
  session.play(endTurn('0'));
  const view = await viewWith({}, { notate: () => 'own' });
  const entries = listedMoves(session, view).map(({ index }) =>
    view.notate(session.history.steps.value[index], undefined, nameOf),
  );
  expect(entries).toEqual(['own', 'Ada: end of turn']);

  session.device.showTo('1');
  session.play(move('1', 'add', -1));
  expect(session.refusal.value).toMatchObject({ code: 'invalid-move' });
  session.bots.seekHint();
  expect(session.refusal.value).toBeUndefined();
  session.stop();
});

const TEAMS = {
  sides: () => [
    ['0', '2'],
    ['1', '3'],
  ],
};
const CHESS = { outcome: (end) => (end === 'd' ? 'draw' : { winner: 'wb'.indexOf(end) }) };

test.for([
  [{ loser: '0' }, 2, {}, 'Ben wins'],
  [{ loser: 0 }, 3, {}, 'Ada loses'],
  [{ losers: ['0', '1'] }, 4, {}, 'Ada and Ben lose'],
  [{ loser: '0' }, 4, TEAMS, 'Ben and Di win'],
  [{ loser: '0' }, 1, {}, 'Ada loses'],
  [{ loser: '0', winner: 'red' }, 2, {}, undefined],
  ['b', 2, CHESS, 'Ben wins'],
  ['d', 2, CHESS, 'Draw'],
  [{ winner: '0', reason: 'resignation' }, 2, CHESS, 'Ada wins'],
  ['b', 2, { outcome: (end) => end.no.such }, undefined],
])('%j among %i is read rightly', ([gameover, numPlayers, table, headline]) => {
  const game = { table };
  const outcome = readOutcome({ gameover, numPlayers }, game);
  const lineup = {
    game,
    players: NAMES.slice(0, numPlayers).map((name) => ({ name })),
    mySeats: [],
  };
  expect(outcome && resultHeadline(lineup, outcome).replace(/[\u2068\u2069]/g, '')).toBe(headline);
});

test('a move that is itself the handler is played without the click', () => {
  const reactEvent = { nativeEvent: new Event('click'), preventDefault() {} };
  expect(withoutDomEvents([1, null, new Event('click'), reactEvent])).toEqual([1, null]);
});

test('the second click of a double click acts only for the player of the first', () => {
  let viewer = '0';
  const guard = doubleClickGuard(() => viewer);
  function passes(detail) {
    const click = { detail, preventDefault() {}, stopPropagation: vi.fn<() => void>() };
    guard(click);
    return click.stopPropagation.mock.calls.length === 0;
  }
  expect([passes(1), passes(2)]).toEqual([true, true]);
  viewer = '1';
  expect([passes(3), passes(1), passes(2)]).toEqual([false, true, true]);
});
