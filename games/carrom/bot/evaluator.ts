// The bot's evaluation: it simulates a stroke, has the judge rule on it, and estimates the
// shooter's chance of winning the board from there.

import { situationOf } from '../board';
import { type Colour, otherColour, type Physics, physicsOf, type Piece } from '../geometry';
import { judge, type Situation } from '../judge';
import { pocketedKinds, Simulator } from '../physics/simulator';
import { QUEEN_POINTS } from '../rulings';
import { type Edge, edgeOf } from '../seats';
import type { CarromState, DiscKind, Verdict } from '../state';
import type { Stroke } from '../striker';
import { RunOutEstimator } from './run-out';

/** The value of a point, on a scale where a sure win of the board is 1. */
const POINT_VALUE = 0.004;
/** A board won is worth more than any position, however sure a win that looks. */
const WIN_VALUE = 1.1;
/** The chance of potting a piece that has yet to come back to the board. */
const RETURNED_CHANCE = 0.88;

const DIGIT: Record<DiscKind, number> = { white: 1, black: 2, queen: 3, striker: 4 };

const simulator = new Simulator();
const estimator = new RunOutEstimator();

/** Plays strokes in one position, and says what each is worth to the shooter. */
export class StrokeEvaluator {
  /** The work done so far, in events of the simulator. */
  work = 0;
  private readonly situation: Situation;
  private readonly opponent: Colour;
  private readonly physics: Physics;
  /** As the shooter sees them: the edges of the next player, and of the one after. */
  private readonly nextEdge: Edge;
  private readonly returnEdge: Edge;
  /** The opponent's chance of running out, were it their turn now. */
  private readonly opponentRunOut: number;
  /** Verdicts cached by what fell, since most strokes have one of a few results. */
  private readonly verdicts = new Map<number, Verdict>();

  /** `pieces` are those of `G`, as the shooter sees them. */
  constructor(
    G: CarromState,
    private readonly pieces: readonly Piece[],
  ) {
    this.situation = situationOf(G);
    this.physics = physicsOf(G);
    this.opponent = otherColour(this.situation.colour);
    this.nextEdge = edgeOf(1, G.numPlayers);
    this.returnEdge = edgeOf(2 % G.numPlayers, G.numPlayers);
    estimator.reset(this.nextEdge);
    for (const piece of pieces) estimator.add(piece, piece.kind);
    this.opponentRunOut = estimator.runOutChance(this.opponent);
  }

  /** Roughly the chance of winning the board after this stroke. */
  evaluate(stroke: Stroke): number {
    simulator.run(this.pieces, stroke, this.physics);
    this.work += simulator.events + this.pieces.length;
    const { colour } = this.situation;
    const verdict = this.verdict();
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
    const { pieces } = this;
    estimator.reset(edge);
    for (let index = 0; index < pieces.length; index++) {
      const disc = simulator.discs[index];
      if (!disc.pocketed) estimator.add(disc, pieces[index].kind);
    }
    let chance = estimator.runOutChance(colour);
    const toCome =
      verdict.returns[colour] + verdict.dues[colour] + (verdict.queen === 'returns' ? 1 : 0);
    for (let coin = 0; coin < toCome; coin++) chance *= RETURNED_CHANCE;
    return chance;
  }

  private verdict(): Verdict {
    const { drops, dropCount, touched } = simulator;
    // The cache's key: what fell, in order, as the digits of a number in base 5.
    let key = touched ? 1 : 2;
    for (let drop = 0; drop < dropCount; drop++) {
      const index = drops[drop];
      key = key * 5 + DIGIT[index < this.pieces.length ? this.pieces[index].kind : 'striker'];
    }
    let verdict = this.verdicts.get(key);
    if (!verdict) {
      verdict = judge(this.situation, { fell: pocketedKinds(simulator, this.pieces), touched });
      this.verdicts.set(key, verdict);
    }
    return verdict;
  }
}
