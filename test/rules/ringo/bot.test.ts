import { Simulate, Step } from 'boardgame.io/ai';
import { InitializeGame } from 'boardgame.io/internal';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Ringo } from '../../../games';
import { createBot } from '../../../games/bots';
import { seededRandom } from '../../../games/random';
import { Bitboard } from '../../../games/ringo/bot/bitboard';
import { decode } from '../../../games/ringo/bot/move-codes';
import { MAX_DEPTH, MAX_ESTIMATE, WIN } from '../../../games/ringo/bot/scores';
import { findBestMove } from '../../../games/ringo/bot/best-move';
import { findMove, movesOf, outcomeOf, play } from '../../../games/ringo/match';
import { applyMove, legalMoves, victory } from '../../../games/ringo/rules';
import { RUNGS } from '../../../games/strategy';
import { after, anyPositionSetup, clientWith, position, randomMatch, start } from './helpers';
import { MOVE_COUNTS } from './move-counts';

const SETTINGS = { positions: 30_000, depth: MAX_DEPTH, quiescence: true, error: 0 };
const search = (G, overrides = {}) =>
  findBestMove(G, { ...SETTINGS, ...overrides }, seededRandom(1));
const cells = ({ from, to }) => `${from}-${to}`;

describe("the search's own board", () => {
  const list = new Int16Array(1000);

  function countSequences(board, length, top = 0) {
    const end = board.isLost() ? top : board.generate(list, top);
    if (length === 1) return end - top;
    let sum = 0;
    for (let index = top; index < end; index++) {
      board.make(list[index]);
      sum += countSequences(board, length - 1, end);
      board.unmake(list[index]);
    }
    return sum;
  }

  test.each(MOVE_COUNTS)('gives the move counts from $name', ({ setup, counts }) => {
    const { board, options } = start(setup);
    const bitboard = new Bitboard(board, options);
    expect(counts.map((_, index) => countSequences(bitboard, index + 1))).toEqual(counts);
  });

  test('has the moves of the rules, and they lead to the same boards', () => {
    const contents = ({ bands, castle, side, attackers, defenders }) =>
      [...bands, castle, side, attackers, defenders].join();
    fc.assert(
      fc.property(anyPositionSetup, (setup) => {
        const G = start(setup);
        const board = new Bitboard(G.board, G.options);
        const reached = [...list.subarray(0, board.generate(list, 0))].map((move) => {
          board.make(move);
          const result = `${cells(decode(move))} ${contents(board)}`;
          board.unmake(move);
          return result;
        });
        const expected = movesOf(G).map(
          (move) => `${cells(move)} ${contents(new Bitboard(applyMove(G.board, move), G.options))}`,
        );
        expect(reached.sort()).toEqual(expected.sort());
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe('the search', () => {
  /** By the rules alone: whether the side to move wins within an odd number of plies, or loses within an even one. */
  function endsWithin(board, variant, plies) {
    if (victory(board, variant)) return plies % 2 === 0;
    if (plies === 0) return false;
    const ends = (move) => endsWithin(applyMove(board, move), variant, plies - 1);
    return legalMoves(board, variant)[plies % 2 === 1 ? 'some' : 'every'](ends);
  }

  test('takes the shortest way to a win, and the longest to a loss', () => {
    const pliesLeft = ({ board, options }) =>
      [0, 1, 2, 3, 4, 5].find((plies) => endsWithin(board, options, plies));
    const lengths = new Set();
    for (let seed = 0; seed < 12; seed++) {
      for (const G of randomMatch({ attackers: 4, neutralLeap: seed % 2 === 0 }, seed).slice(
        -9,
        -1,
      )) {
        const plies = pliesLeft(G);
        if (plies === undefined) continue;
        const { from, to, score } = search(G, { error: 100 });
        expect(WIN - Math.abs(score)).toBe(plies);
        expect(pliesLeft(play(G, findMove(G, from, to)))).toBe(plies - 1);
        lengths.add(plies);
      }
    }
    expect([...lengths].sort((one, other) => one - other)).toEqual([1, 2, 3, 4, 5]);
  });

  test('sees a capture coming beyond its depth', () => {
    const G = start({ position: position('d3 h5 g5', 'd1 c1 f1') });
    expect(cells(search(G, { depth: 1 }))).not.toBe('d3-d2');
  });

  // The defenders are far behind, and their next move can bring the start up a third time.
  const SHUFFLE = 'b5-a5 e1-e2 a5-b5 e2-e1 b5-a5 e1-e2 a5-b5';
  const LOPSIDED = { position: position('b5 c5 d5 e5 f5 g5 h5', 'e1') };

  test('takes a draw by repetition when it is behind', () => {
    const G = after(start(LOPSIDED), SHUFFLE);
    expect(search(G)).toMatchObject({ from: 'e2', to: 'e1', score: 0 });
  });

  test('does not go back to a position when it is ahead', () => {
    const G = start({ position: position('b5 c5', 'b1 d1 f1 h1', 'defenders') });
    const { from, to } = search(G, { depth: 2 });
    const again = after(G, `${from}-${to} b5-a5 ${to}-${from} a5-b5`);
    expect(cells(search(again, { depth: 2 }))).not.toBe(`${from}-${to}`);
  });

  test('knows that a draw loses the match for a side that can still beat the count', () => {
    const G = after(start({ ...LOPSIDED, legs: 2 }), SHUFFLE);
    const afterFirstLeg = (moves) => ({
      ...G,
      leg: 2,
      finishedLegs: [{ winner: 'defenders', moves }],
    });
    expect(cells(search(afterFirstLeg(30), { depth: 3 }))).not.toBe('e2-e1');
    expect(cells(search(afterFirstLeg(3), { depth: 3 }))).toBe('e2-e1');
    const holding = { ...G, leg: 2, finishedLegs: [{ winner: 'attackers', moves: 30 }] };
    expect(search(holding, { depth: 3 }).score).toBe(MAX_ESTIMATE);
  });

  test('keeps to its budget and moves legally on any board', () => {
    fc.assert(
      fc.property(anyPositionSetup, fc.integer({ min: 1, max: 2000 }), (setup, positions) => {
        const G = start(setup);
        const result = search(G, { positions });
        expect(movesOf(G).map(cells)).toContain(cells(result));
        expect(result.positions).toBeLessThan(positions + 200);
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  test('wins as the attackers against itself', () => {
    let G = start();
    while (!outcomeOf(G)) {
      const { from, to } = search(G, { positions: 1500 });
      G = play(G, findMove(G, from, to));
    }
    expect(outcomeOf(G).winner).toBe('0');
  });
});

describe('createBot', () => {
  async function fairMatch(levels, seed) {
    const bots = levels.map((level) => createBot('ringo', { level, seed }));
    const state = InitializeGame({ game: Ringo, setupData: { legs: 2 } });
    return (await Simulate({ game: Ringo, bots, state })).state;
  }

  test.each(RUNGS)('level %d takes a win through Step, and then has no move', async (level) => {
    const client = clientWith({ position: position('c1 d4', 'd3 h5', 'attackers', 1) });
    const bot = createBot('ringo', { level, seed: 1 });
    await Step(client, bot);
    expect(client.getState().ctx.gameover).toEqual({ winner: '0', reason: 'castle' });
    expect(await Step(client, bot)).toBeUndefined();
  });

  test('a seed repeats a match, and another seed gives another', async () => {
    const { G } = await fairMatch([1, 2], 'one');
    expect((await fairMatch([1, 2], 'one')).G).toEqual(G);
    expect((await fairMatch([1, 2], 'two')).G).not.toEqual(G);
  });

  test('level 3 beats level 1 from either seat', async () => {
    expect((await fairMatch([3, 1], 1)).ctx.gameover.winner).toBe('0');
    expect((await fairMatch([1, 3], 1)).ctx.gameover.winner).toBe('1');
  });

  test('a steady bot leaves out the error of its level', async () => {
    const state = clientWith({ position: position('b2 g5 h5', 'e1 f1 g1') }).getState();
    const choices = async (steady) => {
      const bots = Array.from({ length: 60 }, (_, seed) =>
        createBot('ringo', { level: 1, seed, steady }),
      );
      const plays = await Promise.all(bots.map((bot) => bot.play(state, '0')));
      return [...new Set(plays.map(({ action }) => action.payload.args.join('-')))];
    };
    expect(await choices(true)).toEqual(['b2-b1']);
    expect((await choices(false)).length).toBeGreaterThan(1);
  });

  test('an unknown game or level is refused with the choices', () => {
    expect(() => createBot('constructor', { level: 1 })).toThrow(/"constructor".*ringo/);
    expect(() => createBot('ringo', { level: 6 })).toThrow('from 1 to 5, not 6');
    expect(() => createBot('ringo', { level: 0.75 })).toThrow('not 0.75');
    expect(() => createBot('ringo', { level: NaN })).toThrow('not NaN');
    expect(() => createBot('ringo', { level: '2' })).toThrow('not "2"');
  });
});
