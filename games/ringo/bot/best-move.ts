/**
 * The root of the search: iterative deepening, with a level's flaws. A weak level misjudges moves,
 * overlooks some, and would rather get on with the game than wait.
 */

import { normal, type Random } from '../../random';
import type { Place } from '../cells';
import { countToBeat, movesMade, type RingoState } from '../match';
import type { Bitboard } from './bitboard';
import { CAPTURED, decode, isInward, NOWHERE } from './move-codes';
import { isProven, MAX_ESTIMATE, WIN } from './scores';
import { Search, type SearchSettings } from './search';
import { WEIGHTS, type Weights } from './weights';

export interface RingoLevelSettings extends Omit<SearchSettings, 'drawScore' | 'weights'> {
  /** The most plies that it looks ahead. */
  depth: number;
  /** The standard deviation of its misjudgement of each move, where a piece is worth 200 to 600. */
  error: number;
  /** The chance that it does not think of a move at all. */
  oversight?: number;
  /** How much it prefers a move that makes progress, on the scale of `error`. */
  eagerness?: number;
}

interface SearchResult {
  from: Place;
  to: Place;
  /** For the side to move. */
  score: number;
  depth: number;
  positions: number;
}

interface Candidate {
  move: number;
  /** The random error and the preference that are added to the move's score. */
  bias: number;
  repeats: boolean;
}

/** Searches one ply deeper at a time, until the budget is spent or the result is certain. */
export function findBestMove(
  G: RingoState,
  settings: RingoLevelSettings,
  random: Random,
  weights: Weights = WEIGHTS,
): SearchResult {
  const { positions, quiescence, mix, selective, error, oversight = 0, eagerness = 0 } = settings;
  const search = new Search(G, G.options, {
    positions,
    quiescence,
    drawScore: drawScore(G),
    weights,
    mix,
    selective,
  });
  const candidates = noticedMoves(search.board, search.rootMoves(), oversight, random)
    .map((move) => ({ move, noise: normal(random) }))
    // Among equal moves the first is kept, so even a flawless player varies with the seed.
    .sort((one, other) => other.noise - one.noise)
    .map(({ move, noise }) => ({
      move,
      bias: Math.round(noise * error + preferenceFor(G, move, eagerness)) | 0,
      repeats: search.repeats(move),
    }));

  let score = 0;
  let depth = 0;
  while (depth < settings.depth && !search.exhausted) {
    score = promoteBest(search, candidates, ++depth) ?? score;
    if (candidates.length === 1 || WIN - Math.abs(score) < depth) break;
  }
  return { ...decode(candidates[0].move), score, depth, positions: search.visited };
}

/** Moves the best candidate to the front and returns its score, if any was searched to the end. */
function promoteBest(search: Search, candidates: Candidate[], depth: number): number | undefined {
  let best: number | undefined;
  for (let index = 0; index < candidates.length; index++) {
    const candidate = candidates[index];
    const { move, bias } = candidate;
    const floor = best === undefined ? -WIN : isProven(best) ? best : best - bias;
    let score = index === 0 ? WIN : search.scoreMove(move, depth - 1, floor, floor + 1);
    if (score > floor) score = search.scoreMove(move, depth - 1, floor, WIN);
    if (search.exhausted) break;
    if (score <= floor) continue;
    // Unless its result is proven, a move that repeats a position is worth at most a draw.
    if (candidate.repeats && !isProven(score)) score = Math.min(score, search.drawScore());
    if (!isProven(score)) score += bias;
    if (best !== undefined && score <= best) continue;
    best = score;
    candidates.unshift(...candidates.splice(index, 1));
  }
  return best;
}

/** Keeps an estimate with its bias well short of the scores that mean a proven result. */
const MAX_PREFERENCE = 600;
/** After this many plies without progress, eagerness counts double. */
const PATIENCE = 4;

/** The moves that the bot thinks of. It never overlooks a move that wins at once, or all of them. */
function noticedMoves(
  board: Bitboard,
  moves: number[],
  oversight: number,
  random: Random,
): number[] {
  if (oversight === 0) return moves;
  const noticed = moves.filter((move) => random() >= oversight || winsAtOnce(board, move));
  return noticed.length > 0 ? noticed : moves;
}

function winsAtOnce(board: Bitboard, move: number): boolean {
  board.make(move);
  const wins = board.isLost();
  board.unmake(move);
  return wins;
}

/**
 * What eagerness adds to a move's score. It favours a capture or an attacker's advance, and
 * disfavours going straight back, the more so the longer nothing has happened.
 */
function preferenceFor(G: RingoState, move: number, eagerness: number): number {
  const { board, quietMoves } = G;
  const strength = Math.min(eagerness * (1 + quietMoves.length / PATIENCE), MAX_PREFERENCE);
  if (CAPTURED[move] !== NOWHERE || (board.toMove === 'attackers' && isInward(move))) {
    return strength;
  }
  const { from, to } = decode(move);
  return quietMoves.at(-2) === `${to}-${from}` ? -strength : 0;
}

/**
 * What a drawn leg is worth to the attackers. In a second leg, a draw loses the match for the side
 * that can still equal the count to beat. Nothing else need know of that count, since the search
 * already prefers the shortest win and the longest loss.
 */
function drawScore(G: RingoState): number {
  const target = countToBeat(G);
  if (!target || movesMade(G, target.side) >= target.moves) return 0;
  return target.side === 'attackers' ? -MAX_ESTIMATE : MAX_ESTIMATE;
}
