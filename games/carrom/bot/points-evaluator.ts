// The bot's evaluation in the points game. A stroke is worth what it scores, with the run of pots
// that it leaves to the shooter, or less the run that it leaves to the next player.

import { nextSeat, seatsInPlay, shootersEdge } from '../board';
import type { Piece } from '../geometry';
import { gainOf, pointsLeft, pointsOf, VALUES } from '../points';
import { type Edge, edgeOf } from '../seats';
import type { CarromState, Verdict } from '../state';
import type { Stroke } from '../striker';
import { Trials } from './trials';

/** What a win is worth, in points: more than any run. */
const WIN_VALUE = 400;

/** Plays strokes in one position, and says what each is worth to the shooter, in points. */
export class PointsEvaluator {
  private readonly trials: Trials;
  /** The next player's edge, as the shooter sees it. */
  private readonly nextEdge: Edge;
  private readonly score: number;
  /** The highest score among the others. */
  private readonly rival: number;
  private readonly opponents: number;
  private readonly left: number;

  /** `pieces` are those of `G`, as the shooter sees them. */
  constructor(
    private readonly G: CarromState,
    pieces: readonly Piece[],
  ) {
    this.trials = new Trials(G, pieces);
    const next = edgeOf(nextSeat(G, G.shooter), G.numPlayers);
    this.nextEdge = ((next - shootersEdge(G) + 4) % 4) as Edge;
    const points = pointsOf(G);
    const others = seatsInPlay(G).filter((seat) => seat !== G.shooter);
    this.score = points[G.shooter];
    this.rival = Math.max(...others.map((seat) => points[seat]));
    this.opponents = others.length;
    this.left = pointsLeft(G);
  }

  get work(): number {
    return this.trials.work;
  }

  evaluate(stroke: Stroke): number {
    const { fell, verdict } = this.trials.play(stroke);
    const gain = gainOf({ fell }, verdict);
    const score = this.score + gain;
    const wins = score >= (this.G.target ?? Infinity) || score > this.rival + this.left - gain;
    return wins ? WIN_VALUE : gain + this.prospect(verdict);
  }

  /** What the turn that follows is worth. One opponent's gain matters less where there are more. */
  private prospect({ turn, queen }: Verdict): number {
    if (turn === 'passes') return -this.trials.seenFrom(this.nextEdge).runValue() / this.opponents;
    return this.trials.seenFrom(0).runValue(queen === 'pending' ? VALUES.queen : 0);
  }
}
