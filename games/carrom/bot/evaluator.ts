// The bot's evaluation in the colour game: the shooter's chance of winning the board after a stroke.

import { colourOf } from '../board';
import { type Colour, otherColour, type Piece } from '../geometry';
import { QUEEN_POINTS } from '../rulings';
import { type Edge, edgeOf } from '../seats';
import type { CarromState, Verdict } from '../state';
import type { Stroke } from '../striker';
import { RunOutEstimator } from './run-out';
import { Trials } from './trials';

/** The value of a point, on a scale where a sure win of the board is 1. */
const POINT_VALUE = 0.004;
/** A board won is worth more than any position, however sure a win that looks. */
const WIN_VALUE = 1.1;
/** The chance of potting a piece that has yet to come back to the board. */
const RETURNED_CHANCE = 0.88;

/** Plays strokes in one position, and says what each is worth to the shooter. */
export class StrokeEvaluator {
  private readonly trials: Trials;
  private readonly colour: Colour;
  private readonly opponent: Colour;
  /** As the shooter sees them: the edges of the next player, and of the one after. */
  private readonly nextEdge: Edge;
  private readonly returnEdge: Edge;
  /** The opponent's chance of running out, were it their turn now. */
  private readonly opponentRunOut: number;

  /** `pieces` are those of `G`, as the shooter sees them. */
  constructor(G: CarromState, pieces: readonly Piece[]) {
    this.trials = new Trials(G, pieces);
    this.colour = colourOf(G, G.shooter);
    this.opponent = otherColour(this.colour);
    this.nextEdge = edgeOf(1, G.numPlayers);
    this.returnEdge = edgeOf(2 % G.numPlayers, G.numPlayers);
    const estimator = new RunOutEstimator();
    estimator.reset(this.nextEdge);
    for (const piece of pieces) estimator.add(piece, piece.kind);
    this.opponentRunOut = estimator.runOutChance(this.opponent);
  }

  get work(): number {
    return this.trials.work;
  }

  /** Roughly the chance of winning the board after this stroke. */
  evaluate(stroke: Stroke): number {
    const { colour } = this;
    const { verdict } = this.trials.play(stroke);
    if (verdict.ending) {
      const { winner, points } = verdict.ending;
      if (winner === null) return 0.5;
      return winner === colour ? WIN_VALUE + POINT_VALUE * points : -POINT_VALUE * points;
    }
    const keeps = verdict.turn === 'keeps';
    const own = this.runOutChance(colour, keeps ? 0 : this.returnEdge, verdict);
    const theirs = keeps
      ? this.opponentRunOut
      : this.runOutChance(this.opponent, this.nextEdge, verdict);
    // Should both sides fail to run out, the one that was nearer to it is ahead.
    const later = own / (own + theirs);
    const chance = keeps
      ? own + (1 - own) * (1 - theirs) * later
      : (1 - theirs) * (own + (1 - own) * later * (1 - theirs));
    return chance + (verdict.queen === 'covered' ? QUEEN_POINTS * POINT_VALUE : 0);
  }

  /** The chance that `colour`, shooting from `edge`, runs out after the stroke just simulated. */
  private runOutChance(colour: Colour, edge: Edge, verdict: Verdict): number {
    let chance = this.trials.seenFrom(edge).runOutChance(colour);
    const toCome =
      verdict.returns[colour] + verdict.dues[colour] + (verdict.queen === 'returns' ? 1 : 0);
    for (let coin = 0; coin < toCome; coin++) chance *= RETURNED_CHANCE;
    return chance;
  }
}
