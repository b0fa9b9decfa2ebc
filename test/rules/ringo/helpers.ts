import { Client } from 'boardgame.io/client';
import fc from 'fast-check';
import { Ringo } from '../../../games';
import { seededRandom } from '../../../games/random';
import { allCells } from '../../../games/ringo/cells';
import { findMove, movesOf, play, startMatch } from '../../../games/ringo/match';
import { makeMove, makePosition } from '../../../games/ringo/notation';
import { CHOICES, parseSetup } from '../../../games/ringo/setup';

const cellsIn = (text) => text.split(' ').filter(Boolean);

/** A position from lists of cells: `position('b2 c3', 'b1', 'defenders')`. */
export function position(attackers, defenders, toMove = 'attackers', castle = 0) {
  const board = { attackers: cellsIn(attackers), defenders: cellsIn(defenders), castle, toMove };
  return makePosition(board, 5);
}

export function start(setupData = {}) {
  const parsed = parseSetup(setupData);
  if ('error' in parsed) throw new Error(parsed.error.message);
  return startMatch(parsed.value);
}

/** Plays written moves: `after(G, 'b5-b4 b1-b2')`. */
export function after(G, written) {
  return cellsIn(written).reduce((state, text) => {
    const move = findMove(state, ...text.split(/[-x]/));
    if ('code' in move) throw new Error(`${text}: ${move.message}`);
    return play(state, move);
  }, G);
}

export function movesFrom(G, cell) {
  return movesOf(G)
    .filter(({ from }) => from === cell)
    .map(makeMove)
    .sort();
}

/** Every state of a match of random moves. */
export function randomMatch(setupData, seed) {
  const random = seededRandom(seed);
  const states = [start(setupData)];
  for (let moves; (moves = movesOf(states.at(-1))).length > 0;) {
    states.push(play(states.at(-1), moves[Math.floor(random() * moves.length)]));
  }
  return states;
}

/** A single-player client passes no `setupData`, so the game is given its own. */
export function gameWith(setupData) {
  return { ...Ringo, setup: (context) => Ringo.setup(context, setupData) };
}

export function clientWith(setupData) {
  return Client({ game: gameWith(setupData), debug: false });
}

export const anySetup = fc.record(
  Object.fromEntries(
    Object.entries(CHOICES).map(([name, values]) => [name, fc.constantFrom(...values)]),
  ),
);

/** Any options, with a `position` of randomly placed pieces in which the game is not over. */
export const anyPositionSetup = anySetup
  .chain((setup) =>
    fc
      .record({
        cells: fc.shuffledSubarray(allCells(setup.rings), { minLength: 4, maxLength: 24 }),
        defenders: fc.integer({ min: 1, max: 8 }),
        castle: fc.constantFrom(0, 1),
        toMove: fc.constantFrom('attackers', 'defenders'),
      })
      .map(({ cells, defenders, ...rest }) => {
        const board = {
          attackers: cells.slice(defenders),
          defenders: cells.slice(0, defenders),
          ...rest,
        };
        return { ...setup, position: makePosition(board, setup.rings) };
      }),
  )
  .filter((setup) => 'value' in parseSetup(setup));

/** A copy with one field replaced: `withField(G, 'board.attackers.0', 'b4')`. */
export function withField(G, path, value) {
  const copy = JSON.parse(JSON.stringify(G));
  const keys = path.split('.');
  keys.slice(0, -1).reduce((parent, key) => parent[key], copy)[keys.at(-1)] = value;
  return copy;
}
