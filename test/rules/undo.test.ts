// Which moves may be undone: those that gave nothing away. The host and a local game share the rule.

import { PluginPlayer } from 'boardgame.io/plugins';
import { expect, test } from 'vitest';
import { Engine, newRecord } from '../../client/session/engine';

const setup = () => ({
  deck: [7, 8, 9],
  hands: [
    [1, 2],
    [3, 4],
  ],
  sea: ['water', 'ship', 'water'],
  traps: { b: true },
  word: 'fig',
  table: [],
  peeked: false,
});

const VIEWS = {
  'keeps the shape of G': ({ G, playerID }) => ({
    hands: G.hands.map((hand, seat) => (`${seat}` === playerID ? hand : hand.map(() => null))),
    sea: G.sea.map((cell) => (cell === 'ship' ? 'water' : cell)),
    table: G.table,
    top: G.peeked ? G.deck[0] : null,
  }),
  'has a shape of its own': ({ G, playerID }) =>
    structuredClone({ mine: G.hands[playerID], middle: G.table, top: G.peeked ? [G.deck[0]] : [] }),
};

function verdict(move, more = {}) {
  const game = { name: 'cards', setup, moves: { move }, ...more };
  const { steps, ...match } = newRecord(game, { players: [{}, {}] });
  const engine = new Engine(game, match);
  const step = engine.play(steps[0], { type: 'move', name: 'move', args: [], playerID: '0' });
  return engine.whyNoUndo([steps[0], step], '0')?.code;
}

const playCard = ({ G }) => void G.table.push(G.hands[0].pop());
const report =
  (read) =>
  ({ G }) =>
    void G.table.push(read(G) ? 'yes' : 'no');

const MOVES = [
  ['plays a card', playCard, undefined],
  ['sorts the hand', ({ G }) => void G.hands[0].sort((a, b) => b - a), undefined],
  ['buries a card unseen', ({ G }) => void G.deck.push(G.hands[0].pop()), undefined],
  ['draws a card', ({ G }) => void G.hands[0].push(G.deck.pop()), 'undo-secret'],
  ['turns the deck over', ({ G }) => void ([G.table, G.deck] = [G.deck, []]), 'undo-secret'],
  ['has the view show a card', ({ G }) => void (G.peeked = true), 'undo-secret'],
  ['hits a ship', report((G) => G.sea[1] === 'ship'), 'undo-secret'],
  ['misses a ship', report((G) => G.sea[0] === 'ship'), 'undo-secret'],
  ['finds no trap', report((G) => G.traps.a), 'undo-secret'],
  ['asks for a card', report((G) => G.hands[1].includes(5)), 'undo-secret'],
  ['guesses a word', report((G) => G.word === 'plum'), 'undo-secret'],
];

test.for(Object.keys(VIEWS))('where the view %s, undo depends on what the move showed', (view) => {
  const found = MOVES.map(([name, move]) => [name, verdict(move, { playerView: VIEWS[view] })]);
  expect(found).toEqual(MOVES.map(([name, , code]) => [name, code]));
});

test('without secrets, every such move may be undone', () => {
  expect(MOVES.filter(([, move]) => verdict(move))).toEqual([]);
});

const roll = ({ G, random }) => void G.table.push(random.D6());
const playerView = VIEWS['keeps the shape of G'];

test.for([
  ['dice', roll, {}, 'undo-chance'],
  ['dice, even with disableUndo: false', roll, { disableUndo: false }, 'undo-chance'],
  ['Math.random', ({ G }) => void G.table.push(Math.random() < 2), {}, 'undo-chance'],
  ['dice in a move that is undoable', { move: roll, undoable: true }, {}, undefined],
  ['a move that is not', { move: playCard, undoable: false }, {}, 'undo-final'],
  ['disableUndo', playCard, { disableUndo: true }, 'undo-disabled'],
  ['a turn that has ended', playCard, { turn: { maxMoves: 1 } }, 'undo-nothing'],
  [
    'a hook’s report',
    playCard,
    { playerView, turn: { onMove: report((G) => G.word) } },
    'undo-secret',
  ],
  [
    'a plugin’s secrets',
    playCard,
    { plugins: [PluginPlayer({ playerView: () => ({}) })] },
    'undo-secret',
  ],
])('undo after %s', ([, move, more, code]) => {
  expect(verdict(move, more)).toBe(code);
});

test.for([0, 1])('digging at place %i uncovers what lies there, so it stands', (at) => {
  const dig = {
    setup: () => ({ gold: [true, false], dug: [false, false] }),
    playerView: ({ G }) => ({ cells: G.gold.map((gold, place) => (G.dug[place] ? gold : null)) }),
  };
  expect(verdict(({ G }) => void (G.dug[at] = true), dig)).toBe('undo-secret');
});
