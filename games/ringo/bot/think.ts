import { normal, type Random } from '../../random';
import type { Place } from '../cells';
import { countToBeat, movesMade, type RingoState } from '../match';
import { decode } from './move-codes';
import { isProven, MAX_ESTIMATE, WIN } from './scores';
import { Search } from './search';
import { WEIGHTS, type Weights } from './weights';

export interface Skill {
  /** The budget of work for a move. */
  positions: number;
  /** The most plies that it looks ahead. */
  depth: number;
  /** Whether it follows captures and castle threats beyond that. */
  quiescence: boolean;
  /** The standard deviation of its misjudgement of each move, where a piece is worth 200 to 600. */
  error: number;
}

export interface Thought {
  from: Place;
  to: Place;
  /** For the side to move. */
  score: number;
  depth: number;
  positions: number;
}

interface Candidate {
  move: number;
  /** How much the player likes the move beyond its worth. */
  bias: number;
  repeats: boolean;
}

/** Searches one ply deeper at a time, until the budget is spent or the result is certain. */
export function think(
  G: RingoState,
  skill: Skill,
  random: Random,
  weights: Weights = WEIGHTS,
): Thought {
  const { positions, quiescence } = skill;
  const search = new Search(G, G.options, {
    positions,
    quiescence,
    drawScore: drawScore(G),
    weights,
  });
  const candidates = search
    .rootMoves()
    .map((move) => ({ move, liking: normal(random) }))
    // Among equal moves the first is kept, so even a flawless player varies with the seed.
    .sort((one, other) => other.liking - one.liking)
    .map(({ move, liking }) => ({
      move,
      bias: Math.round(liking * skill.error) | 0,
      repeats: search.repeats(move),
    }));

  let score = 0;
  let depth = 0;
  while (depth < skill.depth && !search.exhausted) {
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
    // Going round in a circle is no way to use an advantage, short of a proven win.
    if (candidate.repeats && !isProven(score)) score = Math.min(score, search.drawScore());
    if (!isProven(score)) score += bias;
    if (best !== undefined && score <= best) continue;
    best = score;
    candidates.unshift(...candidates.splice(index, 1));
  }
  return best;
}

/**
 * While a fair match's count can still be matched, a drawn leg loses the match for the side that
 * chases it. The count needs nothing else: wins are as short, and losses as long, as can be found.
 */
function drawScore(G: RingoState): number {
  const target = countToBeat(G);
  if (!target || movesMade(G, target.side) >= target.moves) return 0;
  return target.side === 'attackers' ? -MAX_ESTIMATE : MAX_ESTIMATE;
}
