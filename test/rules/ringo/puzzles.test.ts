import { expect, test } from 'vitest';
import { seededRandom } from '../../../games/random';
import { outcomeOf, seatToMove } from '../../../games/ringo/match';
import { IDEAS } from '../../../games/ringo/analysis/ideas';
import { makeMove } from '../../../games/ringo/notation';
import { createJudge } from '../../../games/ringo/puzzles/judge';
import { LESSONS, PUZZLES } from '../../../games/ringo/puzzles/list';
import { Prover, STANDARD } from '../../../games/ringo/puzzles/prover';
import {
  boardOf,
  boardsOf,
  LONGEST_REFUTATION,
  movesToFind,
  readMove,
  type RingoPuzzle,
} from '../../../games/ringo/puzzles/puzzle';
import { applyMove, legalMoves } from '../../../games/ringo/rules';
import { composeFastestWin, Composer } from '../../../lab/puzzles/compose';
import { DistinctPuzzles } from '../../../lab/puzzles/likeness';
import { shuffled } from '../../../lab/puzzles/self-play';
import { themesOf } from '../../../lab/puzzles/themes';
import { after, start } from './helpers';

const ALL = [...PUZZLES, ...LESSONS];
const SAMPLE = [...shuffled(PUZZLES, seededRandom('sample')).slice(0, 14), ...LESSONS];

const prover = new Prover();
const judge = createJudge();

const toMove = (written: string) => ({ name: 'move', args: written.split(/[-x]/) });

function mirrored(puzzle: RingoPuzzle): RingoPuzzle {
  return {
    ...puzzle,
    position: puzzle.position.replaceAll(/[AD.]{8}/g, (ring) =>
      ring.replace(/(?<=.).+/, (rest) => rest.split('').reverse().join('')),
    ),
    line: puzzle.line.map((move) =>
      move.replaceAll(/[a-h]/g, (sector) => 'ahgfedcb'['abcdefgh'.indexOf(sector)]),
    ),
  };
}

/** The moves other than the line's, at one of the player's turns. */
function otherMoves(puzzle: RingoPuzzle, ply: number) {
  const board = boardsOf(puzzle)[ply];
  return legalMoves(board, STANDARD)
    .map((move) => ({ written: makeMove(move), board: applyMove(board, move) }))
    .filter(({ written }) => written !== puzzle.line[ply]);
}

test('there is a puzzle for every day, of both goals for both sides, short and deep', () => {
  expect(PUZZLES.length).toBeGreaterThanOrEqual(365);
  expect(new Set(ALL.map(({ id }) => id)).size).toBe(ALL.length);
  for (const kind of ['win a', 'win d', 'hold a', 'hold d']) {
    const ofKind = PUZZLES.filter(({ goal, position }) => `${goal} ${position.at(-1)}` === kind);
    expect(ofKind.length, kind).toBeGreaterThanOrEqual(30);
  }
  const wins = PUZZLES.filter(({ goal }) => goal === 'win');
  expect(new Set(wins.map(movesToFind))).toEqual(new Set([1, 2, 3, 4, 5, 6, 7, 8]));
  const deepSacrifices = wins.filter((puzzle) => movesToFind(puzzle) >= 6 && puzzle.sacrifices > 0);
  expect(deepSacrifices.length).toBeGreaterThanOrEqual(30);
  for (const count of [6, 7]) {
    const crowded = wins
      .map(boardOf)
      .filter((board) => board.attackers.length + board.castle === count);
    expect(crowded.length).toBeGreaterThanOrEqual(50);
  }
});

test('every puzzle has its themes, and every idea has a lesson and puzzles', () => {
  for (const puzzle of PUZZLES) {
    expect(puzzle.themes, 'run `npm run puzzles -- --themes`').toEqual(themesOf(puzzle));
    expect(puzzle.themes, puzzle.id).not.toEqual([]);
  }
  expect(new Set(PUZZLES.flatMap(({ themes }) => themes))).toEqual(new Set(IDEAS));
  expect(new Set(LESSONS.flatMap(({ themes }) => themes))).toEqual(new Set(IDEAS));
});

test('every line is legal as written, and ends in the win if and only if it asks for one', () => {
  for (const puzzle of ALL) {
    const first = start({ position: puzzle.position });
    const outcome = outcomeOf(after(first, puzzle.line.join(' ')));
    expect(boardsOf(puzzle).length % 2, puzzle.id).toBe(0);
    const win = { winner: seatToMove(first), reason: expect.any(String) };
    expect(outcome, puzzle.id).toEqual(puzzle.goal === 'win' ? win : undefined);
  }
});

test('every stored refutation is legal', () => {
  for (const puzzle of ALL) {
    const [board] = boardsOf(puzzle);
    for (const [reply, answered] of Object.entries(puzzle.refutations ?? {})) {
      for (const wrong of answered.split(' ')) {
        expect(makeMove(readMove(applyMove(board, readMove(board, wrong)), reply))).toBe(reply);
      }
    }
  }
});

test('no puzzle is a mirror image or a near copy of another', () => {
  const distinct = new DistinctPuzzles();
  expect(PUZZLES.filter((puzzle) => !distinct.add(puzzle))).toEqual([]);

  for (const puzzle of PUZZLES.slice(0, 5)) {
    expect(distinct.add(mirrored(puzzle))).toBe(false);
    // One piece more, on the rim, and no line to compare.
    const position = puzzle.position.replace('.', 'D');
    expect(distinct.add({ ...puzzle, position, line: [] })).toBe(false);
  }
});

// That no other first move wins later, and that a hold lasts for ever, only the tables can show.

test.for(SAMPLE.filter(({ goal }) => goal === 'win'))(
  '$id is won in its moves, by one first move',
  (puzzle) => {
    const boards = boardsOf(puzzle);
    const moves = movesToFind(puzzle);
    expect(prover.winningMoves(boards[0], moves).map(makeMove)).toEqual([puzzle.line[0]]);
    for (let ply = 1; ply < puzzle.line.length; ply += 2) {
      expect(prover.losesIn(boards[ply], moves)).toBe((puzzle.line.length - ply) / 2);
    }
  },
);

test.for(SAMPLE.filter(({ goal }) => goal === 'hold'))(
  '$id is lost by every move but the line’s',
  (puzzle) => {
    const boards = boardsOf(puzzle);
    for (let ply = 0; ply < puzzle.line.length; ply += 2) {
      expect(prover.winsIn(boards[ply + 1], LONGEST_REFUTATION + 1)).toBeUndefined();
      for (const { board } of otherMoves(puzzle, ply)) {
        expect(prover.winsIn(board, LONGEST_REFUTATION)).toBeDefined();
      }
    }
  },
);

test('every wrong first move gets a legal refutation, and one called lost ends in the loss', () => {
  // Without stored refutations, each move of a deep puzzle would take a long search.
  for (const puzzle of SAMPLE.filter((each) => each.refutations ?? movesToFind(each) <= 4)) {
    const first = start({ position: puzzle.position });
    for (const { written } of otherMoves(puzzle, 0)) {
      const verdict = judge.judge(puzzle, [toMove(written)]);
      if (verdict.is === 'slower' && !puzzle.refutations) continue;
      if (verdict.is !== 'wrong') throw new Error(`${puzzle.id}: ${written} is ${verdict.is}`);
      const refutation = verdict.refutation.map(({ args }) => args.join('-'));
      const outcome = outcomeOf(after(first, [written, ...refutation].join(' ')));
      const loss = { winner: seatToMove(first) === '0' ? '1' : '0', reason: expect.any(String) };
      expect(outcome).toEqual(verdict.failure === 'lost' ? loss : undefined);
    }
  }
});

test('any move that is as good is accepted later, and the puzzle goes on from it to the win', () => {
  const verdicts = new Set<string>();
  for (const puzzle of PUZZLES.filter(
    (each) => each.goal === 'win' && movesToFind(each) === 4,
  ).slice(0, 12)) {
    const first = start({ position: puzzle.position });
    for (const { written, board } of otherMoves(puzzle, 2)) {
      const played = [...puzzle.line.slice(0, 2), written].map(toMove);
      let verdict = judge.judge(puzzle, played);
      verdicts.add(verdict.is);
      expect(verdict.is === 'right').toBe(prover.losesIn(board, 2) !== undefined);
      if (verdict.is !== 'right') continue;
      while (verdict.is === 'right' && verdict.reply) {
        played.push(verdict.reply);
        played.push(judge.hint(puzzle, played));
        verdict = judge.judge(puzzle, played);
      }
      expect(played).toHaveLength(puzzle.line.length);
      const end = after(first, played.map(({ args }) => args.join('-')).join(' '));
      expect(outcomeOf(end)).toMatchObject({ winner: seatToMove(first) });
    }
  }
  expect(verdicts).toEqual(new Set(['right', 'slower', 'wrong']));
});

test('the miner makes a puzzle of a single win, and not where a slower move wins too', () => {
  const board = boardOf({ position: '......../......../......../D..D..../.AA..... 0 d' });
  // Stand-ins for the tables. In the first, all that is not decided soon is a draw.
  const bySearch = (other) => {
    if (prover.winsIn(other, 3)) return 'win';
    return prover.losesIn(other, 3) === undefined ? 'draw' : 'loss';
  };
  const allWon = ({ toMove }) => (toMove === 'defenders' ? 'win' : 'loss');
  expect(new Composer(bySearch).win(board)?.puzzle.line).toEqual(['a2-a1', 'b1-o', 'a1xe1']);
  expect(new Composer(allWon).win(board)).toBeUndefined();
});

test('without the tables, the miner keeps a win only if every other is two moves slower', () => {
  const found = PUZZLES.filter((puzzle) => puzzle.goal === 'win' && !puzzle.refutations);
  for (const puzzle of found.filter((each) => [2, 3].includes(movesToFind(each)))) {
    const board = boardOf(puzzle);
    expect(prover.winningMoves(board, movesToFind(puzzle) + 1).map(makeMove)).toEqual([
      puzzle.line[0],
    ]);
  }
  const compose = (position: string) => composeFastestWin(boardOf({ position }), () => true);
  expect(compose('......../......../...A..../......../..A...D. 1 a')?.puzzle.line).toEqual([
    'c1-o',
  ]);
  expect(compose('......../......../......../......../..A.A.D. 1 a')).toBeUndefined();
});
