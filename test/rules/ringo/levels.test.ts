import { expect, test } from 'vitest';
import { seededRandom } from '../../../games/random';
import { ringoStrategy } from '../../../games/ringo/bot/strategy';
import { findMove, outcomeOf, play } from '../../../games/ringo/match';
import { after, position, start } from './helpers';

const choose = (G, level, random, steady = false) =>
  ringoStrategy({ G }, { level, random, steady }).args;

/** The share of 200 tries in which a level plays `move`. */
function shareOf(move, G, level, steady = false) {
  const random = seededRandom(level);
  const moves = Array.from({ length: 200 }, () => choose(G, level, random, steady).join('-'));
  return moves.filter((chosen) => chosen === move).length / moves.length;
}

test('a higher level less often overlooks that its piece can be taken', () => {
  const G = start({ position: position('d3 h5 g5', 'd1 c1 f1') });
  const shares = [1, 1.5, 2, 3].map((level) => shareOf('d3-d2', G, level));
  expect(shares).toEqual([...new Set(shares)].sort((one, other) => other - one));
  expect(shareOf('d3-d2', G, 2, true)).toBe(0);
});

test('a weak level sometimes overlooks the capture that saves the castle', () => {
  const G = start({ position: position('c1 g5', 'b1 h3', 'defenders', 1) });
  expect(shareOf('b1-f1', G, 1) + shareOf('b1-d1', G, 1)).toBeLessThan(0.95);
  expect(shareOf('b1-f1', G, 3) + shareOf('b1-d1', G, 3)).toBeGreaterThan(0.95);
});

test('no level overlooks a move that wins at once', () => {
  const G = start({ position: position('c1 d4', 'd3 h5', 'attackers', 1) });
  expect([1, 1.5, 2].map((level) => shareOf('c1-o', G, level))).toEqual([1, 1, 1]);
});

test('a weak level seldom takes its last move back', () => {
  const G = after(start(), 'b5-a5 b1-c1 a5-b5 h1-a1 b5-a5 c1-b1');
  expect(shareOf('a5-b5', G, 1)).toBeLessThan(0.02);
});

test.each([1, 1.5, 2])('attackers of level %d get on with the game', (level) => {
  const random = seededRandom(level);
  const games = 10;
  let plies = 0;
  for (let game = 0; game < games; game++) {
    let G = start();
    while (!outcomeOf(G)) {
      const mover = G.board.toMove === 'attackers' ? level : 2;
      G = play(G, findMove(G, ...choose(G, mover, random)));
    }
    plies += G.plies;
  }
  expect(plies / games).toBeLessThan(85);
});
