import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../../games/random';
import { findBestMove } from '../../../games/ringo/bot/best-move';
import { Bitboard } from '../../../games/ringo/bot/bitboard';
import { FEATURES_ONLY } from '../../../games/ringo/bot/estimator';
import { Network } from '../../../games/ringo/bot/network';
import OUTCOME from '../../../games/ringo/bot/outcome-network.json';
import PACE from '../../../games/ringo/bot/pace-network.json';
import { LEVEL_SETTINGS } from '../../../games/ringo/bot/strategy';
import { position, randomMatch, start } from './helpers';

const states = [1, 2, 3].flatMap((seed) => randomMatch({}, seed).slice(0, -1));

function outputsFor(network, weights, { board, options }) {
  network.setBoard(new Bitboard(board, options));
  return weights.outputs.map((_, row) => network.output(row));
}

describe.each([
  ['outcome', OUTCOME],
  ['pace', PACE],
])('the %s network', (_, weights) => {
  const afresh = (G) => outputsFor(new Network(weights), weights, G);

  test('gives a board the same outputs whatever boards came before', () => {
    const network = new Network(weights);
    expect(states.map((G) => outputsFor(network, weights, G))).toEqual(states.map(afresh));
  });

  test('gives a board and its mirror image the same outputs', () => {
    const outputs = (...pieces) => afresh(start({ position: position(...pieces) }));
    expect(outputs('a3 b2 c4 e5', 'b1 d1')).toEqual(outputs('a3 h2 g4 e5', 'h1 f1'));
    expect(outputs('a3 b2 c4 e5', 'b1 d1')).not.toEqual(outputs('a3 h2 g4 e5', 'b1 d1'));
  });

  test('has sums that fit their 16 bits with thirteen inputs at once', () => {
    const sizes = (unit) => weights.inputs.map((input) => Math.abs(input[unit]));
    const largestSums = weights.inputs[0].map((__, unit) =>
      sizes(unit)
        .toSorted((one, other) => other - one)
        .slice(0, 13)
        .reduce((sum, size) => sum + size),
    );
    expect(Math.max(...largestSums)).toBeLessThan(2 ** 15);
  });
});

describe("level 5's estimate", () => {
  const scores = (setup) =>
    [LEVEL_SETTINGS[5].mix, FEATURES_ONLY].map((mix) => {
      const settings = { ...LEVEL_SETTINGS[5], depth: 2, mix };
      return findBestMove(start(setup), settings, seededRandom(1)).score;
    });

  test('uses the networks on the standard board', () => {
    const [mixed, plain] = scores({});
    expect(mixed).not.toBe(plain);
  });

  test.each([
    { rings: 6 },
    { neutralLeap: true },
    { neutralLimit: true },
    { position: position('a5 b5 c5 d5 e5 f5 g5 h5', 'b1') },
    { position: position('b5 c5 d5', 'b1 c1 d1 e1 f1') },
  ])('does without them for %j, which they were not fitted to', (setup) => {
    const [mixed, plain] = scores(setup);
    expect(mixed).toBe(plain);
  });
});
