// What a review of Ringo says is read back from its English, and checked against the rules alone.
import { expect, test } from 'vitest';
import { chanceAhead } from '../../client/games/review';
import { describe, explain } from '../../client/games/ringo/review';
import { ringoAnalyst } from '../../games/ringo/analysis';
import { evaluateWithin } from '../../games/ringo/analysis/evaluate';
import { makeMove, makePosition } from '../../games/ringo/notation';
import { applyMove, legalMoves, victory } from '../../games/ringo/rules';
import { randomMatch } from '../rules/ringo/helpers';

const GAMES = 10;
const POSITIONS = 600;
const SETUPS = [
  {},
  { attackers: 5, neutralLeap: true },
  { rings: 6, neutralLimit: true, attackers: 4 },
  { position: '......../..A...../A....A../AD.A..D./.D..AD.. 1 d', legs: 2 },
];
/** Deeper wins take too long to confirm with no search but trying everything. */
const DEEPEST_CONFIRMED = 2;

function winsWithin(board, variant, side, moves) {
  const won = victory(board, variant);
  if (won || moves === 0) return won?.winner === side;
  const all = legalMoves(board, variant).map((move) => applyMove(board, move));
  return board.toMove === side
    ? all.some((next) => winsWithin(next, variant, side, moves - 1))
    : all.every((next) => winsWithin(next, variant, side, moves));
}

/** For each form of sentence, whether it is true, given what its pattern captured. */
function checksFor({ board, options }, played, next) {
  const afterPlayed = applyMove(board, played);
  const find = (from, written) =>
    legalMoves(from, options).find((move) => makeMove(move) === written);
  const after = (from, written) => applyMove(from, find(from, written)!);
  const place = (name) => (name.startsWith('the') ? 'o' : name);
  const takes = (from, piece, target) =>
    legalMoves(from, options).some(
      (move) => move.from === piece && move.captured === place(target),
    );
  const threatens = (from, written, target) =>
    takes({ ...after(from, written), toMove: from.toMove }, written.slice(3), target);
  const advances = (from, piece, to) =>
    to[1] < piece[1] &&
    !legalMoves(after(from, `${piece}-${to}`), options).some(({ captured }) => captured === to);
  const wins = (from, side, moves) =>
    moves > DEEPEST_CONFIRMED || winsWithin(from, options, side, Number(moves));

  return Object.entries({
    'This lets (..) take (.+)': (piece, target) => takes(afterPlayed, piece, target),
    '(..) could take (.+) instead': (piece, target) => takes(board, piece, target),
    'This lets (..) enter the castle': (piece) => find(afterPlayed, `${piece}-o`),
    '(..) could enter the castle instead': (piece) => find(board, `${piece}-o`),
    'This allows (.+), which threatens to take (.+)': (move, target) =>
      threatens(afterPlayed, move, target),
    '(.+) would threaten to take (.+)': (move, target) => threatens(board, move, target),
    'This lets (..) advance to (..), where it cannot be taken at once': (piece, to) =>
      advances(afterPlayed, piece, to),
    '(..) could advance to (..), where it cannot be taken at once': (piece, to) =>
      advances(board, piece, to),
    'This allows (.+), which (.+) would prevent': (reply, better) =>
      find(afterPlayed, reply) && !find(after(board, better), reply),
    'The bot would answer with (.+), and prefers (.+) here': (reply, better) =>
      find(afterPlayed, reply) && find(board, better),
    '(.+) wins at once': (move) => wins(after(board, move), board.toMove, 0),
    '(.+) wins in (\\d+) moves, whatever the reply': (move, moves) =>
      moves > DEEPEST_CONFIRMED || wins(after(board, move), board.toMove, moves - 1),
    'This lets the (.+) win with their next move': (side) => wins(afterPlayed, side, 1),
    'After this, the (.+) can force a win in (\\d+) moves': (side, moves) =>
      wins(afterPlayed, side, moves),
    'This is a draw. (.+) plays on': (move) =>
      next.finishedLegs.at(-1).winner === null && find(board, move),
    '(.+)ers win in (\\d+)': (side, moves) => wins(board, `${side.toLowerCase()}ers`, moves),
  });
}

test('every sentence is true of its position', () => {
  const seen = new Set<string>();
  // A shallow search errs often, which must not make a sentence false.
  const evaluate = (G) => evaluateWithin(G, POSITIONS);
  for (let game = 0; game < GAMES; game++) {
    const states = randomMatch(SETUPS[game % SETUPS.length], `review ${game}`).slice(-30);
    for (const [index, next] of states.slice(1).entries()) {
      const G = states[index];
      const played = next.lastMove!;
      const move = { name: 'move', args: [played.from, played.to] };
      const before = evaluate(G);
      const judged = ringoAnalyst.judge({ G, move, next }, (state) =>
        state === G ? before : evaluate(state),
      );
      const sentences = [explain(judged as never, G), before.proof && describe(before, G)];
      for (const sentence of sentences.filter((each) => each !== undefined)) {
        const [held] = checksFor(G, played, next).flatMap(([form, isTrue]) => {
          const parts = new RegExp(`^${form}$`).exec(sentence.replace(/\.$/, ''))?.slice(1) as [
            string,
            string,
          ];
          if (parts) seen.add(form);
          return parts ? [isTrue(...parts)] : [];
        });
        const where = `${makePosition(G.board, G.options.rings)} ${makeMove(played)}`;
        expect(held, `${where}: ${sentence}`).toBeTruthy();
      }
    }
  }
  expect(seen.size).toBeGreaterThanOrEqual(8);
});

test.for([
  [0.89, 0, '89% → 1%'],
  [0.3, 0.1, '70% → 90%'],
  [0.6, 0.7, '60%'],
  [0.001, 0, '99%'],
  [0.2, undefined, '80%'],
] as const)('a mover’s chance of %d, and then %s, reads %s', ([chance, after, words]) => {
  expect(chanceAhead(chance, after)).toBe(words);
});
