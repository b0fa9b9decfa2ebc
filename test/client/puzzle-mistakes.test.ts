// What is said of a wrong move in a puzzle is read back, and checked against the rules.
import { expect, test } from 'vitest';
import { learning } from '../../client/games/ringo/learn';
import { seededRandom } from '../../games/random';
import { CASTLE, ringOf } from '../../games/ringo/cells';
import { toGameMove } from '../../games/ringo/match';
import { makeMove } from '../../games/ringo/notation';
import { createJudge } from '../../games/ringo/puzzles/judge';
import { PUZZLES } from '../../games/ringo/puzzles/list';
import { Prover, STANDARD } from '../../games/ringo/puzzles/prover';
import { boardsOf, movesToFind, readLine, readMove } from '../../games/ringo/puzzles/puzzle';
import { applyMove, type Board, legalMoves, type RingoMove } from '../../games/ringo/rules';
import { shuffled } from '../../lab/puzzles/self-play';

const movesOn = (board: Board) => legalMoves(board, STANDARD);
const capturesOn = (board: Board) => movesOn(board).flatMap(({ captured }) => captured ?? []);
const placesIn = (list: string) => list.replace('the castle', CASTLE).split(/, | and /);
const threatsOn = (board: Board, toMove: Board['toMove']) => capturesOn({ ...board, toMove });
const givesAway = (board: Board) =>
  movesOn(board).every((reply) =>
    movesOn(applyMove(board, reply)).some(({ captured, to }) => captured ?? to === CASTLE),
  );

/** The defenders that could capture an attacker in the castle. */
const guardsOn = (board: Board) =>
  movesOn({ ...board, castle: 1, toMove: 'defenders' })
    .filter(({ captured }) => captured === CASTLE)
    .map(({ from }) => from);

type Claim = (
  scene: { before: Board; move: RingoMove; after: Board },
  ...words: string[]
) => unknown;

const CLAIMS: [RegExp, Claim][] = [
  [/^brings the second attacker into the castle$/, ({ after }) => after.castle === 2],
  [/^takes the attacker in the castle$/, ({ move }) => move.captured === CASTLE],
  [
    /^takes (\w+) with no capture in return$/,
    ({ move, after }, piece) => move.captured === piece && capturesOn(after).length === 0,
  ],
  [
    /^takes (\w+) and offers an exchange$/,
    ({ move, after }, piece) => move.captured === piece && capturesOn(after).length > 0,
  ],
  [
    /^offers a piece: (\S+) is met by (\S+)$/,
    ({ after }, ...line) => readLine(after, line)[0].captured,
  ],
  [/^leaves the other side no move$/, ({ after }) => movesOn(after).length === 0],
  [
    /^holds (.+), safe from capture for now$/,
    ({ after }, list) =>
      placesIn(list).every(
        (place) =>
          (place === CASTLE ? after.castle : after.attackers.includes(place)) &&
          !capturesOn(after).includes(place),
      ),
  ],
  [
    /^enters the castle while no defender can jump it$/,
    ({ move, after }) => move.to === CASTLE && !capturesOn(after).includes(CASTLE),
  ],
  [/^only waits: any reply gives away/, ({ after }) => givesAway(after)],
  [
    /^attacks (.+): any reply gives away/,
    ({ before, after }, list) =>
      givesAway(after) &&
      placesIn(list).every((place) => threatsOn(after, before.toMove).includes(place)),
  ],
  [/^stands beside the castle and cannot be captured/, ({ move }) => move.to === 'a1'],
  [
    /^stops (.+) from jumping the castle$/,
    ({ before, after }, list) =>
      placesIn(list).every(
        (guard) => guardsOn(before).includes(guard) && !guardsOn(after).includes(guard),
      ),
  ],
  [
    /^reaches ring 1 and cannot be taken at once$/,
    ({ move, after }) => ringOf(move.to) === 1 && !capturesOn(after).includes(move.to),
  ],
  [
    /^leaves (.+) ready to jump the castle$/,
    ({ after }, list) => placesIn(list).every((guard) => guardsOn(after).includes(guard)),
  ],
];

function isTrue(clause: string, before: Board, move: RingoMove): boolean {
  const scene = { before, move, after: applyMove(before, move) };
  return CLAIMS.some(([pattern, claim]) => {
    const found = pattern.exec(clause);
    return found && claim(scene, ...found.slice(1));
  });
}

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
    for (const move of shuffled(movesOn(board), random).slice(0, 4)) {
      const verdict = judge.judge(puzzle, [...played, move].map(toGameMove));
      if (verdict.is !== 'wrong') continue;
      const { failure, mistake } = verdict;
      const after = applyMove(board, move);
      if (failure === 'lost') expect(prover.winsIn(after, 5)).toBeDefined();
      else expect(prover.losesIn(after, movesToFind(puzzle) - ply / 2)).toBeUndefined();
      themes.push(mistake?.theme);
      if (!mistake) continue;

      const said = learning.puzzles.explainMistake(mistake);
      const context = `${puzzle.id}, ${makeMove(move)} at ply ${ply}: ${said}`;
      const [, reply, clause] = /^(?:This allows (\S+), which|The right move) (.+)\.$/.exec(said);
      expect(mistake.shown, context).toBe(reply ? 'after' : 'before');
      const [scene, written] = reply ? [after, reply] : [board, puzzle.line[ply]];
      expect(isTrue(clause, scene, readMove(scene, written)), context).toBe(true);
    }
  }
  expect(themes.length).toBeGreaterThan(300);
  expect(themes.filter(Boolean).length / themes.length).toBeGreaterThan(0.9);
});
