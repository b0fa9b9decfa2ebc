import { expect, test } from 'vitest';
import { seededRandom } from '../../games/random';
import { STANDARD } from '../../games/ringo/puzzles/prover';
import { Bitboard } from '../../games/ringo/bot/bitboard';
import { Network } from '../../games/ringo/bot/network';
import { ringOf } from '../../games/ringo/cells';
import { makeSample, SAMPLE_LENGTH } from '../../lab/train/fit/samples';
import { train } from '../../lab/train/fit/train';
import { isHeldOut, randomBoard } from '../../lab/train/boards';
import { CELLS, indexOf, mirror } from '../../cli/solve/retrograde/grid';

const random = seededRandom('fit');
const boards = Array.from({ length: 4000 }, () => randomBoard(random));

test('the bot’s network plays back what training found, on boards that it never saw', () => {
  const isNear = ({ attackers }) => attackers.some((cell) => ringOf(cell) === 1);
  const learned = boards.filter((board) => !isHeldOut(board));
  const samples = new Float32Array(learned.length * SAMPLE_LENGTH);
  learned.forEach((board, index) => {
    samples.set(makeSample(board, 0, 0, Number(isNear(board))), index * SAMPLE_LENGTH);
  });
  const recipe = { units: 4, heads: 1, outputs: 1, epochs: 30, inputRate: 0.02, outputRate: 0.05 };
  const network = new Network(train(samples, recipe, random));

  const wrong = boards.filter(isHeldOut).filter((board) => {
    network.setBoard(new Bitboard(board, STANDARD));
    return network.output(0) > 0 !== isNear(board);
  });
  expect(wrong).toEqual([]);
});

test('about one board in eight is held out, and always with its mirror image', () => {
  const flip = (cells) => cells.map((cell) => CELLS[mirror(indexOf(cell))]);
  const mirrored = boards.map((board) => ({
    ...board,
    attackers: flip(board.attackers),
    defenders: flip(board.defenders),
  }));
  expect(mirrored.map(isHeldOut)).toEqual(boards.map(isHeldOut));
  expect(boards.filter(isHeldOut).length / boards.length).toBeCloseTo(1 / 8, 1);
});
