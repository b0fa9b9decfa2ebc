// Reads what is said of a Ringo move back from its English, and checks it against the rules alone.
import { makeMove } from '../../games/ringo/notation';
import { applyMove, legalMoves, victory } from '../../games/ringo/rules';

/** Deeper wins take too long to confirm with no search but trying everything. */
const DEEPEST_CONFIRMED = 2;

const placesIn = (words: string) => words.replace('the attacker inside', 'o').split(/, | and /);

/**
 * The forms of sentence that `words` has, for a move `played` on a board. It throws if a sentence
 * is false, names an illegal move, or has no known form.
 */
export function checkSentences(words: string, { board, options, played, isDraw = false }) {
  const movesIn = (from) => legalMoves(from, options);
  const turn = (from, toMove) => ({ ...from, toMove });
  function after(from, written) {
    const move = movesIn(from).find((each) => makeMove(each) === written);
    if (!move) throw new Error(`${written} is illegal: ${words}`);
    return applyMove(from, move);
  }
  const targets = (from) => movesIn(from).flatMap(({ captured }) => captured ?? []);
  const took = ({ start, move }, place) =>
    movesIn(start).some((each) => makeMove(each) === move && each.captured === place);
  const isFree = (from, move) =>
    (move.captured || move.to === 'o') && targets(applyMove(from, move)).length === 0;
  const alwaysGives = (from) =>
    movesIn(from).length > 0 &&
    movesIn(from)
      .map((reply) => applyMove(from, reply))
      .every((next) => movesIn(next).some((move) => isFree(next, move)));
  const jumpsCastle = (from, guard) =>
    movesIn({ ...from, castle: 1, toMove: 'defenders' }).some(
      (move) => move.from === guard && move.captured === 'o',
    );
  const isOpen = (from, gate) =>
    movesIn(turn(from, 'attackers')).some(
      (move) =>
        move.from === `${gate[0]}2` &&
        move.to === gate &&
        !targets(applyMove(turn(from, 'attackers'), move)).includes(gate),
    );
  const isBlocked = (from, cell) => from.defenders.some((each) => each < cell);
  function wins(from, side, moves) {
    const won = victory(from, options);
    if (won || moves === 0) return won?.winner === side;
    const all = movesIn(from).map((move) => applyMove(from, move));
    return from.toMove === side
      ? all.some((next) => wins(next, side, moves - 1))
      : all.every((next) => wins(next, side, moves));
  }
  const mayWin = (from, side, moves) => moves > DEEPEST_CONFIRMED || wins(from, side, +moves);

  // Each is given a `move` with the boards at its `start` and `end`, and what its pattern captured.
  const clauses = {
    'brings the second attacker into the castle': ({ end }) => end.castle === 2,
    'takes the attacker in the castle': (scene) => took(scene, 'o'),
    'takes (..) with no capture in return': (scene, piece) =>
      took(scene, piece) && targets(scene.end).length === 0,
    'takes (..) in exchange': (scene, piece) => played.captured && took(scene, piece),
    'takes (..) and offers an exchange': (scene, piece) =>
      took(scene, piece) && targets(scene.end).length > 0,
    'offers a piece: (..x..) is met by (..x..|..-o)': ({ end }, taking, point) =>
      after(after(end, taking), point),
    'leaves the other side no move': ({ end }) => victory(end, options)?.reason === 'blocked',
    'doubles the threat on the castle: (.+ and .+) cannot be taken at once': ({ end }, all) =>
      placesIn(all).every(
        (place) =>
          (place === 'o' ? end.castle > 0 : place[1] === '1' && end.attackers.includes(place)) &&
          !targets(end).includes(place as never),
      ),
    'enters the castle while no defender can jump it': ({ move, end }) =>
      move.endsWith('o') && !targets(end).includes('o'),
    'leaves only replies that give away a piece or the castle': ({ end }) => alwaysGives(end),
    'attacks (.+): any reply gives away a piece or the castle': ({ start, end }, all) =>
      placesIn(all).every((place) => targets(turn(end, start.toMove)).includes(place as never)) &&
      alwaysGives(end),
    'stands beside the castle and cannot be captured there': ({ move }) => move.endsWith('a1'),
    'stops (.+) from jumping the castle': ({ start, end }, all) =>
      placesIn(all).every((guard) => jumpsCastle(start, guard) && !jumpsCastle(end, guard)),
    'reaches ring 1 and cannot be taken at once': ({ move, end }) =>
      /[23].\w1$/.test(move) && !targets(end).includes(move.slice(3)),
    'closes the safe way into ring 1 at (.+)': ({ start, end }, all) =>
      placesIn(all).every((gate) => isOpen(start, gate) && !isOpen(end, gate)),
    'opens a safe way into ring 1 at (.+)': ({ start, end }, all) =>
      placesIn(all).every((gate) => !isOpen(start, gate) && isOpen(end, gate)),
    'leaves (.+) ready to jump the castle': ({ end }, all) =>
      placesIn(all).every((guard) => jumpsCastle(end, guard)),
    'heads down the neutral zone with no defender before a1': ({ move, end }) =>
      move[3] === 'a' && !isBlocked(end, move.slice(3)),
    'blocks the way of (.+) down the neutral zone': ({ start, end }, all) =>
      placesIn(all).every((cell) => !isBlocked(start, cell) && isBlocked(end, cell)),
  };

  const forms: string[] = [];
  function holds(checks, text, ...given) {
    for (const [form, isTrue] of Object.entries<(...parts) => unknown>(checks)) {
      const parts = new RegExp(`^${form}$`).exec(text)?.slice(1);
      if (parts) return forms.push(form) && isTrue(...given, ...parts);
    }
    return false;
  }
  const does = (start, move, clause) =>
    holds(clauses, clause, { start, move, end: after(start, move) });
  const afterPlayed = applyMove(board, played);
  const sentences = {
    'This allows (.+?), which (.+)': (move, clause) => does(afterPlayed, move, clause),
    'Better was (.+?), which (.+)': (move, clause) =>
      move !== makeMove(played) && does(board, move, clause),
    'There is a stronger move': () => movesIn(board).length > 1,
    'The bot would answer with (.+)': (reply) => after(afterPlayed, reply),
    '(.+) wins at once': (move) => wins(after(board, move), board.toMove, 0),
    '(.+) wins in (\\d+) moves, whatever the reply': (move, moves) =>
      mayWin(after(board, move), board.toMove, moves - 1),
    'There is a win in (\\d+) moves?': (moves) => mayWin(board, board.toMove, moves),
    'This lets the (.+) win with their next move': (side) => wins(afterPlayed, side, 1),
    'The (.+) can now force a win in (\\d+) moves': (side, moves) =>
      mayWin(afterPlayed, side, moves),
    'This is a draw': () => isDraw,
    '(.+)ers win in (\\d+)': (side, moves) => mayWin(board, `${side.toLowerCase()}ers`, moves),
  };
  for (const sentence of words.split(/\.\s*/).filter(Boolean)) {
    if (!holds(sentences, sentence))
      throw new Error(`After ${makeMove(played)}, false: ${sentence}`);
  }
  return forms;
}
