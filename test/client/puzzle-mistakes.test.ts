// What is said of a wrong move in a puzzle is read back, and checked against the rules.
import { expect, test } from 'vitest';
import { learning } from '../../client/games/ringo/learn';
import { seededRandom } from '../../games/random';
import { toGameMove } from '../../games/ringo/match';
import { createJudge } from '../../games/ringo/puzzles/judge';
import { PUZZLES } from '../../games/ringo/puzzles/list';
import { Prover, STANDARD } from '../../games/ringo/puzzles/prover';
import { boardsOf, movesToFind, readLine } from '../../games/ringo/puzzles/puzzle';
import { applyMove, legalMoves } from '../../games/ringo/rules';
import { shuffled } from '../../lab/puzzles/self-play';
import { checkSentences } from './ringo-sentences';

test('nine wrong moves in ten get an idea, and what is said of it is true', () => {
  const judge = createJudge();
  const prover = new Prover();
  const random = seededRandom('mistakes');
  const short = PUZZLES.filter((puzzle) => movesToFind(puzzle) <= 4);
  const themes: (string | undefined)[] = [];
  for (const puzzle of shuffled(short, random).slice(0, 120)) {
    const ply = 2 * Math.floor(random() * movesToFind(puzzle));
    const boards = boardsOf(puzzle);
    const played = readLine(boards[0], puzzle.line.slice(0, ply));
    const board = boards[ply];
    for (const move of shuffled(legalMoves(board, STANDARD), random).slice(0, 4)) {
      const verdict = judge.judge(puzzle, [...played, move].map(toGameMove));
      if (verdict.is !== 'wrong') continue;
      const { failure, mistake } = verdict;
      const after = applyMove(board, move);
      expect(prover.winsIn(after, 5) !== undefined).toBe(failure === 'lost');
      expect(prover.losesIn(after, movesToFind(puzzle) - ply / 2)).toBeUndefined();
      themes.push(mistake?.theme);
      if (!mistake) continue;

      const said = learning.puzzles.explainMistake(mistake);
      expect(mistake.shown, said).toBe(said.startsWith('This allows') ? 'after' : 'before');
      const named = said.replace('The right move', `Better was ${puzzle.line[ply]}, which`);
      checkSentences(named, { board, options: STANDARD, played: move });
    }
  }
  expect(themes.length).toBeGreaterThan(300);
  expect(themes.filter(Boolean).length / themes.length).toBeGreaterThan(0.9);
});
