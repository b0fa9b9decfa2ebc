import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { allCells, CASTLE } from '../../../games/ringo/cells';
import { findMove, movesOf, outcomeOf } from '../../../games/ringo/match';
import { makeMove } from '../../../games/ringo/notation';
import { applyMove, legalMoves } from '../../../games/ringo/rules';
import { after, anyPositionSetup, movesFrom, position, start } from './helpers';
import { MOVE_COUNTS } from './move-counts';

const at = (...layout) => start({ position: position(...layout) });

describe('steps', () => {
  test('the attackers move first, and then the sides alternate', () => {
    expect(findMove(start(), 'b1', 'b2').code).toBe('enemy-piece');
    expect(findMove(after(start(), 'b5-b4'), 'b4', 'b3').code).toBe('enemy-piece');
    expect(after(start(), 'b5-b4 b1-b2').board.toMove).toBe('attackers');
  });

  test('an attacker steps inward or sideways, and h is beside a', () => {
    expect(movesFrom(at('h3 d5', 'd1'), 'h3')).toEqual(['h3-a3', 'h3-g3', 'h3-h2']);
  });

  test('a defender also steps outward, but not off the board or into the castle', () => {
    const G = at('g4 h4', 'a3 c1 d5', 'defenders');
    expect(movesFrom(G, 'a3')).toEqual(['a3-a2', 'a3-a4', 'a3-b3', 'a3-h3']);
    expect(movesFrom(G, 'c1')).toEqual(['c1-b1', 'c1-c2', 'c1-d1']);
    expect(movesFrom(G, 'd5')).toEqual(['d5-c5', 'd5-d4', 'd5-e5']);
  });

  test('an attacker enters the castle from ring 1, and stays there', () => {
    const G = after(at('c1 d5', 'f4'), 'c1-o f4-f3');
    expect(G.board).toMatchObject({ attackers: ['d5'], castle: 1 });
    expect(findMove(G, 'o', 'c1').code).toBe('leaves-castle');
  });
});

describe('jumps', () => {
  test('an attacker captures inward and sideways, but need not', () => {
    const G = at('d3 h5', 'd2 c3 d4');
    expect(movesFrom(G, 'd3')).toEqual(['d3-e3', 'd3xb3', 'd3xd1']);
    expect(after(G, 'd3xd1')).toMatchObject({
      board: { attackers: ['h5', 'd1'], defenders: ['d4', 'c3'], toMove: 'defenders' },
      lost: { attackers: 0, defenders: 1 },
      lastMove: { from: 'd3', to: 'd1', captured: 'd2', side: 'attackers' },
    });
  });

  test('a defender captures in all four directions', () => {
    const G = at('d2 d4 c3 e3', 'd3', 'defenders');
    expect(movesFrom(G, 'd3')).toEqual(['d3xb3', 'd3xd1', 'd3xd5', 'd3xf3']);
  });

  test('a turn has one jump, even when another could follow', () => {
    expect(after(at('d5 h5', 'd4 d2'), 'd5xd3').board.toMove).toBe('defenders');
  });

  test('a jump may start or end in the neutral zone', () => {
    expect(movesFrom(at('a3 c3', 'h3'), 'a3')).toContain('a3xg3');
    expect(movesFrom(at('a5 c3', 'b3'), 'c3')).toContain('c3xa3');
  });

  test.each([
    ['b1', 'f1'],
    ['a1', 'e1'],
    ['e1', 'a1'],
  ])('a defender on %s captures across the castle, to %s', (from, to) => {
    const G = after(at('c5 d5', from, 'defenders', 1), `${from}x${to}`);
    expect(G.board).toMatchObject({ castle: 0, defenders: [to] });
    expect(G.lastMove.captured).toBe(CASTLE);
  });
});

test.each([
  ['unknown-cell', 'b5', 'b6', ['b5 c5', 'b1']],
  ['unknown-cell', ['b5'], undefined, ['b5 c5', 'b1']],
  ['no-piece', 'b4', 'b3', ['b5 c5', 'b1']],
  ['out-of-reach', 'b5', 'c4', ['b5 c5', 'b1']],
  ['out-of-reach', 'b5', 'b5', ['b5 c5', 'b1']],
  ['occupied', 'b5', 'c5', ['b5 c5', 'b1']],
  ['occupied', 'b5', 'b3', ['b5 b3', 'b4']],
  ['occupied', 'b1', 'f1', ['f1', 'b1', 'defenders', 1]],
  ['attacker-outward', 'b3', 'b4', ['b3 c5', 'b1']],
  ['attacker-outward', 'b3', 'b5', ['b3 c5', 'b4']],
  ['defender-in-castle', 'b1', 'o', ['b5 c5', 'b1', 'defenders']],
  ['no-enemy-to-jump', 'b5', 'd5', ['b5 c5', 'b1']],
  ['no-enemy-to-jump', 'b1', 'f1', ['b5 c5', 'b1', 'defenders']],
  ['no-enemy-to-jump', 'b1', 'f1', ['b1', 'c5', 'attackers', 1]],
  ['jump-into-castle', 'b2', 'o', ['b2 c5', 'b1']],
  ['jump-over-neutral', 'b2', 'h2', ['b2 c5', 'a2']],
  ['jump-over-neutral', 'a3', 'a1', ['a3 c5', 'a2']],
])('%s: %s to %s in %j', (code, from, to, layout) => {
  expect(findMove(at(...layout), from, to).code).toBe(code);
});

describe('the neutral zone options', () => {
  test('neutralLimit admits no more attackers than there are defenders', () => {
    const limited = (...layout) => start({ position: position(...layout), neutralLimit: true });
    expect(movesFrom(limited('a5 b3', 'e1 f1'), 'b3')).toContain('b3-a3');
    expect(findMove(limited('a5 b3', 'e1'), 'b3', 'a3').code).toBe('neutral-limit');
    expect(movesFrom(limited('a5 a3', 'e1'), 'a3')).toContain('a3-a2');
    // The defender that the jump captures no longer counts.
    expect(findMove(limited('a5 c3', 'b3 e1'), 'c3', 'a3').code).toBe('neutral-limit');
  });

  test.each(['b2-h2', 'a3-a1'])('neutralLeap allows %s, which captures nothing', (move) => {
    const G = after(start({ position: position('b2 a3', 'a2'), neutralLeap: true }), move);
    expect(makeMove(G.lastMove)).toBe(move);
    expect(G.board.defenders).toEqual(['a2']);
  });
});

describe('the end', () => {
  test.each([
    ['castle', '0', ['c1', 'f4', 'attackers', 1], 'c1-o'],
    ['one-attacker', '1', ['c2 h5', 'c1', 'defenders'], 'c1xc3'],
    ['one-attacker', '1', ['c2', 'c1', 'defenders', 1], 'c1xc3'],
    ['no-defenders', '0', ['c3 h5', 'c2'], 'c3xc1'],
    ['blocked', '0', ['b5 c5 h5 g5 b4', 'a5'], 'b4-a4'],
    ['blocked', '1', ['b2', 'a2 b1 c2 d3', 'defenders', 1], 'd3-d2'],
  ])('%s wins for seat %s', (reason, winner, layout, move) => {
    const G = after(at(...layout), move);
    expect(outcomeOf(G)).toEqual({ winner, reason });
    expect(movesOf(G)).toEqual([]);
    expect(findMove(G, 'h5', 'h4').code).toBe('game-over');
  });

  test('the third occurrence of a position is a draw', () => {
    const G = after(start(), 'b5-a5 b1-b2 a5-b5 b2-b1 h5-a5 d1-d2 a5-h5');
    expect(outcomeOf(G)).toBeUndefined();
    expect(outcomeOf(after(G, 'd2-d1'))).toEqual({ draw: true, reason: 'repetition' });
  });

  test('a position is the same when like pieces have changed places', () => {
    const swap = 'b5-a5 c1-c2 a5-b5 d1-c1 b5-a5 c2-d2 a5-b5 d2-d1';
    const G = after(at('b5 f5', 'c1 d1'), `${swap} f5-g5 c1-b1 g5-f5 b1-c1`);
    expect(outcomeOf(G)?.reason).toBe('repetition');
  });

  test('fifty quiet moves by each side are a draw', () => {
    // One attacker circles ring 5 in 8 moves while a defender tours 10 cells, so they meet
    // in the same position only every 40 moves.
    const circle = 'b5 c5 d5 e5 f5 g5 h5 a5'.split(' ');
    const tour = 'b1 c1 d1 e1 f1 f2 e2 d2 c2 b2'.split(' ');
    const lap = (cells, move) =>
      `${cells[move % cells.length]}-${cells[(move + 1) % cells.length]}`;
    const plies = Array.from({ length: 100 }, (_, ply) => lap(ply % 2 ? tour : circle, ply >> 1));
    const G = after(at('b5 h4', 'b1'), plies.slice(0, 99).join(' '));
    expect(outcomeOf(G)).toBeUndefined();
    expect(outcomeOf(after(G, plies[99]))).toEqual({ draw: true, reason: 'fifty-moves' });
  });

  test('only a capture or an attacker moving inward restarts the count', () => {
    const G = after(at('b5 f3 g5', 'f1 c2'), 'b5-c5 c2-c1 c5-b5 f1-f2');
    expect(G.quietMoves).toHaveLength(4);
    expect(after(G, 'b5-b4').quietMoves).toEqual([]);
    expect(after(G, 'b5-c5 f2xf4').quietMoves).toEqual([]);
  });
});

function countSequences(board, variant, length) {
  const moves = legalMoves(board, variant);
  if (length === 1) return moves.length;
  return moves.reduce(
    (sum, move) => sum + countSequences(applyMove(board, move), variant, length - 1),
    0,
  );
}

// Six moves deep is left to the search's generator, which is held equal to this one.
test.each(MOVE_COUNTS)('move counts from $name', ({ setup, counts }) => {
  const { board, options } = start(setup);
  expect([1, 2, 3, 4, 5].map((length) => countSequences(board, options, length))).toEqual(
    counts.slice(0, 5),
  );
});

test('exactly the listed moves are accepted', () => {
  fc.assert(
    fc.property(anyPositionSetup, (setup) => {
      const G = start(setup);
      const places = [...allCells(6), CASTLE];
      const accepted = places
        .flatMap((from) => places.map((to) => findMove(G, from, to)))
        .filter((move) => !('code' in move));
      expect(accepted.map(makeMove).sort()).toEqual(movesOf(G).map(makeMove).sort());
    }),
    { seed: 1, numRuns: 100 },
  );
});
